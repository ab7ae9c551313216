"""Finds faults in what play never depends on: sentences, prompts, metrics and the bots' estimate."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from dsl.diagnostics import Diagnostic
from interpreter.backends.python.machine import Failed
from interpreter.chance import stream
from interpreter.kernel.random_bot import RandomBot
from interpreter.play.compiled import Compiled
from interpreter.play.witness import Witness


class Listener(Witness):
    """Plays the random game of a seed with everything worked out, and keeps each fault with the moves before it."""

    def __init__(self, compiled: Compiled, seed: int) -> None:
        machine = compiled.before_play.copy()
        machine.random = stream(seed, 0)
        super().__init__(compiled, machine)
        self.bot = RandomBot(self.board)
        self.bot.begin(seed)
        self.moves: list[int] = []
        self.faults: dict[int, tuple[Diagnostic, list[int]]] = {}

    def garbled(self) -> None:
        assert isinstance(self.failure, Failed)
        self._keep(self.failure, "a sentence")

    def _keep(self, failure: Failed, what: str) -> None:
        if failure.fault not in self.faults:
            found = self.compiled.diagnostic(failure)
            found = replace(found, message=f"{what} cannot be worked out: {found.message}")
            self.faults[failure.fault] = found, self.moves[:]

    @contextmanager
    def _trying(self, what: str) -> Iterator[None]:
        try:
            yield
        except Failed as failure:
            self._keep(failure, what)

    def listen(self, limit: int) -> None:
        compiled, machine, rules = self.compiled, self.machine, self.compiled.rules
        self.begin(True)
        try:
            compiled.engine.run(machine, 0, self)
            while (decisions := compiled.decisions.pending(machine)) and len(self.moves) < limit:
                self.drop_move()
                player, prompt = decisions[0].player, compiled.decisions.site(machine).prompt
                if prompt:
                    with self._trying("a prompt"):
                        compiled.engine.call(prompt, machine, player)
                if rules.estimate:
                    with self._trying("the bots' estimate"):
                        compiled.value(rules.estimate, machine, player)
                self.moves.append(self.bot.pick(player))
                compiled.engine.answer(machine, player, self.moves[-1], self)
        except Failed:
            return  # The hunt has reported that already.
        for metric in () if decisions else (*rules.pads.values(), *rules.metrics.values()):
            for player in range(compiled.players) if metric.uses_me else (-1,):
                with self._trying(f"`{metric.name}`"):
                    compiled.value(metric, machine, player)
