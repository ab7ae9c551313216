"""Random Dominion beside pyminion, on one core, in one run: `python -m benchmarks.dominion`.

Both play the kingdom for a first game, with two players who take each move on offer equally often. pyminion's logging
is off. Our rules also ask where there is no choice, so those decisions are left out of our count.
"""

from __future__ import annotations

import logging
import random
from contextlib import suppress
from typing import Any

from pyminion.expansions import base
from pyminion.game import Game
from pyminion.player import Player

from benchmarks.engines import Work, ours, rates
from interpreter import load

SAMPLE_GAMES = 200


class NothingToPick(Exception):
    """pyminion cannot go on from here, so the game counts as far as it went."""


class RandomDecider:
    def __init__(self) -> None:
        self.decisions = 0

    def _pick(self, cards: list[Any], may_stop: bool) -> Any:
        options = [*dict.fromkeys(cards), *[None] * may_stop]
        if not options:
            raise NothingToPick
        self.decisions += len(options) > 1
        return random.choice(options)

    def _several(self, cards: list[Any], least: int, most: int) -> list[Any]:
        left, picks = list(cards), list[Any]()
        while len(picks) != most and (card := self._pick(left, len(picks) >= least)):
            picks.append(card)
            left.remove(card)
        return picks

    def action_phase_decision(self, valid_cards: list[Any], *_: Any, **__: Any) -> Any:
        return self._pick(valid_cards, True)

    buy_phase_decision = action_phase_decision

    def treasure_phase_decision(self, cards: list[Any], *_: Any) -> list[Any]:
        return list(cards)

    def discard_decision(
        self, valid_cards: list[Any], min_num_discard: int = 0, max_num_discard: int = -1, **_: Any
    ) -> list[Any]:
        return self._several(valid_cards, min_num_discard, max_num_discard)

    def trash_decision(self, valid_cards: list[Any], min_num_trash: int, max_num_trash: int, **_: Any) -> list[Any]:
        return self._several(valid_cards, min_num_trash, max_num_trash)

    def gain_decision(self, valid_cards: list[Any], **_: Any) -> list[Any]:
        return self._several(valid_cards, 1, 1)

    def binary_decision(self, **_: Any) -> bool:
        return bool(self._pick([True], True))


def theirs(kingdom: list[str], *, turns: bool) -> Work:
    cards = [getattr(base, kind) for kind in kingdom]

    def work() -> float:
        decider = RandomDecider()
        players = [Player(decider, player_id=name) for name in ("p1", "p2")]
        with suppress(NothingToPick):
            Game(players, [base.base_set], cards, log_stdout=False).play()
        return float(sum(player.turns for player in players) if turns else decider.decisions)

    return work


def real_decisions_and_turns() -> tuple[float, float]:
    """How many of each there are for one of our decisions."""
    game, real, turns, moves = load("dominion"), 0, 0, 0
    for seed in range(SAMPLE_GAMES):
        state = game.start(2, seed)
        while not state.over:
            real += len(state.decisions[0].moves) > 1
            state.play(random.choice(state.decisions[0].moves))
        turns, moves = turns + state.evaluate("sum(players.turns_taken)"), moves + len(state.history)
    return real / moves, turns / moves


def main() -> None:
    logging.disable()
    random.seed(1)
    kingdom, shares = load("dominion").options()["kingdom"], real_decisions_and_turns()
    engines = [ours("dominion", 2, engine, decisions=True) for engine in ("native", "python")]
    native, python, *peers = rates(*engines, theirs(kingdom, turns=False), theirs(kingdom, turns=True))
    print(f"{'a second':<26}{'native':>12}{'Python':>12}{'pyminion':>12}{'ratio':>8}")
    for name, share, peer in zip(("decisions with a choice", "turns"), shares, peers, strict=True):
        print(f"{name:<26}{native * share:>12,.0f}{python * share:>12,.0f}{peer:>12,.0f}{native * share / peer:>8.1f}")


if __name__ == "__main__":
    main()
