"""Turns a sampled world of version 1 into the present form.

Version 1 named the labels and slots of the first release's compiler, and numbered like names in the order in which that
compiler made them. This module works those names out from the rules alone, so it must not follow today's compiler.
"""

from __future__ import annotations

import re
from collections import Counter, deque
from itertools import product
from typing import Any, NamedTuple

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.constants import Constants, NotConstant
from dsl.model.memory import Owner, Part
from dsl.model.rules import Rules
from interpreter.errors import SetupError
from interpreter.savefile import places
from interpreter.savefile.format import brief, damaged, field, of_kind

_STRETCH = 1 << 15  # An item of a list of lists was `start * _STRETCH + length`.
_UNCHANGED = ("seed", "random", "viewer", "zones", "waiting", "answers", "known", "placed", "named", "rounds", "events")


def migrated(sample: dict[str, Any], rules: Rules, players: int) -> dict[str, Any]:
    """Raises SaveError if the data is no world at all, and SetupError if it is none under these rules."""
    old = _World(sample, rules, players)
    return {key: sample[key] for key in _UNCHANGED if key in sample} | {
        "variables": old.variables(),
        "result": old.result(),
        "running": old.running(),
        "triggers": old.waiting_triggers(),
    }


class _Rest(NamedTuple):
    at: s.Step | str
    callee: s.Procedure | None  # None at a question


class _World:
    def __init__(self, sample: dict[str, Any], rules: Rules, players: int) -> None:
        self.sample, self.rules, self.players = sample, rules, players
        self.values = field(sample, "values", dict, "sample")
        self.triggers = s.Procedure("dispatcher", "", places.TRIGGERS, rules.span)
        ends = (step for each in _in_first_order(rules) for step in s.walk(each.steps) if isinstance(step, s.End))
        self.endings = [None, *dict.fromkeys(step.name for step in ends)]

    def _value(self, name: str, kind: type[Any]) -> Any:
        return of_kind(_only(field(self.values, name, list, "sample.values"), name), kind, f"sample.values.{name}")

    def variables(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, variable in self.rules.variables.items():
            owners = [f"p{seat + 1}." for seat in range(self.players)] if variable.per_player else [""]
            keys = [f"[{value}]" for value in variable.per_value.values] if variable.per_value else [""]
            cells = field(self.values, f"variable {name}", list, "sample.values")
            if len(cells) != len(owners) * len(keys):
                raise SetupError(f"variable {name} has {len(owners) * len(keys)} values, not {len(cells)}")
            found |= {owner + name + key: cell for (owner, key), cell in zip(product(owners, keys), cells, strict=True)}
        return found

    def result(self) -> dict[str, Any] | None:
        self._ending(self._value("ending", int))
        if not self._value("over", int):
            return None
        scores = field(self.values, "scores", list, "sample.values")
        return {"scores": scores, "winners": self._seats(self._value("winners", int))}

    def _seats(self, mask: object) -> list[int]:
        return [seat for seat in range(self.players) if of_kind(mask, int, "sample") >> seat & 1]

    def _ending(self, number: object) -> str | None:
        if not 0 <= (ending := of_kind(number, int, "sample")) < len(self.endings):
            raise SetupError("`ending` holds a value that these rules cannot give it")
        return self.endings[ending]

    def waiting_triggers(self) -> list[dict[str, Any]]:
        numbers, players, cards = (self._value(f"waiting {name}", list) for name in ("triggers", "players", "cards"))
        known = range(len(self.rules.triggers))
        if not len(numbers) == len(players) == len(cards) or any(type(n) is not int or n not in known for n in numbers):
            raise SetupError("the triggers that are waiting are not those of these rules")
        waiting = [
            {"trigger": self.rules.triggers[number].body.name, "player": player, "card": card}
            for number, player, card in zip(numbers, players, cards, strict=True)
        ]
        return waiting[self._value("next event", int) :] if self.sample["calls"] else []

    def running(self) -> list[dict[str, Any]]:
        titles, running = places.titles(self.rules) | {self.triggers: places.TRIGGERS}, []
        procedure: s.Procedure | None = self.rules.procedures[0]
        for call in field(self.sample, "calls", list, "sample"):
            label = field(of_kind(call, dict, "sample.calls"), "at", str, "sample.calls")
            names = procedure and _Names(self, procedure)
            rest = names and names.rests.get(names.without_title(label))
            if not (procedure and names and rest):
                raise SetupError(f"{brief(label, 120)} is not run from where the save says")
            written = field(call, "locals", dict, "sample.calls")
            slots = {names.without_title(name): of_kind(cells, list, name) for name, cells in written.items()}
            running.append(
                {
                    "in": titles[procedure],
                    "at": rest.at if isinstance(rest.at, str) else places.addresses(procedure)[rest.at],
                    "values": self._values(names, None if isinstance(rest.at, str) else rest.at, slots),
                }
            )
            procedure = rest.callee
        return running

    def _values(self, names: _Names, at: s.Step | None, slots: dict[str, list[Any]]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        kept = places.kept(names.procedure, at)
        for key, owner, part in kept:
            name, *pool = names.slots.get((owner, part), [""])
            if name in slots:
                values[key] = self._converted(owner, part, slots.pop(name), [slots.pop(each, [[]]) for each in pool])
        # Which of an offer's amounts had a slot depended on constant folding, so these go by what is left.
        times, taken = (sorted((n for n in slots if n.split()[:1] == [w]), key=_number) for w in ("times", "taken"))
        amounts = {Part.LEAST: times[:1], Part.MOST: times[-1:], Part.TAKEN: taken[-1:]}
        for key, owner, part in kept:
            if owner is at and isinstance(part, Part) and amounts.get(part):
                values[key] = _only(slots[amounts[part][0]], key)
        return values

    def _converted(self, owner: Owner, part: Part | x.Local, cells: list[Any], pool: list[list[Any]]) -> Any:
        if part == Part.SECRET:
            lists = (of_kind(cell, list, "sample.calls") for cell in cells)
            cells = [{"known to": cell[0], "could be": cell[1:]} if cell else None for cell in lists]
        if isinstance(owner, s.Pick) and owner.result.local.per_player and part in (Part.SECRET, owner.result.local):
            return cells
        value = _only(cells, "a name")
        if pool:
            items = of_kind(_only(pool[0], "a name"), list, "sample.calls")
            stretches = (of_kind(each, int, "sample.calls") for each in of_kind(value, list, "sample.calls"))
            return [items[each // _STRETCH :][: each % _STRETCH] for each in stretches]
        return self._seats(value) if part == Part.PLAYERS else self._ending(value) if part == Part.ENDING else value


def _only(cells: list[Any], name: str) -> Any:
    if len(cells) != 1:
        raise damaged(f"{brief(name)} should have one value, not {len(cells)}")
    return cells[0]


def _number(name: str) -> tuple[int, str]:
    return len(name), name


def _in_first_order(rules: Rules) -> list[s.Procedure]:
    effects = (face.effects.get(name) for name in rules.attributes for face in rules.faces)
    found = dict.fromkeys([rules.procedures[0], *filter(None, effects), *(each.body for each in rules.triggers)])
    waiting = deque(found)
    while waiting:
        for step in s.walk(waiting.popleft().steps):
            bodies = [action.body for action in step.menu.actions] if isinstance(step, s.Offer) else []
            for callee in [step.procedure] if isinstance(step, s.Run) else bodies:
                if callee not in found:
                    found[callee] = None
                    waiting.append(callee)
    return list(found)


class _Names:
    """The first release's names within one procedure."""

    def __init__(self, world: _World, procedure: s.Procedure) -> None:
        self.world, self.rules, self.procedure = world, world.rules, procedure
        self.rests: dict[str, _Rest] = {}
        self.slots: dict[tuple[Owner, Part | x.Local], list[str]] = {(procedure, Part.PLAYER): ["me"]}
        self._used = Counter(["entry", "body", "exit"])
        self._has_left = False
        for local in procedure.parameters:
            self._local(procedure, local)
        events = {"phase": ("starts", "ends"), "action": ("taken",)}.get(procedure.role, ())
        around = {each.event for each in self.rules.triggers if each.subject == procedure.name} & set(events)
        if "starts" in around:
            self._call(places.START, world.triggers)
        self._steps(procedure.steps)
        self._slot(procedure, Part.ENDING, "ending")
        self._call(places.END, world.triggers)
        for trigger in self.rules.triggers if procedure is world.triggers else ():
            self._call(places.TRIGGER, trigger.body)

    def without_title(self, name: str) -> str:
        found = re.match(rf"{re.escape(self._title(self.procedure))}( \d+)?: ", name)
        return name[found.end() :] if found else ""

    def _title(self, procedure: s.Procedure) -> str:
        if procedure.role == "effect":
            kind = next(face.kind for face in self.rules.faces if procedure in face.effects.values())
            return f"`{procedure.name}` of `{kind}`"
        return "the triggers" if procedure is self.world.triggers else f"{procedure.role} `{procedure.name}`"

    def _next(self, name: str) -> str:
        self._used[name] += 1
        return name if self._used[name] == 1 else f"{name} {self._used[name]}"

    def _slot(self, owner: Owner, part: Part, name: str) -> None:
        self.slots[owner, part] = [self._next(name)]

    def _local(self, owner: Owner, local: x.Local, part: Part | None = None) -> None:
        names = [local.name, f"{local.name} items"] if local.type.depth > 1 else [local.name]
        self.slots[owner, part or local] = [*map(self._next, names)]

    def _call(self, at: s.Step | str, callee: s.Procedure) -> None:
        self.rests[self._next(f"after {self._title(callee)}")] = _Rest(at, callee)

    def _steps(self, steps: list[s.Step]) -> None:
        for step in steps:
            if self._has_left:
                self._next("unreached")
            self._has_left = False
            self._step(step)
            for body in step.bodies():
                self._steps(body)
                self._has_left = self._has_left and isinstance(step, s.Group)
            self._has_left = self._has_left or isinstance(step, s.End | s.Win)

    def _step(self, step: s.Step) -> None:
        match step:
            case s.Move() | s.Deal() if self.procedure.role != "trigger" and self._may_fire(step):
                self._call(step, self.world.triggers)
            case s.Let():
                self._local(step, step.local)
            case s.Run():
                self._call(step, step.procedure)
            case s.RunEffect():
                self._used.update(["card", "player"])
                faces = (face for face in self.rules.faces if face.copies(self.world.players))
                for effect in filter(None, dict.fromkeys(face.effects.get(step.attribute.name) for face in faces)):
                    self._call(step, effect)
            case s.Repeat():
                if step.times:
                    self._slot(step, Part.PASSES_LEFT, "passes left")
                if isinstance(step, s.Turns):
                    self._slot(step, Part.PLAYER, "turn")
                self._next("loop")
            case s.For():
                self._local(step, x.Local("items", step.span, step.source.type), Part.ITEMS)
                self._loop(step, step.local)
            case s.Offer():
                self._offer(step)
            case s.Choose() | s.Random():
                self._pick(step)
            case _:  # Other steps made no name that a save holds, and newer ones are in no such save.
                pass

    def _loop(self, step: s.Step, local: x.Local | None) -> None:
        self._slot(step, Part.POSITION, "position")
        if local:
            self._local(step, local)
        else:
            self._slot(step, Part.PLAYER, "each")

    def _offer(self, step: s.Offer) -> None:
        self._slot(step, Part.PLAYER, "asked")
        for local in step.menu.parameters:
            self._local(step, local)
        if step.times:
            least, most = self._constant(step.times.least), self._constant(step.times.most)
            self._used.update(["times"] * [least, most].count(None) + ["taken"] * (most != 1))
        self.rests[self._next(f"ask {step.menu.name}")] = _Rest(step, None)
        self._next("offer")
        for action in step.menu.actions:
            self._call(step, action.body)

    def _constant(self, expr: x.Expr | None) -> x.Constant | None:
        try:
            return Constants(self.world.players).value(expr) if expr else 0
        except NotConstant:
            return None

    def _pick(self, step: s.Pick) -> None:
        local, several = step.result.local, False
        if isinstance(step, s.Choose):
            self.rests[self._next(f"ask {local.name}")] = _Rest(step, None)
            if several := bool(local.per_player or step.count):
                self._slot(step, Part.PLAYERS, "choosers")
            elif step.by:
                self._slot(step, Part.PLAYER, "chooser")
        self._local(step, local)
        if local.secret and step.source.type != t.CARDS:
            self._slot(step, Part.SECRET, "choices")
        if several and isinstance(step, s.Choose):
            self._used.update(["candidates"] * bool(step.count or step.if_none is not None))
            self._used.update(["least", "most"] * bool(step.count))
            if step.if_none is not None:
                self._slot(step, Part.ITEMS, "short")
                self._loop(step, None)

    def _may_fire(self, step: s.Move | s.Deal) -> bool:
        source, target = (step.cards, step.to) if isinstance(step, s.Move) else (step.source, step.targets)
        return any(
            trigger.event == event and (zones is None or self.rules.zones[trigger.subject] in zones)
            for event, zones in (("leaves", _zones(source)), ("enters", _zones(target)))
            for trigger in self.rules.triggers
        )


def _zones(expr: x.Expr, depth: int = 12) -> set[x.Store] | None:
    """The zones that the first release could tell an expression to give, or to hold cards from."""
    parts: tuple[x.Expr | None, ...]
    match expr:
        case x.Place(store=x.Zone()) | x.Family(store=x.Zone()):
            return {expr.store}
        case x.Contents(zone=part) | x.Map(item=part) | x.Flatten(inner=part):
            parts = (part,)
        case x.Filter() | x.Sorted() | x.Without() | x.Item():
            parts = (expr.source,)
        case x.Join() | x.ListOf() | x.Call(builtin=Builtin.PREFER):
            parts = tuple(expr.children())
        case x.Conditional():
            parts = (expr.then, expr.otherwise)
        case x.Call(builtin=Builtin.FIRST | Builtin.LAST | Builtin.REVERSED):
            parts = expr.arguments[:1]
        case x.Use():
            parts = (expr.definition.body,)
        case x.LocalValue() if t.ZONE in (expr.type, expr.type.item):
            parts = (expr.local.value or expr.local.source,)
        case _:
            return None
    found: set[x.Store] = set()
    for each in parts:
        if each is None or depth == 0 or (named := _zones(each, depth - 1)) is None:
            return None
        found |= named
    return found
