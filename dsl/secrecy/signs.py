"""The events that steps give everyone, told apart as coarsely as the rules allow before play."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from typing import assert_never

from dsl.builtins import Builtin, Gives
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.callgraph import CallGraph

# An event's type and subject. Two steps can look alike only if they have a sign in common; see `look_alike`.
# The names of picks and menus are the designer's own, which nobody at a table hears.
Sign = tuple[str, Hashable]
Signs = frozenset[Sign]
QUESTION = "question"  # Play stops at this step, which shows nothing until it is answered.
OVER: Sign = ("over", None)
_ANYTHING = "\0"


def is_everyone(players: x.Expr | None) -> bool:
    """Whether this is each player once, in some order."""
    if isinstance(players, x.Sorted):
        return is_everyone(players.source)
    return isinstance(players, x.Call) and players.builtin in (Builtin.PLAYERS, Builtin.CLOCKWISE)


def is_all_cards(cards: x.Expr) -> bool:
    return isinstance(cards, x.Call) and cards.builtin == Builtin.ALL_CARDS


def is_one_card(cards: x.Expr) -> bool:
    return isinstance(cards, x.ListOf) and len(cards.items) == 1


def is_each_once(cards: x.Expr) -> bool:
    """Whether the list holds no card twice, and no `none`."""
    match cards:
        case x.Sorted(source=source) | x.Call(builtin=Builtin(gives=Gives.BY_POSITION), arguments=(source, *_)):
            return source.type.depth == 1 and is_each_once(source)
        case x.LocalValue():
            return cards.local.picked
        case _:
            return isinstance(cards, x.Contents)


def signs_of(step: s.Step, graph: CallGraph) -> tuple[Signs, bool]:
    """What a step itself can show, and whether it is sure to show something or stop for a question."""

    def each_zone(word: str, zones: x.Expr) -> Signs:
        named = graph.sources.zones(zones)
        return frozenset((word, zone) for zone in (graph.rules.zones.values() if named is None else named))

    match step:
        case s.Move():
            return each_zone("move", step.to), is_one_card(step.cards) or is_all_cards(step.cards)
        case s.Deal():
            return each_zone("deal", step.targets), False
        case s.Shuffle():
            return each_zone("shuffle", step.zones), is_one_card(step.zones)
        case s.Reveal():
            return frozenset({("reveal", None)}), False
        case s.Tell():
            return frozenset({("hint", None)}), False
        case s.Set():
            return frozenset({("set", step.target.store)} if step.target.store.visible == "all" else ()), False
        case s.Say():
            return frozenset({("say", _pattern(step.text))}) | _garbled(step.text), step.to is None
        case s.Repeat():
            is_turns = isinstance(step, s.Turns)
            sure = isinstance(step, s.Turns) and not (step.times or step.while_ or step.where)
            return frozenset({("turn", None)} if is_turns else ()), sure
        case s.Random():
            return frozenset({("pick", "chance")}) | _garbled(step.say), True
        case s.Choose():
            signs = frozenset({(QUESTION, step), ("pick", None)}) | _garbled(step.say)
            return signs, _asks(step.count) and (not step.result.local.per_player or is_everyone(step.by))
        case s.Offer():
            signs = frozenset({(QUESTION, step), ("done", None)})
            actions = (frozenset({("action", action.name)}) | _garbled(action.say) for action in step.menu.actions)
            return signs.union(*actions), _asks(step.times) and not (step.while_ or isinstance(step, s.SealedOffer))
        case s.Let() | s.Run() | s.RunEffect() | s.Group() | s.End() | s.Win() | s.If() | s.For() | s.Fire():
            return frozenset(), False
        case _:
            assert_never(step)


def _asks(amount: s.Amount | None) -> bool:
    return amount is None or amount.most is None or (isinstance(amount.most, x.Literal) and amount.most.value > 0)


def _garbled(text: x.Template | None) -> Signs:
    parts = (part for value in (text.values if text else ()) for part in value.walk())
    plain = all(isinstance(part, x.Me | x.Literal | x.OptionValue) or _is_plain_name(part) for part in parts)
    return frozenset(() if plain else {("garbled", None)})


def _is_plain_name(part: x.Expr) -> bool:
    return isinstance(part, x.LocalValue | x.Place) and all(isinstance(inner, x.Me) for inner in part.children())


def _pattern(text: x.Template) -> str:
    """The sentence without spaces or numbers, with a mark for each value that could be any words."""
    parts = (
        part if isinstance(part, str) else "p" if isinstance(part, x.Me) else "" if part.type == t.NUMBER else _ANYTHING
        for part in text.parts
    )
    return re.sub(r"[\d\s-]", "", "".join(parts))


def _could_be_equal(one: str, other: str) -> bool:
    starts, ends = ([text.split(_ANYTHING)[end] for text in (one, other)] for end in (0, -1))
    return max(starts, key=len).startswith(min(starts, key=len)) and max(ends, key=len).endswith(min(ends, key=len))


def look_alike(one: Signs, other: Signs) -> bool:
    """Whether some event could come from either."""
    sentences = [[str(subject) for word, subject in signs if word == "say"] for signs in (one, other)]
    return any(word != QUESTION for word, _ in one & other) or any(
        _could_be_equal(first, second) for first in sentences[0] for second in sentences[1]
    )


def questions(signs: Iterable[Sign]) -> set[Hashable]:
    return {subject for word, subject in signs if word == QUESTION}
