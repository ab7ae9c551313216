"""Lists the outcomes of chance. This is the judge's only way into the engine.

A listed history is a real game with a real seed, found by search, so the engine may replay it whenever it likes. The
seam only overhears its draws. It dictates them just where a state is asked how it could go on.
"""

from contextlib import contextmanager
from functools import cache, lru_cache

import numpy as np

from interpreter import PlayError
from interpreter.backends.python.machine import Machine
from interpreter.chance import GAMMA, MASK, mix, stream

SEEDS = 1 << 17


class TooLarge(Exception):
    pass


class _Rewinding(Exception):
    """A rule has failed, and the state is replaying its history, which dictated draws would not survive."""


@contextmanager
def _drawing(draw):
    """Sends every draw through `draw(machine, limit, the real below)`."""
    below, shuffle = Machine.below, Machine.shuffle

    def slow_shuffle(machine, zone):
        cards = machine.zones[zone]
        for last in range(len(cards) - 1, 0, -1):
            other = machine.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]

    Machine.below, Machine.shuffle = lambda machine, limit: draw(machine, limit, below), slow_shuffle
    try:
        yield
    finally:
        Machine.below, Machine.shuffle = below, shuffle


def overheard(act):
    """What `act` returns, or None if a rule fails, and the draws that it made, each as (limit, outcome)."""
    draws, machines = [], []

    def draw(machine, limit, below):
        outcome = below(machine, limit)
        machines.append(machine)
        if machine is machines[0]:
            draws.append((limit, outcome))
        return outcome

    with _drawing(draw):
        try:
            return act(), tuple(draws)
        except PlayError:
            return None, tuple(draws)


def heard_playing(state, move):
    """The state after a move, or None if a rule fails, and the draws that the move made."""
    after, draws = state.copy(), []
    own = after._machine

    def draw(machine, limit, below):
        outcome = below(machine, limit)
        if machine is own:
            draws.append((limit, outcome))
        return outcome

    with _drawing(draw):
        try:
            after.play(move.text, move.player)
        except PlayError:
            after = None
    return after, tuple(draws)


def alternatives(draws, fixed):
    """The beginnings of all other runs of draws that share the first `fixed` of these."""
    return [
        (*draws[:at], (limit, other))
        for at, (limit, outcome) in enumerate(draws)
        if at >= fixed
        for other in range(limit)
        if other != outcome
    ]


def outcomes(state, move):
    """Every state that a move can lead to, with None for a failed rule. Their views and events must not be read."""
    waiting = [()]
    while waiting:
        wanted, draws, after = waiting.pop(), [], state.copy()

        def draw(machine, limit, _, wanted=wanted, draws=draws, own=after._machine):
            if machine is not own:
                raise _Rewinding
            draws.append(wanted[len(draws)] if len(draws) < len(wanted) else (limit, 0))
            return draws[-1][1]

        with _drawing(draw):
            try:
                after.play(move)
            except (PlayError, _Rewinding):
                after = None
        waiting += alternatives(draws, len(wanted))
        yield after


@cache
def _starts():
    return np.array([stream(seed, 0) for seed in range(SEEDS)], np.uint64)


@lru_cache(maxsize=4_000)
def _seeds(draws):
    if not draws:
        return np.arange(SEEDS, dtype=np.int32)
    seeds, (limit, outcome) = _seeds(draws[:-1]), draws[-1]
    values = mix(_starts()[seeds] + np.uint64(GAMMA * len(draws) & MASK))
    return seeds[(values >> 32) * limit >> 32 == outcome]


def seed_for(draws):
    """A seed whose game begins with these draws."""
    if not len(seeds := _seeds(draws)):
        raise TooLarge
    return int(seeds[0])
