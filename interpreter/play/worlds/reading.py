"""Sets up a sampled world from its save.

No question is stored: reading asks the base's again and repeats the answers since, so the moves on offer are always
those that the rules allow.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dsl.model import types as t
from interpreter.backends.python.machine import Failed, Machine
from interpreter.errors import SaveError, SetupError
from interpreter.lowering import ir
from interpreter.lowering.frames import FRAME
from interpreter.lowering.layout import MUST_ASK
from interpreter.lowering.program import Frame, Site
from interpreter.play.backstory import Answer
from interpreter.play.compiled import Compiled
from interpreter.play.events import Event
from interpreter.play.origins import Snapshot
from interpreter.play.rests import Rest
from interpreter.play.worlds.stories import StoryReader
from interpreter.play.worlds.values import Values
from interpreter.savefile import places
from interpreter.savefile.format import brief, damaged, field, long_number, of_kind


def read_world(compiled: Compiled, data: dict[str, Any], saved_under: Compiled) -> Snapshot:
    """Raises SaveError if the data is no world at all, and SetupError if it is none under these rules."""
    before, now = ([rest.outline for rest in each.rests] for each in (saved_under, compiled))
    if before != now:
        more, fewer = Counter(now) - Counter(before), Counter(before) - Counter(now)
        changes = [*(f"{each} is gone" for each in fewer), *(f"{each} is new" for each in more), "their order"]
        raise SetupError(f"it is a sampled world, and the steps have changed ({changes[0]})")
    return _Reader(compiled, data, saved_under).snapshot()


@contextmanager
def _within(name: str) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise SetupError(f"{name}: {error.message}") from None


class _Reader:
    def __init__(self, compiled: Compiled, data: dict[str, Any], saved_under: Compiled) -> None:
        self.compiled, self.program, self.layout, self.data = compiled, compiled.program, compiled.layout, data
        self.machine: Machine = compiled.before_play.copy()
        self.cells = self.machine.cells
        self.values = Values(compiled, self.machine)
        # An edit can renumber steps, so each place goes by the name that it had when it was saved.
        pairs = zip(saved_under.rests, compiled.rests, strict=True)
        self.rests = {(rest.frame, old.at, rest.callee): rest for old, rest in pairs}

    def snapshot(self) -> Snapshot:
        viewer = field(self.data, "viewer", int, "sample")
        if not 0 <= viewer <= self.compiled.players:
            raise damaged("`sample.viewer` is not a seat")
        site = self._set_out_base() if "zones" in self.data else None
        with self._playing():
            if site:
                self.cells[self.layout.site.base] = MUST_ASK
                self.compiled.engine.run(self.machine, site.ask.index)
            story = StoryReader(self.compiled, self.machine, self.data)
            if site:
                self._answer_again(site, story)
            story.play()
        self.machine.random = long_number(self.data, "random", "sample") % 2**64
        known, placed = self._cards("known"), self._cards("placed")
        own, public = self._events("viewer"), self._events("public")
        seed = long_number(self.data, "seed", "sample")
        return Snapshot(
            seed,
            self.machine,
            viewer,
            sorted({*known, *placed}),
            placed,
            self._rounds(),
            lambda is_viewer: own if is_viewer else public,
            story.backstory(viewer, known, placed),
            self._hints(),
        )

    def _set_out_base(self) -> Site | None:
        self._set_out_cards()
        self._set_variables()
        self._set_result()
        self._set_triggers()
        return self._enter_calls()

    def _set_out_cards(self) -> None:
        naming, layout = self.compiled.naming, self.layout
        zones, next_card = field(self.data, "zones", dict, "sample"), layout.first_card[:]
        if unknown := next((name for name in zones if name not in naming.zones), None):
            raise SetupError(f"the zone `{brief(unknown)}` is gone")
        faces = {text: face for face, text in enumerate(naming.face_texts)}
        for name, zone in naming.zones.items():
            cards = []
            for text in of_kind(zones.get(name, []), list, f"sample.zones.{name}"):
                face = faces.get(of_kind(text, str, f"sample.zones.{name}"))
                if face is None or next_card[face] == layout.first_card[face + 1]:
                    raise SetupError(f"the game has {'no' if face is None else 'too few of'} `{brief(text)}`")
                cards.append(next_card[face])
                next_card[face] += 1
            self.machine.zones[zone] = cards[::-1]
        for face, text in enumerate(naming.face_texts):
            if next_card[face] != layout.first_card[face + 1]:
                raise SetupError(f"the game has more of `{text}` than the save")
        if "copies" in self.data:
            self._number_like_cards(list(zones))
        self.machine.settle()

    def _number_like_cards(self, names: list[str]) -> None:
        layout, copies = self.layout, iter(field(self.data, "copies", list, "sample"))
        for cards in (self.machine.zones[self.compiled.naming.zones[name]] for name in names):
            for at in reversed(range(len(cards))):
                face, copy = layout.face_of[cards[at]], of_kind(next(copies, None), int, "sample.copies")
                cards[at] = layout.first_card[face] + copy
                if not layout.first_card[face] <= cards[at] < layout.first_card[face + 1]:
                    raise damaged("`sample.copies` names a card that there is not")
        if len({card for cards in self.machine.zones for card in cards}) != layout.cards:
            raise damaged("`sample.copies` names a card twice")

    def _set_variables(self) -> None:
        written = field(self.data, "variables", dict, "sample")
        for name, cell in self.compiled.naming.variables.items():
            if name in written:
                with _within(f"`{name}`"):
                    self.values.read_variable(cell, written[name])
        for name, value in written.items():
            if on_card := self.compiled.naming.on_card(name):
                place, variable = on_card
                with _within(f"`{brief(name)}`"):
                    slot, card = (
                        self.layout.card_variables[variable],
                        self.compiled.naming.card_at(self.machine, place, by_part=True),
                    )
                    self.cells[slot.base + (card or 0)] = held = self.values.read_cell(slot, variable.type, value)
                    if (
                        variable.type == t.CARD
                        and held >= 0
                        and self.layout.seen_by[self.machine.where[held]] != self.layout.everyone
                    ):
                        raise SetupError("it holds a card that not everyone sees")

    def _set_result(self) -> None:
        if self.data.get("result") is None:
            return
        layout, result = self.layout, field(self.data, "result", dict, "sample")
        scores = [self.values.read(t.NUMBER, score) for score in field(result, "scores", list, "sample.result")]
        if len(scores) != layout.players:
            raise damaged("`sample.result.scores` should have a score for each seat")
        self.cells[layout.scores.base : layout.scores.base + layout.players] = scores
        self.cells[layout.winners.base] = self.values.mask(field(result, "winners", list, "sample.result"))
        self.cells[layout.over.base] = 1

    def _set_triggers(self) -> None:
        numbers = {trigger.body.name: number for number, trigger in enumerate(self.compiled.rules.triggers)}
        waiting = [of_kind(each, dict, "sample.triggers") for each in field(self.data, "triggers", list, "sample")]
        names = [field(each, "trigger", str, "sample.triggers") for each in waiting]
        if not numbers.keys() >= set(names):
            raise SetupError("the triggers that are waiting are not those of these rules")
        columns = (
            [numbers[name] for name in names],
            *([each.get(key) for each in waiting] for key in ("player", "card")),
        )
        with _within("the triggers that are waiting"):
            for slot, column in zip(self.program.queue, columns, strict=False):
                self.cells[slot.base] = self.values.read_cell(slot, self.values.type_of(slot), column)
            for slot in self.program.queue[3:]:
                self.cells[slot.base] = tuple(
                    self._further(slot, *each) for each in zip(map(numbers.__getitem__, names), waiting, strict=True)
                )

    def _further(self, column: ir.Slot, trigger: int, written: dict[str, Any]) -> int:
        body = self.compiled.rules.triggers[trigger].body
        for local, slot in zip(body.parameters, self.program.columns[body], strict=True):
            if slot is column:
                return self.values.read(local.type, field(written, "values", dict, "sample.triggers").get(local.name))
        return t.NO_VALUE

    def _enter_calls(self) -> Site | None:
        program = self.program
        running = [of_kind(each, dict, "sample.running") for each in field(self.data, "running", list, "sample")]
        if running and self.cells[self.layout.over.base]:
            raise damaged("the sampled game is both over and running")
        titles = [field(each, "in", str, "sample.running") for each in running]
        frame = program.frames[self.compiled.rules.procedures[0]]
        back = next(label for label in frame.returns if label not in program.calls)
        for entry, title, callee in zip(running, titles, [*titles[1:], None], strict=False):
            rest = self.rests.get((frame, at := field(entry, "at", str, "sample.running"), callee))
            if rest is None or rest.title != title or self.cells[frame.back.base] >= 0:
                does = f"runs {brief(callee)}" if callee else "asks a player"
                raise SetupError(f"{brief(title)} has no step `{brief(at)}` that {does}")
            self.cells[frame.back.base] = back.index
            if program.actions and frame.procedure.role == "action":
                self.cells[program.actions.base] += 1
            self._set_kept(rest, field(entry, "values", dict, "sample.running"))
            if rest.site:
                return rest.site
            if rest.label in program.stacked:
                self._put_on_stack(frame, program.stacked[rest.label])
            self.cells[program.dispatching.base] |= callee == places.TRIGGERS
            frame, back = program.calls[rest.label].callee, rest.label
        return None

    def _set_kept(self, rest: Rest, written: dict[str, Any]) -> None:
        for kept, slots, _ in rest.kept(self.program):
            if kept.key not in written:
                raise SetupError(f"the save has no value for `{kept.key}` in {rest.title}")
            with _within(f"`{kept.key}` in {rest.title}"):
                self.values.read_kept(kept, slots, written[kept.key])

    def _put_on_stack(self, frame: Frame, slots: list[ir.Slot]) -> None:
        pairs: list[int] = []
        for cell in (slot.base + offset for slot in slots for offset in range(slot.width)):
            held = self.cells[cell]
            pairs += [number for value in (held if isinstance(held, tuple) else (held,)) for number in (cell, value)]
        stack, depth = self.layout.stack, self.program.depth
        self.cells[stack.base] += (*pairs, FRAME, len(pairs))
        self.cells[depth.base] += 1
        self.cells[frame.back.base] = -1
        if len(self.cells[stack.base]) > (stack.capacity or 0) or self.cells[depth.base] > depth.bounds[1]:
            raise SetupError("its steps run themselves more deeply than any game can")

    @contextmanager
    def _playing(self) -> Iterator[None]:
        try:
            yield
        except Failed as failure:
            raise SetupError(f"a rule fails: {self.compiled.diagnostic(failure).message}") from None
        except (SetupError, SaveError):
            raise
        except (LookupError, ValueError, ArithmeticError):
            raise damaged("the sampled world's values contradict each other") from None

    def _answer_again(self, site: Site, story: StoryReader) -> None:
        """Only a save of version 1 has `answers`."""
        seats = [of_kind(seat, int, "sample.waiting") for seat in field(self.data, "waiting", list, "sample")]
        answers = of_kind(self.data.get("answers", []), list, "sample.answers")
        for player, picks in zip(range(self.compiled.players), answers, strict=False):
            self._repeat(site, story, player, of_kind(picks, list, "sample.answers"), player in seats)
        if not seats or [player for player in range(self.compiled.players) if self._asks(site, player)] != seats:
            raise SetupError(f"`{places.words(site.step)}` does not ask the same players")

    def _asks(self, site: Site, player: int) -> bool:
        asked = self.cells[self.layout.waiting.base] >> player & 1
        return bool(asked) and self.cells[self.layout.site.base] == site.index

    def _repeat(self, site: Site, story: StoryReader, player: int, picks: list[Any], still_asked: bool) -> None:
        if site.picks is None or not self._asks(site, player):
            return
        for written in picks:
            pick = self.values.read(self.values.type_of(site.picks), written)
            options = self.cells[self.layout.options.base + player]
            if not self._asks(site, player) or pick not in options:
                raise SetupError(f"p{player + 1} cannot have picked {brief(written)}")
            story.answer(Answer(player, options.index(pick)))
        if not still_asked and self._asks(site, player) and self.cells[self.layout.may_stop.base] >> player & 1:
            story.answer(Answer(player, len(self.cells[self.layout.options.base + player])))

    def _cards(self, key: str) -> list[int]:
        return sorted(
            self.values.read(t.CARD, [zone, position])
            for zone, positions in field(self.data, key, dict, "sample").items()
            for position in of_kind(positions, list, f"sample.{key}")
        )

    def _hints(self) -> dict[int, int]:
        hints = {}
        for written in of_kind(self.data.get("hints", []), list, "sample.hints"):
            card = self.values.read(t.CARD, of_kind(written, dict, "sample.hints").get("card"))
            if card >= 0:
                hints[card] = self.values.read_faces(written.get("not", []), "sample.hints.not")
        return hints

    def _rounds(self) -> dict[int, int]:
        written, marks = field(self.data, "rounds", dict, "sample"), self.program.marks
        names = {mark: marks[mark].procedure.name for mark in self.program.round_marks}
        return {mark: field(written, name, int, "sample.rounds") for mark, name in names.items() if name in written}

    def _events(self, whose: str) -> list[Event]:
        events = field(field(self.data, "events", dict, "sample"), whose, list, "sample.events")
        for index, event in enumerate(events):
            where = f"sample.events.{whose}[{index}]"
            for key, kind in (("index", int), ("type", str), ("minor", bool), ("sentence", str)):
                field(of_kind(event, dict, where), key, kind, where)
            if event["index"] != index or event.get("player", -1) not in (None, *range(self.compiled.players)):
                raise damaged(f"`{where}` has the wrong index or player")
        return events
