"""One game at a table, and everything that can change it."""

from __future__ import annotations

import asyncio
import secrets
from dataclasses import dataclass

from dsl.diagnostics import RulesError
from interpreter.errors import IllegalMove, SaveError, SetupError
from interpreter.play.game import Game
from interpreter.play.naming import seat_name
from interpreter.play.state import State
from interpreter.saves import from_the_start, open_recording, replay_on
from interpreter.web.refusal import Refusal
from interpreter.web.rulebook import Rulebook
from interpreter.web.seating import PERSON, Seating
from interpreter.web.thinking import Thinker
from interpreter.web.threads import in_thread

_POLL_SECONDS = 0.15  # between checks of the rules files


@dataclass(frozen=True)
class Problem:
    """For the designer alone: the text can give cards away."""

    title: str
    text: str


@dataclass(frozen=True)
class News:
    number: int
    text: str
    lasting: bool


class Table:
    """Belongs to one event loop. `pace` is the least time, in seconds, that a bot takes over its turn."""

    def __init__(self, rulebook: Rulebook, seating: Seating, seed: int | None = None, pace: float = 0) -> None:
        self.rulebook, self.seating, self.pace = rulebook, seating, pace
        self.state = rulebook.game.start(len(seating.occupants), seed)
        # A new edition begins whenever the game changes other than by a move, and pages must then start afresh.
        self.edition = 0
        self.mistake: Problem | None = None  # in the files
        self.fault: Problem | None = None  # during play
        self.news: News | None = None
        self.halted = False  # a bot has failed
        self.closed = False
        self._before_edit: State | None = None  # the game before an edit cut it short, until somebody plays on
        self._salt = secrets.token_hex(4)
        self._lock, self._hinting, self._change = asyncio.Lock(), asyncio.Lock(), asyncio.Event()
        self._bot_thinker, self._hint_thinker = Thinker(), Thinker()
        self._bots: asyncio.Task[None] | None = None
        self._watcher: asyncio.Task[None] | None = None

    def open(self) -> None:
        self._watcher = asyncio.create_task(self._watch_files())
        self._restart_bots()

    def close(self) -> None:
        self.closed = True
        for task in filter(None, (self._bots, self._watcher)):
            task.cancel()
        self._notify_pages()

    def next_change(self) -> asyncio.Event:
        return self._change

    def _notify_pages(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    def question(self, seat: int | None) -> str | None:
        """Names the decision before a seat, so that a late or repeated click cannot answer the next one."""
        if seat is None or self.state.decision(seat) is None:
            return None
        return f"{self._salt}.{self.edition}.{seat}.{sum(move.player == seat for move in self.state.history)}"

    async def play(self, seat: int, question: str, move: str) -> None:
        async with self._lock:
            if seat not in self.seating.people:
                raise Refusal(f"A bot plays {seat_name(seat)}. Give that seat to a person first.", 409)
            if question != self.question(seat):
                raise Refusal("The game has moved on, so that move was not played.", 409)
            decision = self.state.decision(seat)
            try:
                self.state.play(move, seat)
            except IllegalMove as error:
                raise Refusal(str(error), 409) from None
            except (RulesError, SetupError) as error:
                self.fault = Problem(f"A rule failed when {seat_name(seat)} played `{move[:80]}`.", str(error))
                self._notify_pages()
                raise Refusal("A rule failed, so the move was not played. The host can see why.", 409) from None
            if decision and decision.moves[1:]:
                self._before_edit = None
            if not self.halted:
                self.fault = None
            self._notify_pages()

    async def hint(self, seat: int) -> str:
        if self._hinting.locked():
            raise Refusal("The search bot is still thinking.", 429)
        if self.state.decision(seat) is None:
            raise Refusal(f"{seat_name(seat)} has nothing to decide.", 409)
        async with self._hinting:
            return (await self._hint_thinker.choose(self.state, seat, ["search"], self.edition)).text

    async def undo(self) -> None:
        """Goes back to the last time that a person had a choice."""
        async with self._lock:
            state, people = self.state.copy(), self.seating.people
            self._replace(await in_thread(lambda: _before_last_choice(state, people)))

    async def deal(self, players: int, seed: int | None) -> None:
        async with self._lock:
            self._replace(await in_thread(lambda: self.rulebook.game.start(players, seed)))

    async def open_recording(self, text: str) -> None:
        async with self._lock:
            state, game = await in_thread(lambda: open_recording(text)), self.rulebook.game
            if (state.game.bundle, state.game.overrides) == (game.bundle, game.overrides):
                self._replace((await in_thread(lambda: replay_on(game, state)))[0])
                self._post_news("The recording is open.")
            else:
                self._replace(state)
                news = "The recording is open, under its own rules. Saving your file replays it under yours."
                self._post_news(news, lasting=True)

    def seat(self, seat: int, occupant: str) -> None:
        self.seating.seat(seat, occupant)
        self._restart_bots()
        self._notify_pages()

    def _replace(self, state: State) -> None:
        self.state, self._before_edit = state, None
        self.edition += 1
        self.seating.resize(state.players)
        self._restart_bots()
        self._notify_pages()

    def _post_news(self, text: str, lasting: bool = False) -> None:
        self.news = News(self.news.number + 1 if self.news else 0, text, lasting)

    def _restart_bots(self) -> None:
        if self._bots:
            self._bots.cancel()
        self.halted, self.fault = False, None
        self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        clock = asyncio.get_running_loop().time
        while True:
            occupants, decisions = self.seating.occupants, self.state.decisions
            asked = next((one for one in decisions if occupants[one.player] != PERSON), None)
            if asked is None:
                await self._change.wait()
                continue
            # The pause is the same with one move on offer as with many, or it would give the bot's hand away.
            due = clock() + (0 if decisions[1:] else self.pace)
            bots = ["random" if occupant == PERSON else occupant for occupant in occupants]
            try:
                move = await self._bot_thinker.choose(self.state, asked.player, bots, self.edition)
                await asyncio.sleep(due - clock())
                async with self._lock:
                    self.state.play(move.text, move.player)
            except Exception as error:
                title = f"{seat_name(asked.player)}'s bot cannot go on. Mend the rules, undo, or change the seat."
                self.halted, self.fault = True, Problem(title, str(error) or type(error).__name__)
                return
            finally:
                self._notify_pages()

    async def _watch_files(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.rulebook.changed():
                try:
                    await self._reload()
                except Exception as error:
                    title = "The saved rules cannot be used, so the game goes on under the old ones."
                    self.mistake = Problem(title, str(error) or type(error).__name__)
                self._notify_pages()

    async def _reload(self) -> None:
        game = await in_thread(self.rulebook.read)
        async with self._lock:
            before = (self._before_edit or self.state).copy()
            state, stop = await in_thread(lambda: _carried_over(game, before))
            self.rulebook.game, self.mistake = game, None
            self._replace(state)
            if stop is None:
                self._post_news("Rules reloaded. Every move still stands.")
            else:
                self._before_edit = before
                kept = f"{len(state.history)} of {len(before.history)} moves"
                news = f"Rules reloaded, keeping {kept}: {stop}. Undo the edit to get the rest back."
                self._post_news(news, lasting=True)


def _carried_over(game: Game, state: State) -> tuple[State, str | None]:
    try:
        return replay_on(game, state)
    except SaveError as error:
        return game.start(state.players if state.players in game.players else None, state.seed), error.message


def _before_last_choice(state: State, people: list[int]) -> State:
    moves, replay, last = state.history, from_the_start(state), None
    for move in moves:
        decision = replay.decision(move.player)
        if move.player in people and decision and decision.moves[1:]:
            last = replay.copy()
        replay.play(move.text, move.player)
    if last is None:
        raise Refusal("No person has made a choice to take back.", 409)
    return last
