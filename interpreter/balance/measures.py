"""What is measured. Every figure is a ratio of two sums over games, so one method gives every interval."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from dsl.model import types as t
from interpreter.balance.landmarks import Landmarks
from interpreter.balance.plan import Arm
from interpreter.kernel import trials as field
from interpreter.kernel.sides import score_direction
from interpreter.play.sentences import spoken

Numbers = NDArray[np.int64]
OTHERWISE = "otherwise"


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    # A share lies between 0 and 1. A portion is shown as a percentage too, but may lie outside.
    kind: Literal["mean", "share", "portion"] = "mean"
    scale: int = 1  # what the numerators have been multiplied by, to make them whole
    compared: bool = True


Column = tuple[Measure, Numbers, Numbers]  # with each game's numerator and denominator


class Records:
    """The records of some games of one arm. Arrays have the games along their last axis."""

    def __init__(self, arm: Arm, landmarks: Landmarks, first: int, fields: Numbers) -> None:
        self.arm, self.landmarks, self.fields = arm, landmarks, fields
        rules, players, games = arm.game.rules, arm.players, fields.shape[1]
        self.numbers = np.arange(first, first + games)
        self.finished: Numbers = fields[field.FINISHED]
        self.scores = fields[field.SCORES : field.SCORES + players]
        first_value = field.SCORES + players + len(landmarks.round_endings)
        self.round_endings = fields[field.SCORES + players : first_value]
        values = iter(fields[first_value:].reshape((len(fields) - first_value) // players, players, games))
        self.pads = {name: {row: next(values) for row in pad.rows or ()} for name, pad in rules.pads.items()}
        self.metrics = {name: next(values) for name in rules.metrics}
        self.teams: Numbers | None = next(values) if rules.winner.team else None
        self.together = landmarks.together
        self.won: Numbers = fields[field.WINNERS] >> np.arange(players)[:, None] & 1
        self.winners: Numbers = self.won.sum(axis=0)
        self.whole = math.lcm(*range(1, players + 1))
        self.shares: Numbers = self.won * (self.whole // (1 if self.together else np.maximum(self.winners, 1)))

    def sides(self) -> frozenset[tuple[int, ...]]:
        """Up to two ways in which the seats were teamed up, each as the first seat of every seat's team."""
        if self.teams is None or self.together:
            return frozenset()
        teams = self.teams[:, self.finished != 0]
        firsts = (teams[:, None] == teams[None]).argmax(axis=1)
        return frozenset(map(tuple, np.unique(firsts, axis=1).T[:2].tolist()))

    def columns(self) -> list[Column]:
        return [*self._wins(), *self._teams(), *self._length(), *self._scores(), *self._endings(), *self._metrics()]

    def _wins(self) -> Iterator[Column]:
        arm, finished, games = self.arm, self.finished, np.arange(len(self.numbers))
        for seat in range(arm.players):
            name = f"p{seat + 1}"
            measure = Measure(f"seat.{name}", f"Win share of {name}", "share", self.whole, self._is_by_seat)
            yield measure, self.shares[seat], finished
        starter = self.fields[field.STARTER]
        started = finished * (starter >= 0)
        # Each game's seats twice round, so that no place needs a remainder.
        twice, first = np.tile(self.shares * started, (2, 1)).ravel(), np.maximum(starter, 0) * len(games) + games
        for place in range(0 if self.together else arm.players):
            measure = Measure(f"order.{place + 1}", f"Win share going {ordinal(place + 1)}", "share", self.whole)
            yield measure, twice.take(first + place * len(games)), started
        for name in dict.fromkeys(bot.name for bot in arm.bots) if arm.mixed else ():
            places = [place for place, bot in enumerate(arm.bots) if bot.name == name]
            seats = (np.array(places)[:, None] + self.numbers * arm.rotate) % arm.players
            measure = Measure(f"bot.{name}", f"Win share of each {name} bot", "share", self.whole)
            yield measure, self.shares[seats, games].sum(axis=0), finished * len(places)
            measure = Measure(f"bot_score.{name}", f"Score of each {name} bot")
            yield measure, self.scores[seats, games].sum(axis=0), finished * len(places)
            others = (self.scores.sum(axis=0) - (own := self.scores[seats, games].sum(axis=0))) * len(places)
            rest = arm.players - len(places)
            lead = (own * rest - others) * score_direction(arm.game.rules)
            measure = Measure(f"bot_lead.{name}", f"Lead of each {name} bot", compared=False)
            yield measure, lead, finished * len(places) * rest
        is_shared = np.zeros_like(finished) if self.together else self.winners > 1
        if self.teams is not None and not self.together:
            winning = self.teams[self.won.argmax(axis=0), games]
            is_shared = (self.won * (self.teams != winning)).any(axis=0)
        yield Measure("ties", "Shared wins", "share", compared=not self.together), finished * is_shared, finished
        measure = Measure("no_winner", "Nobody wins", "share", compared=not self.together)
        yield measure, finished * (self.winners == 0), finished
        if self.together:
            yield Measure("won", "Games won", "share"), finished * (self.winners > 0), finished
        yield Measure("unfinished", "Unfinished games", "share"), 1 - finished, np.ones_like(finished)

    @property
    def _is_by_seat(self) -> bool:
        return self.teams is None and not self.together

    def _teams(self) -> Iterator[Column]:
        """By the name of a team where the rules give one, and otherwise by a seat that is in it."""
        rule = self.arm.game.rules.winner.team
        if self.teams is None or rule is None or self.together:
            return
        for number, name in enumerate(rule.type.values.values if rule.type.values else ()):
            members = self.teams == number
            measure = Measure(f"team.{name}", f"Win share of team {name}", "share", self.whole)
            yield measure, (self.shares * members).sum(axis=0), self.finished * members.any(axis=0)
        for seat in range(0 if rule.type.values else self.arm.players):
            measure = Measure(f"team.p{seat + 1}", f"Win share of p{seat + 1}'s team", "share", self.whole)
            yield measure, (self.shares * (self.teams == self.teams[seat])).sum(axis=0), self.finished

    def _length(self) -> Iterator[Column]:
        fields, finished = self.fields, self.finished
        decisions = fields[field.DECISIONS] * finished
        yield Measure("decisions", "Decisions in a game"), decisions, finished
        if self.landmarks.round:
            label = "Rounds" if self.landmarks.round == "round" else f"Rounds ({self.landmarks.round})"
            yield Measure("rounds", label), fields[field.ROUNDS] * finished, finished
        if self.landmarks.round and not self.together:
            yield Measure("lead_changes", "Lead changes in a game"), fields[field.LEAD_CHANGES], fields[field.IN_DETAIL]
            halfway = fields[field.HALFWAY] * (self.winners > 0)
            led = finished * (halfway != 0)
            label = "Won by a player who trailed halfway"
            yield Measure("comebacks", label, "share"), led * (halfway & fields[field.WINNERS] == 0), led
        yield Measure("moves_per_decision", "Moves in a decision"), fields[field.MOVES] * finished, decisions
        yield Measure("forced", "Decisions with one move", "share"), fields[field.FORCED] * finished, decisions

    def _scores(self) -> Iterator[Column]:
        players, finished = self.arm.players, self.finished
        yield Measure("score", "Score"), self.scores.sum(axis=0), finished * players
        yield Measure("winning_score", "Winner's score"), (self.scores * self.won).sum(axis=0), self.winners
        for seat in range(players):
            yield (
                Measure(f"seat_score.p{seat + 1}", f"Score of p{seat + 1}", compared=not self.together),
                self.scores[seat],
                finished,
            )
        known = self.fields[field.HAS_ROWS]
        for pad, rows in self.pads.items():
            sums = {row: values.sum(axis=0) * known for row, values in rows.items()}
            total = sum(sums.values(), 0 * known)
            for row, values in rows.items():
                key, label = f"{pad}.{row}", f"{spoken(pad)} from {spoken(row)}"
                yield Measure(f"row.{key}", _capital(label)), sums[row], known * players
                yield Measure(f"row_share.{key}", f"Share of {label}", "portion", compared=False), sums[row], total
                measure = Measure(f"row_winner.{key}", f"Winner's {label}", compared=False)
                yield measure, (values * self.won).sum(axis=0) * known, self.winners * known

    def _endings(self) -> Iterator[Column]:
        finished, ending = self.finished, self.fields[field.ENDING]
        for name, marks in self.landmarks.game_endings.items():
            ended = finished * np.logical_or.reduce([ending == mark for mark in marks])
            yield Measure(f"game_end.{name}", f"Games ended by {name}", "share"), ended, finished
        if self.landmarks.game_endings:
            measure = Measure(f"game_end_{OTHERWISE}", "Games played to the last step", "share")
            yield measure, finished * (ending < 0), finished
        ended = self.round_endings.sum(axis=0)
        rounds = np.maximum(self.fields[field.ROUNDS] * finished, ended)
        for name, counts in zip(self.landmarks.round_endings, self.round_endings, strict=True):
            yield Measure(f"round_end.{name}", f"Rounds ended by {name}", "share"), counts, rounds
        if self.landmarks.round_endings:
            yield Measure(f"round_end_{OTHERWISE}", "Rounds ended otherwise", "share"), rounds - ended, rounds

    def _metrics(self) -> Iterator[Column]:
        for name, metric in self.arm.game.rules.metrics.items():
            values = self.metrics[name] if metric.uses_me else self.metrics[name][:1]
            label = _capital(name) + " (each player)" * metric.uses_me
            measure = Measure(f"metric.{name}", label, "share" if metric.body.type == t.FLAG else "mean")
            yield measure, values.sum(axis=0), self.finished * len(values)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
