"""Proximal policy optimisation of the network that scores moves, with a second one that judges positions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from interpreter.kernel.trained.network import HIDDEN
from interpreter.kernel.trained.player import Player
from interpreter.learning.arena import Array, Played
from interpreter.learning.layers import Adam, Inputs, spans
from interpreter.learning.policy import JUDGING, Policy, Table, packed

_CLIP, _LAMBDA, _EPOCHS = 0.2, 0.9, 2
_DECISIONS_IN_STEP, _MOVES_IN_STEP = 384, 8192
# A position has many features that move together, so their weights take smaller steps.
_POLICY_PACE, _JUDGE_PACE, _DIRECT_PACE = 0.5, 0.3, 0.05
# A pull towards even chances. Unlike entropy's, it does not fade for a move that has been given up too soon.
_SECOND_CHANCE = 0.003
_POLICY_DECAY, _JUDGE_DECAY, _MOVE_DECAY = 1.0, 0.2, 0.15  # Most features matter little, and would otherwise fit luck.
_WARM_UP = 20  # steps, while Adam learns the size of the gradients
_MOST_KEPT = 1 << 25  # numbers in the dense matrices that are kept from one epoch to the next


class _Part(NamedTuple):
    """The decisions of one step."""

    decisions: Array
    moves: Array
    positions: Array
    dense: Array


class Learner:
    def __init__(self, player: Player, seed: int, start: Policy | None) -> None:
        self.names = {
            "position": list(player.position.names.numbers),
            "move": list(player.candidates.names.numbers),
            "action": player.candidates.actions,
        }
        self.random, self.steps, self._is_new = np.random.default_rng(seed), 0, start is None
        # A position feeds the policy's units, the judge's, and last the judge's value directly.
        self.position = Inputs(
            len(self.names["position"]), HIDDEN + JUDGING + 1, (player.position.first_hindsight, HIDDEN)
        )
        self.move = Inputs(len(self.names["move"]), HIDDEN)
        self.bias, self.reading = Adam(HIDDEN + JUDGING + 1), Adam(HIDDEN)
        self.own_reading, self.judge_reading = Adam(len(self.names["action"]), HIDDEN), Adam(JUDGING)
        self._pace = np.array([_POLICY_PACE] * HIDDEN + [_JUDGE_PACE] * JUDGING + [_DIRECT_PACE], np.float32)
        self._decay = np.array([_POLICY_DECAY] * HIDDEN + [_JUDGE_DECAY] * JUDGING + [0.0], np.float32)
        layers = self.position.all, self.move.all, self.bias, self.reading, self.own_reading, self.judge_reading
        self._sums, self._summed = [(each, np.zeros_like(each.values)) for each in layers], 0
        if start:
            self._resume(start)

    def _resume(self, start: Policy) -> None:
        def rows(table: str, names: list[str]) -> Array:
            return np.reshape(start.rows(table, names), (len(names), -1))

        positions = self.names["position"]
        self.position.all.values[:] = np.hstack([rows("position", positions), rows("judge", positions)])
        self.move.all.values[:] = rows("move", self.names["move"])
        self.own_reading.values[:] = rows("action", self.names["action"])
        self.bias.values[:] = start.rows("units", ["bias"]) + start.rows("judge_units", ["bias"])
        self.reading.values[:] = start.rows("units", ["reading"])
        self.judge_reading.values[:] = start.rows("judge_units", ["reading"])[:-1]

    def tables(self) -> dict[str, Table]:
        def table(names: Iterable[str], rows: Iterable[Array]) -> Table:
            return {name: packed(row.tolist()) for name, row in zip(names, rows, strict=True) if row.any()}

        positions, bias, units = self.position.all.values, self.bias.values, ("bias", "reading")
        return {
            "position": table(self.names["position"], positions[:, :HIDDEN]),
            "move": table(self.names["move"], self.move.all.values),
            "action": table(self.names["action"], self.own_reading.values),
            "units": table(units, [bias[:HIDDEN], self.reading.values]),
            "judge": table(self.names["position"], positions[:, HIDDEN:]),
            "judge_units": table(units, [bias[HIDDEN:], np.append(self.judge_reading.values, 0)]),
        }

    def weights(self) -> Array:
        """As `Network` holds them."""
        rows = [self.position.all.values[:, :HIDDEN], self.move.all.values, self.bias.values[None, :HIDDEN]]
        return np.concatenate([*rows, self.own_reading.values + self.reading.values]).ravel()

    def learn(self, played: Played, rewards: Array, rate: float, curiosity: float, cost: float) -> None:
        """`rewards` are by game and seat, each decision has a `cost`, and `curiosity` weighs entropy."""
        decisions, moves = len(played.count), len(played.actions)
        if decisions < 2:
            return
        self.position.open(played.positions, played.features, played.values, self._some(decisions, 512))
        self.move.open(played.moves, played.features, played.values, self._some(moves, 2048))
        if self._is_new:
            self._start_at_random()
            # A judge that expects too little would make every move that ends the game look good.
            self.bias.values[-1] += rewards[played.game, played.seat].mean()
        first = np.cumsum(played.count) - played.count
        steps = max(-(-decisions // _DECISIONS_IN_STEP), -(-moves // _MOVES_IN_STEP))
        shares = np.array_split(self.random.permutation(decisions), min(steps, decisions))

        def positions(own: Array) -> Array:
            return self.position.dense(played.positions, played.features, played.values, own)

        def part(own: Array) -> _Part:
            offered = spans(first[own], played.count[own])
            dense = self.move.dense(played.moves, played.features, played.values, offered)
            return _Part(own, offered, positions(own), dense)

        size = moves * len(self.move.used) + decisions * len(self.position.used)
        kept = [part(own) for own in shares] if size < _MOST_KEPT else None
        worth = np.empty(decisions, np.float32)
        for number, own in enumerate(shares):
            dense = kept[number].positions if kept else positions(own)
            worth[own] = self._judge(dense @ self.position.own.values[:, HIDDEN:] + self.bias.values[HIDDEN:])
        gains = advantages(played, worth, rewards, cost)
        targets, gains = worth + gains, (gains - gains.mean()) / (gains.std() + 1e-6)
        before = _log_softmax(played.scores, first, played.count)[first + played.chosen]
        for _ in range(_EPOCHS):
            for each in kept or map(part, shares):
                self.steps += 1
                own, warmth = each.decisions, min(1.0, self.steps / _WARM_UP)
                self._step(played, each, before[own], gains[own], targets[own], rate * warmth, curiosity)
        self.position.close()
        self.move.close()

    def remember(self) -> None:
        self._summed += 1
        for layer, total in self._sums:
            total += layer.values

    def settle(self) -> None:
        """Takes the mean of the weights that were remembered: the middle of any circle that they went round."""
        for layer, total in self._sums if self._summed else ():
            layer.values[:] = total / self._summed

    def _some(self, count: int, most: int) -> Array:
        return self.random.integers(count, size=most) if count > most else np.arange(count)

    def _start_at_random(self) -> None:
        def noise(size: float, *shape: int) -> Array:
            return (size * self.random.standard_normal(shape)).astype(np.float32)

        shape = self.position.own.values.shape
        weights = noise(0.7 / np.sqrt(shape[0]), *shape)
        weights[:, -1] = 0
        weights[:, :HIDDEN] *= 0.5
        self.bias.values += self.position.add(weights)
        self.bias.values[:HIDDEN] += self.move.add(noise(len(self.move.used) ** -0.5, len(self.move.used), HIDDEN))
        self.reading.values[:], self.judge_reading.values[:] = noise(0.03, HIDDEN), noise(0.03, JUDGING)
        self._is_new = False

    def _judge(self, levels: Array) -> Array:
        return np.asarray(np.maximum(levels[:, :-1], 0) @ self.judge_reading.values + levels[:, -1])

    def _step(
        self, played: Played, part: _Part, before: Array, gains: Array, targets: Array, rate: float, curiosity: float
    ) -> None:
        count, actions, size = played.count[part.decisions], played.actions[part.moves], len(part.decisions)
        first = np.cumsum(count) - count
        chosen = first + played.chosen[part.decisions]
        levels = part.positions @ self.position.own.values + self.bias.values
        units = part.dense @ self.move.own.values
        units += np.repeat(levels[:, :HIDDEN], count, axis=0)
        np.maximum(units, 0, out=units)
        readings = (self.own_reading.values + self.reading.values).take(actions, axis=0)
        logs = _log_softmax(np.einsum("mh,mh->m", units, readings), first, count)
        chances = np.exp(logs)

        ratio = np.exp(np.minimum(logs[chosen] - before, 2.0))
        pull = np.where(np.where(gains > 0, ratio < 1 + _CLIP, ratio > 1 - _CLIP), gains * ratio, 0)
        entropy = -np.add.reduceat(chances * logs, first)
        of_scores = chances * (np.repeat(pull + curiosity * entropy, count) + curiosity * logs)
        of_scores += _SECOND_CHANCE * (chances - np.repeat(1 / count, count).astype(np.float32))
        of_scores[chosen] -= pull
        of_scores /= size
        by_action = np.zeros((len(self.own_reading.values), len(actions)), np.float32)
        by_action[actions, np.arange(len(actions))] = of_scores
        of_readings = by_action @ units
        readings *= of_scores[:, None]
        readings *= units > 0

        judged = levels[:, HIDDEN:]
        of_worth = (self._judge(judged) - targets) / size
        of_levels = np.empty_like(levels)
        of_levels[:, :HIDDEN] = np.add.reduceat(readings, first)
        of_levels[:, HIDDEN:-1] = of_worth[:, None] * self.judge_reading.values * (judged[:, :-1] > 0)
        of_levels[:, -1] = of_worth
        total = of_levels.sum(axis=0)

        self.judge_reading.step(of_worth @ np.maximum(judged[:, :-1], 0), rate * 0.5)
        self.reading.step(of_readings.sum(axis=0), rate)
        self.own_reading.step(of_readings, rate)
        self.bias.values[:HIDDEN] += self.move.step(part.dense, readings, total[:HIDDEN], rate, _MOVE_DECAY)
        self.bias.values += self.position.step(part.positions, of_levels, total, rate * self._pace, self._decay)
        self.bias.step(total, rate)


def _log_softmax(scores: Array, first: Array, count: Array) -> Array:
    scores = np.maximum(scores - np.repeat(np.maximum.reduceat(scores, first), count), -30)
    return np.asarray(scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), first)), count))


def advantages(played: Played, worth: Array, rewards: Array, cost: float) -> Array:
    """How much better each decision turned out than its position was judged, by the seat's later positions."""
    order = np.lexsort((played.seat, played.game))
    game, seat, judged = played.game[order], played.seat[order], worth[order]
    is_last = np.append((game[1:] != game[:-1]) | (seat[1:] != seat[:-1]), True)
    gains = np.where(is_last, rewards[game, seat], np.roll(judged, -1)) - judged - cost
    carried, reach = _LAMBDA * ~is_last, 1
    while carried.max() > 1e-4:  # Each pass doubles how far ahead the sums reach.
        gains = gains + carried * np.roll(gains, -reach)
        carried, reach = carried * np.roll(carried, -reach), 2 * reach
    found = np.empty_like(worth)
    found[order] = gains
    return found
