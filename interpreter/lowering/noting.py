"""Lowers the notes that tell a watcher what is picked, said and ruled out, with what the secrecy analysis proved."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.banking import Banking
from dsl.secrecy import Exclusion, Picker
from dsl.secrecy.signs import is_all_cards
from dsl.secrecy.values import is_own_cards
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.context import Context
from interpreter.lowering.environment import Env
from interpreter.lowering.layout import MOST_CARDS_IN_SETS
from interpreter.lowering.program import Program, Selection, Sentence, SentencePart


def _arguments_in(cards: x.Expr, action: s.Action) -> int:
    """A mask of the arguments that these cards are, or 0 if they are anything else."""
    mask = 0
    for part in cards.walk():
        if isinstance(part, x.LocalValue) and part.local in action.arguments:
            mask |= 1 << action.arguments.index(part.local)
        elif not isinstance(part, x.ListOf | x.Join):
            return 0
    return mask if mask < 1 << 30 else 0


class Noting:
    def __init__(self, context: Context, program: Program) -> None:
        self.context, self.b, self.layout, self.program = context, context.b, context.layout, program
        self.secrecy = context.layout.rules.secrecy
        self._picks: dict[Picker, int] = {}
        self._banked = Banking(context.layout.rules).steps

    def pick_number(self, picker: Picker) -> int:
        if picker not in self._picks:
            self._picks[picker] = len(self.program.picks)
            self.program.picks.append(picker)
        return self._picks[picker]

    def listed(self, *values: ir.Int | ir.List) -> ir.TempList:
        items = self.b.new_list()
        for value in values:
            if isinstance(value, ir.Int):
                self.b.push(items, value)
            else:
                self.b.extend(items, value)
        return items

    def selection(self, cards: x.Expr) -> Selection:
        if is_all_cards(cards):
            return Selection.ALL
        return Selection.BY_POSITION if self.secrecy.of(cards).value else Selection.UNSEEN

    def link(self, cards: x.Expr, step: s.Step | s.Action, env: Env) -> tuple[int, ir.Int]:
        """The pick that everyone knows these cards to be from, or -1; and whose share, or -1 if that cannot matter."""
        picker = self.secrecy.of(cards).pick
        if picker is None or not self.secrecy.is_followed(step) or not self.secrecy.is_followed(picker):
            return -1, a.ZERO
        if isinstance(picker, s.Action) and sum(local.type == t.CARD for local in picker.arguments) > 1:
            self.b.note("naming", _arguments_in(cards, picker))
        if not (isinstance(picker, s.Choose) and picker.result.local.per_player):
            return self.pick_number(picker), a.ZERO
        name = cards.items[0] if isinstance(cards, x.ListOf) and len(cards.items) == 1 else cards
        if isinstance(name, x.LocalValue) and name.owner:
            return self.pick_number(picker), self.context.scalars.pinned(name.owner, env)
        return (self.pick_number(picker) if is_own_cards(picker.source) else -1), a.NONE

    @contextmanager
    def _saying(self, owner: s.Step | s.Action, text: x.Template, env: Env, is_prompt: bool = False) -> Iterator[int]:
        """Gives the sentence's number, for the caller to note `saying`."""
        b, program = self.b, self.program
        followed = not is_prompt and self.secrecy.is_followed(owner)
        with b.watched("records" if is_prompt else "narrates"):
            yield len(program.sentences)
            before = ""
            for part in text.parts:
                if isinstance(part, str):
                    before += part
                    continue
                items = self.listed(*self.context.values([part], env))
                program.parts.append(SentencePart(before, part.type, followed and self.secrecy.of(part).value))
                link = self.link(part, owner, env) if followed else (-1, a.ZERO)
                b.note("part", len(program.parts) - 1, *link, items)
                before = ""
            line = text.span.source.locate(text.span.start)[0] if followed else None
            program.sentences.append(Sentence(owner, text, before, is_prompt, line))
            b.note("said", env.me)

    def say(self, step: s.Say, env: Env, audience: Callable[[], ir.Int]) -> None:
        with self._saying(step, step.text, env) as sentence:
            self.b.note("saying", sentence, 0)  # Nobody hears of it if the audience cannot be worked out.
            self.b.note("saying", sentence, audience())

    def picked(self, picker: Picker, env: Env, *values: ir.Int | ir.List) -> None:
        b = self.b
        with b.watched():
            b.note("picked", self.pick_number(picker), env.me, self.listed(*values))
        if picker.say:
            audience: ir.Int = a.const(self.layout.everyone)
            if isinstance(picker, s.Pick) and picker.result.local.secret:
                audience = a.bit(env.me) if isinstance(picker, s.Choose) else a.ZERO
            with self._saying(picker, picker.say, env) as sentence:
                b.note("saying", sentence, audience)

    def prompt(self, step: s.Choose | s.Offer, env: Env) -> None:
        if step.prompt and step.prompt.values:
            with self._saying(step, step.prompt, env, is_prompt=True) as sentence:
                self.b.note("saying", sentence, a.bit(env.me))

    def exclude(self, exclusions: list[Exclusion], env: Env) -> None:
        b, sets = self.b, self.context.sets
        for zone, cards in exclusions if self.layout.cards <= MOST_CARDS_IN_SETS else ():
            self.program.has_exclusions = True
            with b.watched("deduces"):
                found, items = sets.of(cards, env), b.new_list()
                with b.for_set(found, self.layout.cards) as card:
                    b.push(items, card)
                with b.when(a.op(">", a.length(items), 0)):
                    b.note("excluded", self.context.scalars.present(zone, env), items)

    def banking(self, step: s.Set, env: Env) -> None:
        scalars = self.context.scalars
        for row, value, adds in self._banked.get(step, ()):
            with self.b.watched("tallies"):
                player = scalars.pinned(value.player, env) if value.player else env.me
                self.b.note("banked", row, player, scalars.pinned(value, env), int(adds))

    def drawing(self, step: s.Pick, draw: ir.Draw, number: ir.Int) -> None:
        """Lets a watcher that replays a record say which item comes up, by its number from 1 in `pick`."""
        b, pick = self.b, self.layout.pick
        with b.watched("records"):
            b.store(pick, 0)
            b.note("drawing", self.pick_number(step), number, self.listed(draw.items))
            with b.when(a.op(">", a.load(pick), 0)):
                b.assign(draw.target, a.item(draw.items, a.op("-", a.load(pick), 1)))

    def points_into_hands(self, source: x.Expr) -> bool:
        return source.type == t.CARDS and any(map(x.is_hand, self.secrecy.of(source).zones))
