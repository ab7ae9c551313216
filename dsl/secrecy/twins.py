"""Finds the picks at which the rules can tell like cards apart, so that those must be separate moves.

Like cards stay one move while they really are alike, but only where the chooser can see that. Anywhere else the number
of moves would tell them something, so the cards are always separate.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy.effects import reachable
from dsl.secrecy.values import Facts, Zones, holds_cards, is_own_cards

if TYPE_CHECKING:
    from dsl.secrecy import Secrecy


class Marks(NamedTuple):
    """What can tell two like cards in one zone apart."""

    always: bool
    state: tuple[x.Variable, ...]  # on the cards
    holders: tuple[x.Variable, ...]  # these may hold one of them
    names: tuple[x.Local, ...]  # and so may these
    by_place: bool  # neighbours are still alike
    is_open: bool  # the chooser is shown where each lies


def marks_of(secrecy: Secrecy) -> dict[x.Local, Marks]:
    twins, found = _Twins(secrecy), dict[x.Local, Marks | None]()
    for procedure in secrecy.rules.procedures:
        steps = list(s.walk(procedure.steps))
        for position, step in enumerate(steps):
            if isinstance(step, s.Choose) and (facts := secrecy.flow.before.get(step)):
                found[step.result.local] = twins.marks(
                    step.result.local, facts, (), steps[position + (not step.where) :]
                )
    for action in (action for menu in secrecy.rules.menus for action in menu.actions):
        for position, local in enumerate(action.arguments if action in secrecy.flow.before else ()):
            facts, earlier = secrecy.flow.before[action], action.arguments[:position]
            names = {name: known for name, known in facts.names.items() if name not in action.arguments[position:]}
            found[local] = twins.marks(local, Facts(names, facts.secret), earlier, list(s.walk(action.body.steps)))
    return {local: marks for local, marks in found.items() if marks}


def parts_of(roots: Sequence[x.Expr]) -> Iterator[x.Expr]:
    waiting, seen = list(roots), set[x.Definition]()
    while waiting:
        for part in waiting.pop().walk():
            yield part
            if isinstance(part, x.Use) and part.definition not in seen:
                seen.add(part.definition)
                waiting.append(part.definition.body)


def read_by_place(secrecy: Secrecy) -> Zones:
    """The zones from which the rules take or read a card by its position."""
    steps = (step for procedure in secrecy.rules.procedures for step in s.walk(procedure.steps))
    zones = [step.source for step in steps if isinstance(step, s.Deal)]
    for part in parts_of(secrecy.expressions):
        is_call = isinstance(part, x.Call) and part.builtin in (Builtin.FIRST, Builtin.LAST, Builtin.POSITION)
        if (is_call or isinstance(part, x.Item)) and isinstance(cards := next(part.children()), x.Contents):
            zones.append(cards.zone)
    piles = frozenset(zone for zone in secrecy.flow.values.all_zones if not x.is_hand(zone))
    return frozenset(each for zone in zones for each in secrecy.graph.sources.zones(zone) or piles)


def _leaves_out(cards: x.Expr, name: x.Local) -> bool:
    def is_name(expr: x.Expr) -> bool:
        return isinstance(expr, x.LocalValue) and expr.local is name

    match cards:
        case x.Without(unwanted=unwanted):
            items = unwanted.items if isinstance(unwanted, x.ListOf) else (unwanted,)
            return any(map(is_name, items)) or _leaves_out(cards.source, name)
        case x.Filter() | x.Sorted():
            return _leaves_out(cards.source, name)
        case x.Use():
            pairs = zip(cards.definition.parameters, cards.arguments, strict=True)
            return any(_leaves_out(cards.definition.body, inner) for inner, value in pairs if is_name(value))
        case _:
            return False


class _Twins:
    def __init__(self, secrecy: Secrecy) -> None:
        self.secrecy, self.flow, self.values, self.rules = secrecy, secrecy.flow, secrecy.flow.values, secrecy.rules
        steps = [step for procedure in self.rules.procedures for step in s.walk(procedure.steps)]
        self.ordered = read_by_place(secrecy)
        # Once a card has been shuffled, nobody could mean that one and not its twin.
        shuffled = self._shuffled(steps)
        ways = [(source - shuffled, to) for source, to in self.flow.effects[self.rules.procedures[0]].moves]
        self.reach = {variable: reachable(zones, ways) for variable, zones in self.flow.written.items()}

    def _shuffled(self, steps: list[s.Step]) -> Zones:
        return frozenset(z for step in steps if isinstance(step, s.Shuffle) for z in self.secrecy.of(step.zones).zones)

    def marks(self, pick: x.Local, facts: Facts, earlier: Sequence[x.Local], later: list[s.Step]) -> Marks | None:
        if pick.source is None or pick.source.type != t.CARDS or pick.blind:
            return None
        known, in_sight, secret = self.secrecy.of(pick.source), self.values.in_sight, self.flow.ever_secret
        zones, unseen = known.zones, known.zones - in_sight
        is_own = is_own_cards(pick.source) and all(zone.visible in ("owner", "team") for zone in unseen)
        is_open = known.value and not any(zone.visible in ("owner", "team", "others") for zone in unseen)
        by_place = bool(zones & self.ordered - self._shuffled(later))
        always, state, holders = by_place and not (is_own or is_open or not unseen), [], []
        always |= any(map(x.has_facing, zones))  # Everyone sees from which place a card is taken there.
        for variable in self.rules.card_variables.values():
            carrying = zones if variable.lasts else zones & self.flow.written.get(variable, frozenset())
            if variable.visible == "all" and (zones & in_sight or (variable in secret and carrying)):
                state.append(variable)
                always |= variable in secret and bool(carrying - in_sight) and not is_own
            elif variable.visible in ("owner", "team") and carrying and is_own_cards(pick.source) and is_own:
                state.append(variable)
            else:
                always |= variable.visible != "all" and bool(carrying)
            if variable.type == t.CARD and zones & in_sight:
                holders.append(variable)
                always |= variable in secret
        for variable in self.rules.variables.values():
            if variable in self.values.held and zones & self.reach.get(variable, frozenset()):  # noqa: SIM102
                if variable not in self.secrecy.read_by_face_alone and not variable.is_result:
                    holders.append(variable)
                    always |= not (variable.visible == "all" and self.values.held[variable].value)
        reads = [expr for step in later for expr in step.reads()]
        used = {part.local for expr in reads for part in expr.walk() if isinstance(part, x.LocalValue)}
        names = tuple(
            name
            for name, held in facts.names.items()
            if isinstance(name, x.Local) and holds_cards(name.type) and name.type.depth < 2 and not name.per_player
            if (name in earlier and not name.blind) or (held.value and name in used)
            if held.zones & zones and not _leaves_out(pick.source, name)
        )
        if not (always or state or holders or names or by_place):
            return None
        return Marks(always, tuple(state), tuple(holders), names, by_place, is_open)
