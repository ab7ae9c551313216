"""Drives the kernel's hunter for one number of players: single games, and the search for a shorter failing one."""

from __future__ import annotations

import time
from dataclasses import dataclass

from dsl.diagnostics import Span
from interpreter.engines import run_kernel
from interpreter.kernel.hunter import BROKEN, ENDED, GOING, INVARIANT, MADE, Hunter
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.play.compiled import Compiled

_MOVES_BETWEEN_TIME_CHECKS = {"native": 2_000, "python": 100}
_PROBES = 4  # random tries at ending a game, before its position counts as a dead end
_PROBE_MOVES = 2_000


@dataclass(frozen=True)
class Run:
    """A game that went wrong. Two have the same fault if their `status` and `place` are equal."""

    status: int  # GOING for a game that does not end
    place: Span | None
    seed: int
    picks: list[int]


class OutOfTime(Exception):
    pass


class Driver:
    """Its methods raise OutOfTime once the process has used `deadline` seconds of processor time."""

    def __init__(self, compiled: Compiled, engine: str | None) -> None:
        self.compiled = compiled
        self._invariants = list(compiled.rules.invariants.values())
        per_player = [invariant.uses_me for invariant in self._invariants]
        auras = [compiled.lowering.function(aura) for aura in compiled.rules.auras.values()]
        entries = ["begin", "follow", "play_to"]
        self.runner = run_kernel(
            compiled, lambda board: Hunter(board, compiled.invariants, per_player, auras), entries, engine
        )
        self.hunter = self.runner.kernel
        self.deadline = float("inf")
        self.total_moves = 0  # in all games so far
        self.longest = 0  # moves in the longest game that ended

    @property
    def game_moves(self) -> int:
        """The moves made in the current game."""
        return self.runner.read(self.hunter.facts)[MADE]

    def play(self, seed: int, number: int = 0, limit: int = MOVE_LIMIT) -> int:
        """Plays one random game, and gives its status."""
        return self._play_on(self.runner.call("begin", seed, number), limit)

    def _play_on(self, status: int, limit: int) -> int:
        made, limit = self.game_moves, min(limit, MOVE_LIMIT)
        while status == GOING and made < limit:
            self._check_time()
            status = self.runner.call("play_to", min(limit, made + _MOVES_BETWEEN_TIME_CHECKS[self.runner.engine]))
            made = self.game_moves
        self.total_moves += made + 1
        if status == ENDED:
            self.longest = max(self.longest, made)
        return status

    def _check_time(self) -> None:
        if time.process_time() > self.deadline:
            raise OutOfTime

    def place(self, status: int) -> Span | None:
        """Where in the rules the game just played went wrong."""
        if status == BROKEN:
            return self._invariants[self.runner.read(self.hunter.facts)[INVARIANT]].span
        failure = self.runner.failure()
        return self.compiled.program.faults[failure.fault].span if failure else None

    def last_run(self, status: int, seed: int) -> Run:
        return Run(status, self.place(status), seed, self.runner.read(self.hunter.picks)[: self.game_moves])

    def _replay(self, seed: int, picks: list[int], then_seed: int = 0) -> int:
        self._check_time()
        self.runner.write(self.hunter.picks, picks)
        return int(self.runner.call("follow", seed, len(picks), then_seed))

    def shortened(self, run: Run, effort: int) -> Run:
        """A game with the same fault in as few moves as can be found in about `effort` moves of play."""
        best, start = run, self.total_moves

        def keep(status: int, seed: int) -> bool:
            nonlocal best
            is_shorter = self.game_moves < len(best.picks)
            if better := is_shorter and status == run.status and self.place(status) == run.place:
                best = self.last_run(status, seed)
            return better

        try:
            # A luckier deal helps most, since leaving out a move changes what every later one means.
            for seed in range(run.seed + 1, run.seed + 1_000):
                if not best.picks or self.total_moves > start + effort // 2:
                    break
                keep(self.play(seed % 2**63, 0, len(best.picks) - 1), seed % 2**63)
            size = len(best.picks) // 2
            while size and self.total_moves < start + effort:
                at = 0
                while at < len(best.picks) and self.total_moves < start + effort:
                    status = self._replay(best.seed, best.picks[:at] + best.picks[at + size :], at)
                    if not keep(self._play_on(status, len(best.picks) - 1), best.seed):
                        at += size
                size //= 2
        except OutOfTime:
            pass
        return best

    def dead_end(self, run: Run) -> Run | None:
        """An unfinished game cut at the first position from which no try ends it. None if it was only slow."""
        length = max(_PROBE_MOVES, 5 * self.longest)

        def is_stuck(made: int) -> bool:
            tries = (self._play_on(self._replay(run.seed, run.picks[:made], n), made + length) for n in range(_PROBES))
            return all(status == GOING for status in tries)

        # Positions near the start are the likeliest, and the quickest to try.
        free, stuck = -1, 0
        try:
            while not is_stuck(stuck):
                free, stuck = stuck, 2 * stuck + 1
                if stuck + length > MOVE_LIMIT:
                    return None
        except OutOfTime:
            return run
        try:
            while stuck - free > 1:
                middle = (free + stuck) // 2
                free, stuck = (free, middle) if is_stuck(middle) else (middle, stuck)
        except OutOfTime:
            pass
        return Run(GOING, None, run.seed, run.picks[:stuck])
