"""What a programmer who embeds a game gets, beside peers, on one core: `python -m benchmarks.embedding [PART ...]`.

The parts are `batches`, `environments`, `search`, `bots` and `memory`. Pgx is measured if it is installed
(`pip install pgx`), and PettingZoo's own Leduc if that is (`pip install 'pettingzoo[classic]'`).
"""

from __future__ import annotations

import itertools
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import psutil
import pyspiel
from open_spiel.python import rl_environment

from benchmarks.engines import Work, mid_game, ours, rates
from interpreter import State, load
from interpreter.batch import Batch
from interpreter.bots import Seats, choose
from interpreter.pettingzoo import env

SIZE = 1024


def show(work: str, own: float, peer: float) -> None:
    print(f"{work:<74}{own:>12,.0f}{peer:>12,.0f}{own / peer:>9.2f}", flush=True)


def batch_steps(name: str, size: int = SIZE, **settings: Any) -> Work:
    batch, luck = Batch(name, size, seed=1, **settings), np.random.default_rng(1)

    def work() -> float:
        weights = luck.random(batch.action_mask.shape, np.float32)
        weights += batch.action_mask
        batch.step(weights.argmax(axis=1))
        return size

    return work


def rl_environment_steps(name: str) -> Work:
    table = rl_environment.Environment(name)
    last = [table.reset()]

    def work() -> float:
        step = last[0]
        for _ in range(50):
            seen = step.observations
            step = table.step([random.choice(seen["legal_actions"][seen["current_player"]])])
            step = table.reset() if step.last() else step
        last[0] = step
        return 50

    return work


def pgx_steps(size: int) -> Work | None:
    """Choosing, stepping and dealing again are compiled into one function."""
    try:
        import jax
        import pgx
        from pgx.experimental import auto_reset
    except ImportError:
        return None
    game = pgx.make("leduc_holdem")
    step = jax.vmap(auto_reset(game.step, game.init))

    @jax.jit
    def advance(states: Any, key: Any) -> Any:
        key, choosing, dealing = jax.random.split(key, 3)
        actions = (jax.random.uniform(choosing, states.legal_action_mask.shape) + states.legal_action_mask).argmax(
            axis=1
        )
        return step(states, actions, jax.random.split(dealing, size)), key

    key = jax.random.PRNGKey(1)
    held = [advance(jax.vmap(game.init)(jax.random.split(key, size)), key)]

    def work() -> float:
        held[0] = advance(*held[0])
        held[0][0].observation.block_until_ready()
        return size

    return work


def batches() -> None:
    for name, theirs in (("leduc", "leduc_poker"), ("hearts", "hearts")):
        show(
            f"{name} steps, {SIZE:,} at once, against rl_environment",
            *rates(batch_steps(name), rl_environment_steps(theirs)),
        )
    for size in (SIZE, 8 * SIZE):
        if peer := pgx_steps(size):
            show(f"leduc steps, {size:,} at once, against Pgx", *rates(batch_steps("leduc", size), peer))
    for bot in ("random", "greedy"):
        among = batch_steps("hearts", bots=[None, bot, bot, bot])
        show(
            f"hearts steps of one seat among `{bot}` bots, against rl_environment",
            *rates(among, rl_environment_steps("hearts")),
        )


def aec_steps(table: Any) -> Work:
    table.reset(seed=1)

    def work() -> float:
        for _ in range(50):
            seen, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.reset()
                seen = table.last()[0]
            table.step(random.choice(np.flatnonzero(seen["action_mask"])))
        return 50

    return work


def environments() -> None:
    own = aec_steps(env("leduc"))
    show("leduc steps, PettingZoo, against rl_environment", *rates(own, rl_environment_steps("leduc_poker")))
    try:
        from pettingzoo.classic import leduc_holdem_v4
    except ImportError:
        return
    show("leduc steps, PettingZoo, against PettingZoo's own", *rates(own, aec_steps(leduc_holdem_v4.env())))


def repeated(call: Callable[[int], object], worth: int = 1) -> Work:
    seeds = itertools.count()

    def work() -> float:
        call(next(seeds))
        return worth

    return work


def with_a_key(state: State, seed: int) -> None:
    (later := state.copy()).play(state.decisions[0].moves[0])
    later.key(0)


def search() -> None:
    for name, players in (("leduc", 2), ("hearts", 4), ("seasalt", 4)):
        state = load(name).start(players, seed=1)
        bare = ours(name, players, "native")
        works = [
            repeated(lambda seed, seat=seat, state=state: state.playouts(500, seed, sample_for=seat), 500)
            for seat in (None, 0)
        ]
        plain, sampled, peer = rates(*works, bare)
        show(f"{name} playouts from the deal, 500 a call, against bare native games", plain, peer)
        show(f"{name} playouts from samples, likewise", sampled, peer)
    state, theirs = load("leduc").start(seed=1), pyspiel.load_game("leduc_poker").new_initial_state().child(0).child(1)
    luck = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    own, peer = rates(
        repeated(lambda seed: state.sample(0, seed)), repeated(lambda _: theirs.resample_from_infostate(0, luck))
    )
    show("leduc samples, against resample_from_infostate", own, peer)
    own, peer = rates(
        repeated(lambda seed: with_a_key(state, seed)), repeated(lambda _: theirs.child(1).information_state_string(0))
    )
    show("leduc copy, move and key, against child and information_state_string", own, peer)


def bots() -> None:
    """Each state is newly restored, which is not counted."""
    for name, moves in (("hearts", 30), ("amul", 60), ("seasalt", 200)):
        state = mid_game(name, moves)
        while not state.decisions[0].moves[1:]:
            state.play(state.decisions[0].moves[0])
        game, save, seat = state.game, state.to_json(), state.decisions[0].player

        def rate(ask: Callable[[State], object], states: list[State]) -> float:
            ask(states.pop())
            start = time.process_time()
            for each in states:
                ask(each)
            return len(states) / (time.process_time() - start)

        own = rate(lambda state, seat=seat: choose(state, seat), [game.restore(save) for _ in range(100)])
        anew = rate(
            lambda state, seat=seat: Seats(state.game, 4, "greedy", 0).choose(state, seat),
            [game.restore(save) for _ in range(6)],
        )
        show(f"{name} `greedy` moves after {moves}, by `choose`, against new `Seats` for each", own, anew)


def _megabytes(name: str, size: int) -> float:
    work = batch_steps(name, size)
    for _ in range(60):
        work()
    return psutil.Process().memory_info().rss / 1e6


def memory() -> None:
    for name in ("leduc", "hearts"):
        sizes = (1, 8_192, 16_384, 32_768)
        code = f"from benchmarks.embedding import _megabytes; print(_megabytes({name!r}, %d))"
        least, *more = (float(subprocess.check_output([sys.executable, "-c", code % size])) for size in sizes)
        each = (f"{(used - least) / size * 1000:.1f} at {size:,}" for used, size in zip(more, sizes[1:], strict=True))
        print(f"{name}: {least:.0f} MB for one game, and kB for each more: {', '.join(each)}", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (batches, environments, search, bots, memory)}
    if unknown := set(sys.argv[1:]) - set(parts):
        raise SystemExit(f"there is no part `{unknown.pop()}`; the parts are {', '.join(parts)}")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    random.seed(1)
    print(f"{'a second':<74}{'rules-run':>12}{'peer':>12}{'ratio':>9}")
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
