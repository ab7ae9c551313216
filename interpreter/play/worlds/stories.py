"""A sample's backstory by names. A card is its place in the base, or at the start of the game if there is none."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.backends.python.machine import Machine
from interpreter.errors import SetupError
from interpreter.kernel.board import Watcher
from interpreter.kernel.picks import locals_of
from interpreter.play.backstory import KNOWN, NOBODY, Answer, Backstory, Outcome, Slot, relive
from interpreter.play.compiled import Compiled
from interpreter.play.naming import seat_name
from interpreter.play.slots import slots_from_view
from interpreter.play.worlds.values import Values
from interpreter.savefile import places
from interpreter.savefile.format import brief, damaged, field, of_kind, parsed_move


def _pick_names(compiled: Compiled) -> list[str]:
    """For each entry of `Picks.knowers`."""
    titles, seats = places.titles(compiled.rules), range(compiled.players)
    steps = {step: f"{at} in {titles[each]}" for each in titles for step, at in places.addresses(each).items()}
    actions = {
        action: f"{titles[action.body]} of {menu.name}" for menu in compiled.rules.menus for action in menu.actions
    }
    names = [actions[each] if isinstance(each, s.Action) else steps[each] for each in compiled.program.picks]
    sealed = zip(names, compiled.picks.is_sealed, strict=True)
    return [
        f"{name}, by {seat_name(seat)}" if is_sealed or seat else name for name, is_sealed in sealed for seat in seats
    ]


def written_story(compiled: Compiled, story: Backstory) -> dict[str, Any]:
    values = Values(compiled, story.base or compiled.before_play)
    machine, since = values.machine.copy(), []
    for answer in story.answers:
        written: dict[str, Any] = {}
        if answer.player != NOBODY:
            decision = next(each for each in compiled.decisions.pending(machine) if each.player == answer.player)
            written["move"] = f"{seat_name(answer.player)}: {decision.moves[answer.pick].text}"
        if answer.outcomes:
            written["chance"] = [
                each if isinstance(each, int) else values.write(t.CARD, each[::-1]) for each in answer.outcomes
            ]
        if answer.hands:
            written["hands"] = [values.write(t.CARD, hand[::-1]) for hand in answer.hands]
        since.append(written)
        relive(compiled.engine, machine, answer, Watcher())
    if story.base is None:
        return {"since": since}
    names = _pick_names(compiled)
    return {
        "unseen": [_written_slot(values, slot) for slot in story.slots],
        "exact": story.is_exact,
        "picks seen": sorted({names[index] for index in story.picks}),
        "from a position": story.from_position,
        "since": since,
    }


def _written_slot(values: Values, slot: Slot) -> dict[str, Any]:
    written = {"card": values.write(t.CARD, slot.card), "pool": None if slot.pool == KNOWN else slot.pool}
    faces = {"not": values.write_faces(slot.excluded), "not here": values.write_faces(slot.hinted)}
    return written | {"placed": slot.is_placed} | {key: texts for key, texts in faces.items() if texts}


class StoryReader:
    """Takes the machine as the base, and plays it on to the sampled world."""

    def __init__(self, compiled: Compiled, machine: Machine, data: dict[str, Any]) -> None:
        self.compiled, self.layout, self.machine, self.data = compiled, compiled.layout, machine, data
        self.has_base = "zones" in data
        self.values = Values(compiled, machine.copy())
        self.answers: list[Answer] = []

    def answer(self, answer: Answer) -> None:
        self.answers.append(answer)
        relive(self.compiled.engine, self.machine, answer, Watcher())

    def play(self) -> None:
        since = of_kind(self.data.get("since", []), list, "sample.since")
        if not since and not self.has_base:
            raise damaged("`sample.zones` is missing")
        for number, written in enumerate(since):
            where = f"sample.since[{number}]"
            chance, hands = (
                of_kind(of_kind(written, dict, where).get(key, []), list, where) for key in ("chance", "hands")
            )
            outcomes: list[Outcome] = [each if type(each) is int else self._cards(each, where) for each in chance]
            move = self._move(where, written.get("move")) if number or self.has_base else (NOBODY, 0)
            self.answer(Answer(*move, tuple(outcomes), tuple(self._cards(hand, where) for hand in hands)))

    def _cards(self, written: object, where: str) -> tuple[int, ...]:
        return tuple(map(self._card, reversed(of_kind(written, list, where))))

    def _card(self, written: object) -> int:
        if (card := self.values.read(t.CARD, written)) < 0:
            raise SetupError("expected a card, but found `none`")
        return card

    def _move(self, where: str, written: object) -> tuple[int, int]:
        player, text = parsed_move(f"`{where}.move`", written)
        asked = [each for each in self.compiled.decisions.pending(self.machine) if each.player == player]
        found = self.compiled.decisions.find(self.machine, asked[0], text) if asked else []
        if len(found) != 1:
            raise SetupError(f"`{brief(written)}`, which led to the sampled world, is not legal")
        return player, found[0]

    def backstory(self, viewer: int, known: list[int], placed: list[int]) -> Backstory:
        base, answers = self.values.machine, self.answers
        if not self.has_base:
            return Backstory(None, answers=answers)
        if "named" in self.data:  # Version 1 kept only the view, and which cards the viewer saw being picked.
            slots = slots_from_view(self.layout, base, viewer, {*known, *placed}, set(placed))
            return Backstory(base, slots, False, self._picks_of_named_cards(), answers, from_position=True)
        seen = {of_kind(name, str, "sample.picks seen") for name in field(self.data, "picks seen", list, "sample")}
        picks = [index for index, name in enumerate(_pick_names(self.compiled)) if name in seen]
        is_exact, from_position = (field(self.data, key, bool, "sample") for key in ("exact", "from a position"))
        return Backstory(base, self._slots(viewer), is_exact, picks, answers, from_position)

    def _slots(self, viewer: int) -> list[Slot]:
        base = self.values.machine
        by_zone, pools = defaultdict[int, list[Slot]](list), dict[int | None, int]({None: KNOWN})
        for written in field(self.data, "unseen", list, "sample"):
            card = self._card(of_kind(written, dict, "sample.unseen").get("card"))
            pool = None if written.get("pool") is None else field(written, "pool", int, "sample.unseen")
            faces = [
                self.values.read_faces(written.get(key, []), f"sample.unseen.{key}") for key in ("not", "not here")
            ]
            is_placed = field(written, "placed", bool, "sample.unseen")
            by_zone[base.where[card]].append(Slot(card, pools.setdefault(pool, len(pools) - 1), is_placed, *faces))
        slots = []
        for zone, cards in enumerate(base.zones):
            if not self.layout.seen_by[zone] >> viewer & 1:
                listed = by_zone[zone]
                in_place = (
                    slot.card == card for slot, card in zip(listed, cards[::-1], strict=False) if slot.is_placed
                )
                if sorted(slot.card for slot in listed) != sorted(cards) or not all(in_place):
                    name = self.values.naming.zone_texts[zone]
                    raise SetupError(f"what its viewer knows of `{name}` does not fit the cards there")
                slots += listed
        return slots

    def _picks_of_named_cards(self) -> list[int]:
        program, cells, picks = self.compiled.program, self.values.machine.cells, []
        named = {
            self._card([zone, position])
            for zone, positions in field(self.data, "named", dict, "sample").items()
            for position in of_kind(positions, list, "sample.named")
        }
        for number, picker in enumerate(program.picks):
            owner = picker.body if isinstance(picker, s.Action) else picker
            of_cards = (local for local in locals_of(picker) if t.CARD in (local.type, local.type.item))
            slots = [program.slots[owner, local][0] for local in of_cards]
            for share in range(slots[0].width if slots else 0):
                held = (cells[slot.base + share] for slot in slots)
                if all(named.issuperset(each if isinstance(each, tuple) else [each]) for each in held):
                    picks.append(number * self.compiled.players + share)
        return picks
