"""One game at a table: its moves, its bots, and its copy on disk."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Any

from dsl.diagnostics import RulesError
from interpreter.errors import IllegalMove, SetupError
from interpreter.play.naming import seat_name
from interpreter.play.state import State
from interpreter.savefile.playtest import Note, Playtest, with_playtest
from interpreter.web import picking
from interpreter.web.company import Announcement, Company
from interpreter.web.lines import Line, Lines, pinned_within
from interpreter.web.playtests import Playtests
from interpreter.web.refusal import Refusal
from interpreter.web.rulebook import Rulebook
from interpreter.web.seating import Seating
from interpreter.web.storage import Storage, StorageError, Stored, digest
from interpreter.web.thinking import Thinker

_IN_PLAY, _BEFORE_EDIT = 0, -1  # the numbers under which the table's own lines are stored
_numbers = count(time.time_ns() // 1_000_000)  # so that a page tells them from those before a restart


@dataclass(frozen=True)
class Problem:
    """For the designer alone. Each has its own number, so that the same mistake made again is shown again."""

    title: str
    text: str
    secret: bool = False  # whether the text can give cards away
    number: int = field(default_factory=lambda: next(_numbers))


@dataclass(frozen=True)
class News:
    """For the designer alone. `secret` is a further sentence, which can give cards away."""

    text: str
    lasting: bool = False
    secret: str = ""
    line: int | None = None  # the line of play that was left
    number: int = field(default_factory=lambda: next(_numbers))


class Table:
    """Belongs to one event loop. `pace` is the least time, in seconds, that a bot takes over its turn."""

    def __init__(
        self, rulebook: Rulebook, seating: Seating, seed: int | None = None, pace: float = 0, state: State | None = None
    ) -> None:
        self.rulebook, self.seating, self.pace = rulebook, seating, pace
        self.state = state or rulebook.game.start(len(seating.occupants), seed)
        self.notes: list[Note] = []
        self.lines = Lines()
        self.before_edit: Line | None = None  # the game before an edit cut it short, until somebody plays on
        self.company = Company(seating, self.notify_pages)
        # A new edition begins whenever the game changes other than by a move, and pages must then start afresh.
        self.edition = 0
        self.mistake: Problem | None = None  # in the files
        self.fault: Problem | None = None  # during play
        self.unsaved: Problem | None = None
        self.news: News | None = None
        self.halted = False  # a bot has failed
        self.paused = False  # the bots wait for the host
        self.closed = False
        self.storage: Storage | None = None
        self.playtests: Playtests | None = None
        self.flags: dict[str, Any] = {}  # how the table was opened, to be stored with it
        self.lock = asyncio.Lock()
        self.rules_digest = _digest_of(rulebook)  # of the files that the game has last been replayed under
        self._kept_as: str | None = None  # this game's name among the playtests
        self._used = False  # whether a person has moved or come
        self._salt = secrets.token_hex(4)
        self._change = asyncio.Event()
        self._thinker = Thinker()
        self._bots: asyncio.Task[None] | None = None

    @classmethod
    def resumed(cls, rulebook: Rulebook, stored: Stored, pace: float = 0) -> Table:
        """Raises SaveError or RulesError if its game cannot be replayed."""
        facts, line = stored.facts, stored.lines[_IN_PLAY]
        table = cls(rulebook, Seating.restored(facts["seating"]), pace=pace, state=line.state(rulebook.game))
        table.notes, table.before_edit = list(line.notes), stored.lines.get(_BEFORE_EDIT)
        table.lines = Lines([each for number, each in stored.lines.items() if number > _IN_PLAY])
        table.company.announcements = [Announcement(**each) for each in facts["announcements"]]
        table.edition, table._salt, table.paused = facts["edition"], facts["salt"], facts["paused"]
        table.rules_digest, table._kept_as, table._used = facts["rules"], facts["kept_as"], facts["used"]
        return table

    def _stored(self) -> Stored:
        lines = {_IN_PLAY: Line.of(self.state, self.notes), **self.lines.kept}
        facts = {
            "seating": self.seating.stored(),
            "announcements": [asdict(each) for each in self.company.announcements],
            "edition": self.edition,
            "salt": self._salt,
            "paused": self.paused,
            "rules": self.rules_digest,
            "kept_as": self._kept_as,
            "flags": self.flags,
            "used": self._used or any(seat.taken for seat in self.seating.seats),
            "moves": len(self.state.history),
            "over": self.state.over,
            "when": time.time(),
        }
        return Stored(facts, lines | ({_BEFORE_EDIT: self.before_edit} if self.before_edit else {}))

    @property
    def has_stale_rules(self) -> bool:
        """Whether the files have been edited since the game was last replayed under them."""
        return self.rules_digest != _digest_of(self.rulebook)

    def adopt_rules(self) -> None:
        self.rules_digest = _digest_of(self.rulebook)

    def open(self) -> None:
        self.restart_bots()

    def close(self) -> None:
        self.closed = True
        if self._bots:
            self._bots.cancel()
        self.notify_pages()

    def next_change(self) -> asyncio.Event:
        return self._change

    def notify_pages(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    def commit(self, *, finished: bool = False) -> None:
        """Puts a change on the disk before anybody hears of it. `finished` keeps a game that is over as a playtest."""
        trouble = None
        try:
            if finished and self.state.over and self.playtests:
                self._kept_as = self.playtests.keep(self.recording(), self._kept_as)
        except (OSError, SetupError) as error:
            trouble = Problem("The finished game cannot be kept in its folder. Press Save.", str(error))
        try:
            if self.storage:
                self.storage.write(self._stored())
        except StorageError as error:
            trouble = Problem("The table cannot be kept on disk, so it could not be resumed. Press Save.", str(error))
        if not (trouble and self.unsaved and trouble.text == self.unsaved.text):
            self.unsaved = trouble
        self.notify_pages()

    def recording(self) -> str:
        return with_playtest(self.state.to_json(), Playtest(self.seating.saved(), self.notes))

    def question(self, seat: int | None) -> str | None:
        """Names the decision before a seat, so that a late or repeated click cannot answer the next one."""
        if seat is None or self.state.decision(seat) is None:
            return None
        return f"{self._salt}.{self.edition}.{seat}.{len(self._moves_of(seat))}"

    def _moves_of(self, seat: int) -> list[str]:
        return [move.text for move in self.state.history if move.player == seat]

    def check_question(self, seat: int, question: str) -> None:
        if self.seating.bot_at(seat):
            if seat in self.seating.people:
                raise Refusal(f"A bot stands in for {seat_name(seat)}. Take the seat back first.", 409)
            raise Refusal(f"A bot plays {seat_name(seat)}. Give that seat to a person first.", 409)
        if question != self.question(seat):
            raise Refusal("The game has moved on, so that move was not played.", 409)

    def _was_played(self, seat: int, question: str, moves: Sequence[str]) -> bool:
        """A second window on the seat, or a request that is sent again, gives an answer that already stands."""
        place = question.removeprefix(f"{self._salt}.{self.edition}.{seat}.")
        is_number = place != question and place.isascii() and place.isdecimal() and len(place) < 9
        return is_number and self._moves_of(seat)[int(place) :][: len(moves)] == list(moves)

    async def play(self, seat: int, question: str, *moves: str) -> None:
        """Several moves must be the answers to one pick. All are played, or none."""
        async with self.lock:
            if self._was_played(seat, question, moves):
                return
            self.check_question(seat, question)
            decision, before = self.state.decision(seat), len(self.state.history)
            try:
                if moves[1:]:
                    picking.tried(self.state, seat, moves)
                for move in moves:
                    self.state.play(move, seat)
            except IllegalMove as error:
                raise Refusal(str(error), 409) from None
            except (RulesError, SetupError) as error:
                for _ in self.state.history[before:]:
                    self.state.undo()
                text = f"The move was `{', '.join(moves)[:200]}`.\n{error}"
                self.fault = Problem(f"A rule failed when {seat_name(seat)} moved.", text, secret=True)
                self.notify_pages()
                raise Refusal("A rule failed, so the move was not played. The host can see why.", 409) from None
            if decision and decision.moves[1:]:
                self.before_edit, self._used = None, True
            if not self.halted:
                self.fault = None
            self.commit(finished=True)

    def leave_line(self, why: str) -> int | None:
        """Keeps the game as it stands among the lines of play, before it is replaced."""
        return self.lines.add(Line.of(self.state, self.notes, why))

    def replace(self, state: State, notes: Sequence[Note] = ()) -> None:
        """The caller holds `lock`, and commits."""
        self.state, self.notes = state, pinned_within(notes, state)
        self.before_edit, self._kept_as, self.paused = None, None, False
        self.edition += 1
        self.company.rematch.clear()
        self.seating.resize(state.players)
        self.restart_bots()

    def restart_bots(self) -> None:
        if self._bots:
            self._bots.cancel()
        self.halted, self.fault = False, None
        self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        clock = asyncio.get_running_loop().time
        while True:
            bots, decisions = [*map(self.seating.bot_at, range(self.state.players))], self.state.decisions
            asked = next((one for one in decisions if bots[one.player]), None)
            if asked is None or self.paused:
                await self._change.wait()
                continue
            # The pause is the same with one move on offer as with many, or it would give the bot's hand away.
            due = clock() + (0 if decisions[1:] else self.pace)
            try:
                move = await self._thinker.choose(self.state, asked.player, [b or "random" for b in bots], self.edition)
                await asyncio.sleep(due - clock())
                async with self.lock:
                    self.state.play(move.text, move.player)
                    self.commit(finished=True)
            except Exception as error:
                title = f"{seat_name(asked.player)}'s bot cannot go on. Mend the rules, undo, or change the seat."
                self.halted, self.fault = True, Problem(title, str(error) or type(error).__name__, secret=True)
                self.notify_pages()
                return


def _digest_of(rulebook: Rulebook) -> str:
    return digest(rulebook.game.bundle + repr(sorted(rulebook.game.overrides.items())))
