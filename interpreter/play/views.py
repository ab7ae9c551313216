"""What one observer knows of a game, as plain data. Nothing here reads a card that the observer does not know."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any, NoReturn

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.backends.python.machine import Failed, Machine
from interpreter.kernel.hints import faces_ruled_out
from interpreter.play.compiled import Compiled
from interpreter.play.decisions import Decision, copy_of
from interpreter.play.facing import in_order, place_of
from interpreter.play.hints import narrowed
from interpreter.play.witness import Witness


class _Unknown(Exception):
    pass


class _Secret:
    """Stands for a value that the observer does not know: any use of it gives the calculation up."""

    def _refuse(self, *_: object) -> NoReturn:
        raise _Unknown

    __bool__ = __index__ = __iter__ = __reversed__ = __getitem__ = __getattr__ = __len__ = __neg__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __invert__ = __hash__ = __int__ = _refuse
    __add__ = __sub__ = __mul__ = __floordiv__ = __mod__ = __and__ = __or__ = __lshift__ = __rshift__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rfloordiv__ = __rmod__ = __rand__ = __ror__ = __rlshift__ = __rrshift__ = _refuse


class _SecretZone(_Secret):
    def __init__(self, size: int) -> None:
        self.size = size

    def __len__(self) -> int:  # type: ignore[override]
        return self.size


_SECRET: Any = _Secret()


class Viewer:
    def __init__(self, compiled: Compiled, witness: Witness, observer: int) -> None:
        self.compiled, self.witness, self.observer = compiled, witness, observer
        self.layout, self.naming, self.machine = compiled.layout, compiled.naming, witness.machine
        bit, face_of, known, placed = 1 << observer, self.layout.face_of, witness.known, witness.placed
        # For each zone: the faces known at its positions, top first, and those known to be somewhere in it.
        self.positions = [[face_of[c] if placed[c] & bit else None for c in zone[::-1]] for zone in self.machine.zones]
        self.pools = [sorted(face_of[c] for c in zone if known[c] & ~placed[c] & bit) for zone in self.machine.zones]
        self._world: Machine | None = None
        self._renumbered: dict[int, int] = {}  # the cards of that world, for those whose places are known

    def zones(self) -> dict[str, Any]:
        return {
            cell.text: self._zone(number) for number, cell in enumerate(self.layout.zones[: self.layout.named_zones])
        }

    def _zone(self, number: int) -> dict[str, Any]:
        texts, layout, cell = self.naming.face_texts, self.layout, self.layout.zones[number]
        cards, faces = in_order(layout, self.machine, number), self.positions[number]
        if (up := layout.up[number]) != number:
            parts = {number: iter(faces), up: iter(self.positions[up])}
            faces = [next(parts[self.machine.where[card]]) for card in cards]
        assert isinstance(cell.store, x.Zone)
        zone: dict[str, Any] = {
            "name": cell.store.name,
            "owner": cell.owner if cell.owner >= 0 else None,
            "visible": cell.store.visible,
            "size": len(cards),
            "cards": [None if face is None else texts[face] for face in faces],
            "known": [texts[face] for face in self.pools[number]],
        }
        if cell.store.is_reserve:
            zone["reserve"] = True
        if cell.store.teams:
            zone["team"] = [seat for seat, first in enumerate(layout.team_of) if first == cell.owner]
        if cell.grid:
            zone["row"], zone["column"] = cell.grid.at(cell.key)
            zone["grid"] = {"rows": cell.grid.rows, "columns": cell.grid.columns, "open": cell.grid.is_open}
        if cell.store.spread:
            zone["spread"] = cell.store.spread
        if cell.store.facing:
            zone["face_up"] = [self.machine.where[card] != number for card in cards]
        if layout.has_backs:
            zone["backs"] = [layout.face(card).back for card in cards]
        if layout.rules.card_variables or layout.rules.modified:
            zone["state"] = [self._state(card, self.known_world()) for card in cards]
        if layout.rules.secrecy.has_hints:
            zone |= self._hints(number, cards)
        return zone

    def _hints(self, zone: int, cards: list[int]) -> dict[str, Any]:
        """For each card, what hints have left open; and if it is unseen, what it can be with all else that is known."""
        layout, hints, possible = self.layout, list[dict[str, Any]](), list[list[str] | None]()
        for card in cards:
            ruled_out = faces_ruled_out(self.witness.hints, card, self.observer)
            faces = [face for face in range(len(layout.faces)) if not ruled_out >> face & 1] if ruled_out else []
            hints.append(narrowed(self.naming, faces) if faces else {})
            if not faces or self.witness.placed[card] >> self.observer & 1:
                possible.append(None)
                continue
            back = layout.back_of[layout.face_of[card]]
            fitting = (face for face in faces if self._unaccounted[face] or face in self.pools[zone])
            possible.append([self.naming.face_texts[face] for face in fitting if layout.back_of[face] == back])
        return {"hints": hints, "possible": possible}

    @cached_property
    def _unaccounted(self) -> Counter[int | None]:
        return Counter[int | None](self.layout.face_of) - Counter(chain(*self.positions, *self.pools))

    def _state(self, card: int, world: Machine) -> dict[str, Any]:
        """The variables on a card that are not at their first value, and the attributes that are not as printed."""
        layout, state = self.layout, dict[str, Any]()
        for variable in layout.rules.card_variables.values():
            value = self.machine.cells[layout.card_variables[variable].base + card]
            if not variable.modifies and self._sees(variable, card) and value != variable.start[layout.players]:
                state[variable.name] = self.naming.plain(variable.type, value)
                if variable.type == t.CARD:
                    state[variable.name] = self._place(value) | {"card": state[variable.name]}
        for name, function in self.compiled.modified.items() if card in self._renumbered else ():
            with suppress(_Unknown, Failed):
                value = int(self.compiled.engine.call(function, world, -1, self._renumbered[card]))
                if value != layout.face(card).data.get(name if name in layout.rules.attributes else "kind"):
                    state[name] = self.naming.plain(layout.rules.modified[name].body.type, value)
        return state

    def _sees(self, variable: x.Variable, card: int) -> bool:
        return bool(self.compiled.viewers[variable][self.machine.where[card]] >> self.observer & 1)

    def variables(self) -> dict[str, Any]:
        return {
            cell.text: self.naming.plain(cell.store.type, self.machine.cells[number])
            for number, cell in self.layout.variable_cells.items()
            if cell.seen_by >> self.observer & 1 and isinstance(cell.store, x.Variable) and not cell.store.modifies
        }

    def known_world(self) -> Machine:
        """A machine that holds only what the observer knows, for working out definitions without peeking."""
        if self._world is None:
            self._world = self._build_world()
        return self._world

    def _build_world(self) -> Machine:
        layout, world = self.layout, Machine()
        world.zones, world.sets, world.where = [], [], [_SECRET] * layout.cards
        next_card, renumbered = layout.first_card[:], self._renumbered
        for zone, (positions, pool) in enumerate(zip(self.positions, self.pools, strict=True)):
            if positions.count(None) > len(pool):
                world.zones.append(_SecretZone(len(positions)))  # type: ignore[arg-type]
                world.sets.append(_SECRET)
                continue
            cards, unplaced = [], iter(pool)
            for true_card, placed in zip(reversed(self.machine.zones[zone]), positions, strict=True):
                face = next(unplaced) if placed is None else placed
                cards.append(next_card[face])
                next_card[face] += 1
                world.where[cards[-1]] = zone
                if placed is not None:
                    renumbered[true_card] = cards[-1]
            # Knowing what a zone holds is not knowing its order.
            world.zones.append(cards[::-1] if len(set(pool)) < 2 else _SecretZone(len(cards)))  # type: ignore[arg-type]
            world.sets.append(sum(1 << card for card in cards))
        world.cells = [_SECRET] * layout.cells
        for number, cell in layout.variable_cells.items():
            if cell.seen_by >> self.observer & 1 and isinstance(cell.store, x.Variable):
                value, type = self.machine.cells[number], cell.store.type
                if type == t.CARDS:
                    value = tuple(renumbered[card] for card in value) if set(value) <= set(renumbered) else _SECRET
                world.cells[number] = renumbered.get(value, _SECRET) if type == t.CARD and value >= 0 else value
        for variable, slot in layout.card_variables.items():
            if variable not in layout.rules.secrecy.flow.ever_secret:  # Only cards in sight can have another value.
                world.cells[slot.base : slot.base + slot.width] = [variable.start[layout.players]] * slot.width
            for card, number in renumbered.items():
                if self._sees(variable, card):
                    value = self.machine.cells[slot.base + card]
                    world.cells[slot.base + number] = (
                        renumbered[value] if variable.type == t.CARD and value >= 0 else value
                    )
        return world

    def _worked_out(self, definition: x.Definition, world: Machine, player: int) -> Any:
        try:
            return self.naming.plain(definition.body.type, self.compiled.value(definition, world, player))
        except (_Unknown, Failed):
            return _SECRET

    def known_value(self, definition: x.Definition, world: Machine, player: int) -> Any:
        """As JSON has it, or None if it does not follow from what the observer knows."""
        return None if (value := self._worked_out(definition, world, player)) is _SECRET else value

    def definitions(self, world: Machine) -> dict[str, Any]:
        values = {}
        for name, definition in self.compiled.rules.definitions.items():
            for player in range(self.layout.players) if definition.uses_me else (-1,):
                if (value := self._worked_out(definition, world, player)) is not _SECRET:
                    values[f"p{player + 1}.{name}" if definition.uses_me else name] = value
        return values

    def pads(self, world: Machine) -> dict[str, Any]:
        pads: dict[str, Any] = {}
        for name, pad in self.compiled.rules.pads.items():
            pads[name] = []
            for player in range(self.layout.players):
                found = {
                    row: self._worked_out(definition, world, player) for row, definition in (pad.rows or {}).items()
                }
                rows = {row: None if value is _SECRET else value for row, value in found.items()}
                pads[name].append({"rows": rows, "total": None if None in rows.values() else sum(found.values())})
        return pads

    def picked(self) -> dict[str, Any]:
        """The observer's own answers so far to a choice that is still open, with their places if it is blind."""
        cells, decisions = self.machine.cells, self.compiled.decisions
        waiting = cells[self.layout.waiting.base]
        if not waiting or self.observer >= self.layout.players:
            return {"picked": []}
        site, asked = decisions.site(self.machine), waiting >> self.observer & 1
        if site.answers and (answer := cells[site.answers.base + self.observer]) >= 0:
            return {"picked": [], "answer": decisions.moves(self.machine, self.observer)[answer].text}
        if site.picks is None or site.choosers is None or not cells[site.choosers.base] >> self.observer & 1:
            return {"picked": []}
        value = cells[site.picks.base + (self.observer if site.sealed else 0)]
        values = value if isinstance(value, tuple) else () if asked else (value,)
        type = self.compiled.program.held[site.picks].type
        assert type
        if site.blind and values:
            return {"picked": [None] * len(values), "pointed": [self._place(card) for card in values if card >= 0]}
        moves = self.witness.answered(self.observer)
        return {"picked": [self.naming.plain(type, item) for item in values]} | ({"answers": moves} if moves else {})

    def _place(self, card: int) -> dict[str, Any]:
        zone, position = place_of(self.layout, self.machine, card)
        return {"zone": self.naming.zone_texts[zone], "position": position}

    def decision(self, decision: Decision) -> dict[str, Any]:
        decisions, machine = self.compiled.decisions, self.machine
        listed, site = decisions.listed(machine, decision.player), decisions.site(machine)
        moves = []
        for move, (action, values) in zip(decision.moves, [*listed, (None, [])], strict=False):
            arguments = []
            picks = action.arguments if action else [site.step.result.local] if isinstance(site.step, s.Choose) else []
            for (type, value, blind), local, text in zip(values, picks, move.arguments, strict=False):
                argument = {
                    "type": type.values.name if type.values else type.sort,
                    "value": self.naming.plain(type, value),
                }
                if type == t.CARD:
                    argument["zone"] = self.naming.whole_texts[machine.where[value]]
                if marks := site.twins.get(local):
                    argument["copy"] = copy_of(text)[1]
                    if marks.is_open or self.layout.seen_by[machine.where[value]] >> self.observer & 1:
                        argument["place"] = self._place(value)["position"]
                if blind:
                    argument |= {"value": None, **self._place(value)}
                arguments.append(argument)
            moves.append(
                {
                    "text": move.text,
                    "action": move.action,
                    "arguments": arguments,
                    "help": action.text if action else "",
                }
            )
        return {"prompt": decision.prompt, "moves": moves}
