"""One game in play."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from dsl.diagnostics import suggest
from interpreter.backends.python.generator import PAUSED
from interpreter.backends.python.machine import Failed, Machine
from interpreter.errors import IllegalMove, SetupError
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.play import sampling, searching
from interpreter.play.compiled import Compiled
from interpreter.play.decisions import Decision, Move
from interpreter.play.events import Event, tell
from interpreter.play.keys import Trail
from interpreter.play.memory import Memory
from interpreter.play.naming import seat_name
from interpreter.play.origins import Origin, as_seed, whole
from interpreter.play.saving import save
from interpreter.play.views import Viewer
from interpreter.play.witness import Witness

if TYPE_CHECKING:
    from interpreter.play.game import Game

# The moves so far, last first: earlier history, the move, and its place among the player's moves. Copies share it.
History = tuple[Any, Move, int] | None
_NO_MEMORIES: Mapping[int, tuple[History, Memory]] = {}
_NO_TRAILS: Mapping[int, tuple[History, Trail]] = {}


@dataclass(frozen=True)
class Result:
    scores: list[int]  # by seat
    winners: list[int]  # seats, from 0
    together: bool = field(default=False, compare=False, repr=False)  # whether all win or lose as one


class State:
    """Made by `Game.start`. Only `view`, `events` and a player's own decision are safe to show to that player."""

    # These two are plain attributes, for reading only, since properties would be a fair part of a move's time.
    decisions: tuple[Decision, ...]  # open now, in seat order: several during a simultaneous choice, none at the end
    over: bool

    __slots__ = (
        "_compiled",
        "_history",
        "_machine",
        "_memories",
        "_origin",
        "_still",
        "_trails",
        "_watched",
        "_witness",
        "decisions",
        "game",
        "over",
    )

    def __init__(self, game: Game, compiled: Compiled, origin: Origin) -> None:
        self.game = game
        self._compiled = compiled
        self._origin = origin
        self._machine: Machine = origin.machine(compiled)
        self._history: History = None
        self._take_stock()
        # Views and events come from a witness, which replays the history only when somebody asks.
        self._witness: Witness | None = None
        self._watched: History = None
        self._memories = _NO_MEMORIES  # likewise, for the seats that have been sampled for; replaced, never changed
        self._trails = _NO_TRAILS  # and for those whose keys have been asked for
        self._still: State | None = None

    def _take_stock(self) -> None:
        self.decisions = self._compiled.decisions.pending(self._machine)
        self.over = self._machine.cells[self._compiled.over_cell] != 0

    @property
    def players(self) -> int:
        return self._compiled.players

    @property
    def seed(self) -> int:
        """Secret: with the moves, it gives away every card."""
        return self._origin.seed

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        if not self.over:
            return None
        layout, cells = self._compiled.layout, self._machine.cells
        scores = [int(score) for score in cells[layout.scores.base : layout.scores.base + self.players]]
        winners = [player for player in range(self.players) if cells[layout.winners.base] >> player & 1]
        return Result(scores, winners, self._compiled.together)

    @property
    def history(self) -> list[Move]:
        """Every move so far. Secret, since it has everyone's."""
        return [move for move, _ in moves_since(self._history, None)]

    def decision(self, player: int) -> Decision | None:
        """The question now open to one seat, if there is one."""
        seat = self._observer(player)
        return next((decision for decision in self.decisions if decision.player == seat), None)

    def play(self, move: Move | str, player: int | None = None) -> None:
        """Plays a move, or its text. Raises IllegalMove, or PlayError if a rule fails; either way nothing changes."""
        before = self.decisions
        for decision in before:
            pick = 0
            for offered in decision.moves:
                if offered is move:
                    break
                pick += 1  # noqa: SIM113 - `enumerate` would be a fair part of a move's time
            else:
                continue
            if player is None or player == decision.player:
                break
        else:
            offered, pick = self._find(move, player)
        compiled, machine, history = self._compiled, self._machine, self._history
        try:
            label = compiled.engine.answers[machine.cells[compiled.site_cell]](machine, offered.player, pick)
            if label != PAUSED:
                compiled.engine.go_on(machine, label)
            if len(before) > 1:
                self.decisions = now = compiled.decisions.after(machine, before, offered.player)
            else:
                self.decisions = now = compiled.decisions.pending(machine)
            if not now:
                self.over = True
            self._history = (history, offered, pick)
        except BaseException as failure:
            self._history, self.decisions, self.over = history, before, False
            self._rebuild()
            if isinstance(failure, Failed):
                raise compiled.error(failure, machine.cells, self.seed) from None
            raise

    def _find(self, move: Move | str, player: int | None) -> tuple[Move, int]:
        if not isinstance(move, Move | str):
            raise IllegalMove(f"a move is a Move or its text, not {move!r}")
        if isinstance(move, Move):
            if player is not None and player != move.player:
                raise IllegalMove(f"that move is {seat_name(move.player)}'s")
            player = move.player
        if not self.decisions:
            raise IllegalMove("the game is over" if self.over else "nobody is being asked")
        asked = [decision for decision in self.decisions if player is None or decision.player == player]
        if not asked:
            waiting = ", ".join(seat_name(decision.player) for decision in self.decisions)
            who = seat_name(player) if isinstance(player, int) and 0 <= player < self.players else f"player {player!r}"
            raise IllegalMove(f"{who} is not being asked; the game is waiting for {waiting}")
        text, find = str(move), self._compiled.decisions.find
        found = [(decision.moves[pick], pick) for decision in asked for pick in find(self._machine, decision, text)]
        if len(found) == 1:
            return found[0]
        if asked[1:]:
            raise IllegalMove(f"several players are being asked, so say who plays `{text[:80]}`")
        if found:
            raise IllegalMove(f"`{text}` could mean " + " or ".join(f"`{option}`" for option, _ in found[:6]))
        help = suggest(text, [option.text for option in asked[0].moves])
        raise IllegalMove(f"{seat_name(asked[0].player)} cannot play `{text[:80]}` now" + (f"; {help}" if help else ""))

    def _rebuild(self) -> None:
        machine = self._origin.machine(self._compiled)
        for move, pick in moves_since(self._history, None):
            self._compiled.engine.answer(machine, move.player, pick)
        self._machine = machine

    def _advance(self, history: History) -> None:
        """Plays on to a later point of another state's history, which must pass through this one's."""
        for move, pick in moves_since(history, self._history):
            self._compiled.engine.answer(self._machine, move.player, pick)
        self._history = history
        self._take_stock()

    def undo(self) -> Move:
        """Takes back the last move, and gives it."""
        if self._history is None:
            raise IllegalMove("there is no move to take back")
        if self._watched is self._history:
            self._witness = self._watched = None
        self._memories = {seat: kept for seat, kept in self._memories.items() if kept[0] is not self._history}
        self._trails = {seat: kept for seat, kept in self._trails.items() if kept[0] is not self._history}
        self._still = None
        self._history, move, _ = self._history
        self._rebuild()
        self._take_stock()
        return move

    def copy(self) -> State:
        """An exact copy, which goes its own way."""
        other = State.__new__(State)
        other.game = self.game
        other._compiled = self._compiled
        other._origin = self._origin
        other._machine = self._machine.copy()
        other._history = self._history
        other.decisions = self.decisions
        other.over = self.over
        other._memories = self._memories
        other._trails = self._trails
        other._still = None
        other._watched = self._watched
        other._witness = witness = self._witness
        if witness is not None:
            witness.shared = True
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def _watch(self) -> Witness:
        """The witness, brought up to date."""
        witness = self._witness or self._origin.witness(self._compiled)
        missed = moves_since(self._history, self._watched)
        if missed and witness.shared:
            witness = witness.copy()
        self._witness = self._watched = None  # in case the replay is interrupted
        for move, pick in missed:
            witness.play(move.player, pick)
        self._witness, self._watched = witness, self._history
        return witness

    def _remember(self, seat: int, eager: bool = False) -> Memory:
        """What a seat has perceived, brought up to date. `eager` is for a caller that compiles the game anyway."""
        history, memory = self._memories.get(seat, (None, None))
        if memory is None or history is not self._history:
            moves = [(move.player, pick) for move, pick in moves_since(self._history, history)]
            memory = sampling.remember(self._compiled, self._origin, seat, memory, moves, eager)
            self._memories = {**self._memories, seat: (self._history, memory)}
        return memory

    def _observer(self, player: int | None) -> int:
        if player is None:
            return self.players
        if (seat := whole(player)) is None or not 0 <= seat < self.players:
            raise ValueError(f"there is no seat {player!r}: seats run from 0 to {self.players - 1}")
        return seat

    def view(self, player: int | None) -> dict[str, Any]:
        """What a seat knows, as JSON-ready data. None gives a spectator's view."""
        viewer = Viewer(self._compiled, self._watch(), self._observer(player))
        world, result = viewer.known_world(), self.result
        own = next((decision for decision in self.decisions if decision.player == player), None)
        return {
            "game": self.game.name,
            "players": self.players,
            "seat": None if player is None else viewer.observer,
            "zones": viewer.zones(),
            "variables": viewer.variables(),
            "definitions": viewer.definitions(world),
            "pads": viewer.pads(world),
            "waiting": [decision.player for decision in self.decisions],
            "decision": own and viewer.decision(own),
            **viewer.picked(),
            "result": result and {"scores": result.scores, "winners": result.winners},
        }

    def events(self, player: int | None, since: int = 0) -> list[Event]:
        """What a seat saw happen, from its event number `since` on. None gives what a spectator saw."""
        observer, witness = self._observer(player), self._watch()
        past, since = self._origin.past(observer), max(0, since)
        return copy.deepcopy(past[since:]) + tell(
            self._compiled, witness.log, witness.counts[observer], observer, since, len(past)
        )

    def sample(self, player: int, seed: int) -> State:
        """A random world that the player cannot tell from this one. Its history starts afresh."""
        seat, seed = self._observer(player), as_seed(seed)
        self._remember(seat)
        snapshot = sampling.Sample(self._kept_still(), seat, seed)
        world = State(self.game, self._compiled, snapshot)
        if snapshot.is_relaxed and (own := self.decision(player)):  # Its prompt may rest on a guess.
            world.decisions = tuple(replace(d, prompt=own.prompt) if d.player == seat else d for d in world.decisions)
        return world

    def _kept_still(self) -> State:
        """A copy that nobody plays on. The samples of one moment share it, and so what they ask of it later."""
        still = self._still
        if still is None or still._history is not self._history:
            self._trails = {**still._trails, **self._trails} if still else self._trails
            self._watch()
            self._still = still = self.copy()
        still._memories = self._memories
        return still

    def playouts(
        self, count: int, seed: int, *, sample_for: int | None = None, max_moves: int = MOVE_LIMIT
    ) -> searching.Outlook:
        """Plays on at random so many times. Secret, unless each starts from a fresh sample for the seat `sample_for`.

        Raises PlayError if a rule fails, and SampleError as `sample` does.
        """
        count, seed, max_moves = at_least_one("count", count), as_seed(seed), at_least_one("max_moves", max_moves)
        if sample_for is None:
            return searching.play_out(self._compiled, self._machine, count, seed, max_moves)
        memory = self._remember(seat := self._observer(sample_for), eager=True)
        with searching.searcher_for(self._compiled, self._origin.from_position) as searcher:
            return searcher.play_out(memory, seat, count, seed, max_moves)

    def estimate(self, player: int) -> int:
        """How well a seat stands by the game's `estimate`, higher being better. Secret: it reads the full state."""
        if (seat := self._observer(player)) == self.players:
            raise ValueError("a spectator has no estimate")
        try:
            return int(self._compiled.engine.call(self._compiled.lowering.estimate(), self._machine, seat))
        except Failed as failure:
            raise self._compiled.error(failure, None, self.seed) from None

    def key(self, player: int | None) -> bytes:
        """Equal for two states of one game exactly when the seat has had the same views and events in both."""
        return self._trail(self._observer(player)).key

    def _trail(self, observer: int) -> Trail:
        history, trail = self._trails.get(observer, (None, None))
        if trail is None or history is not self._history:
            trail = trail or Trail.first(self._compiled, self._origin, observer)
            trail = trail.after(self._compiled, self._origin, moves_since(self._history, history))
            self._trails = {**self._trails, observer: (self._history, trail)}
        return trail

    def to_json(self) -> str:
        """A save, with the rules inside it, for `Game.restore` or `restore`. Secret: it gives away every card."""
        return save(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickled_state, (self.game, save(self, rules="{}"))  # The game's own pickle has the rules.

    def evaluate(self, expression: str) -> Any:
        """Any expression's value on the full state, as JSON-ready data. Secret. Raises RulesError."""
        definition = self.game.question(expression, self.players)
        try:
            return self._compiled.naming.plain(definition.body.type, self._compiled.value(definition, self._machine))
        except Failed as failure:
            raise self._compiled.error(failure, None, self.seed) from None

    def __repr__(self) -> str:
        waiting = ", ".join(seat_name(decision.player) for decision in self.decisions)
        stage = "over" if self.over else f"waiting for {waiting}" if waiting else "not begun"
        return f"<State of {self.game.name}, {self.players} players, {len(self.history)} moves, {stage}>"


def at_least_one(name: str, value: object) -> int:
    if (number := whole(value)) is None or not 1 <= number < 2**31:
        raise SetupError(f"`{name}` is a whole number from 1 to {2**31 - 1:,}, not {value!r:.40}")
    return number


def unpickled_state(game: Game, text: str) -> State:
    """Pickles name this function, so it must stay here."""
    return game.restore_own(text)


def moves_since(history: History, earlier: History) -> list[tuple[Move, int]]:
    moves = []
    while history is not None and history is not earlier:
        history, move, pick = history
        moves.append((move, pick))
    return moves[::-1]
