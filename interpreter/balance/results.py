"""An arm's tally, read as figures with names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from interpreter.balance.intervals import Figure
from interpreter.balance.measures import OTHERWISE, Measure, ordinal
from interpreter.balance.playing import SAMPLES, ArmRunner
from interpreter.balance.tally import Tally
from interpreter.kernel import choices as c

Data = dict[str, Any]


@dataclass(frozen=True)
class Choice:
    group: str
    short: str  # the menu's name, or the name of what is chosen
    prompt: str
    name: str
    taken: Figure  # out of the times on offer
    takers: Figure  # the win share of whoever took it, counted each time


class Results:
    def __init__(self, runner: ArmRunner, tally: Tally) -> None:
        self.arm, self.landmarks, self.tally = runner.arm, runner.landmarks, tally
        self.figures = {m.key: Figure(m, *sums) for m, sums in zip(runner.measures, tally.sums, strict=True)}
        self.with_base = {m.key: tuple(sums) for m, sums in zip(runner.measures, tally.with_base, strict=True)}
        self.choices = list(self._choices(runner))
        self.figures |= {figure.measure.key: figure for found in self.choices for figure in (found.taken, found.takers)}
        self.finished = tally.games - self.figures["unfinished"].x

    def _choices(self, runner: ArmRunner) -> Iterator[Choice]:
        whole, uses = c.whole_win(self.arm.players), Counter[str]()
        options = runner.catalogue.options
        namesakes = Counter(group.rpartition(".")[2] for group in {option.group for option in options})
        for option, sums in zip(options, self.tally.choices, strict=True):
            key = f"{option.group}.{option.name}"
            uses[key] += 1  # An action may be called `done`.
            key += f" ({uses[key]})" * (uses[key] > 1)
            if not sums[c.GAMES]:
                continue
            short = option.group.rpartition(".")[2]
            short = short if namesakes[short] == 1 else option.group
            template = runner.compiled.program.sites[option.site].step.prompt
            prompt = "".join(part if isinstance(part, str) else "…" for part in template.parts) if template else ""
            prompt = prompt.replace("….", "…")
            taken = Measure(f"taken.{key}", f"Taken: {option.name} ({short})", "share")
            takers = Measure(f"takers.{key}", f"Win share of takers: {option.name} ({short})", "share", whole, False)
            yield Choice(
                option.group,
                short,
                prompt,
                option.name,
                Figure(taken, *sums[[c.GAMES, c.TAKES, c.OFFERS, c.TAKES_2, c.OFFERS_2, c.OFFERS_TAKES]]),
                Figure(takers, *sums[[c.GAMES_TAKEN, c.WINS, c.TAKES, c.WINS_2, c.TAKES_2, c.TAKES_WINS]]),
            )

    def family(self, prefix: str) -> dict[str, Figure]:
        """The figures whose keys start with this word, by the rest of their keys."""
        found = ((key.partition("."), figure) for key, figure in self.figures.items())
        return {rest: figure for (head, _, rest), figure in found if head == prefix and figure.y}

    @property
    def fair_share(self) -> float:
        return (1 - (self.figures["no_winner"].value or 0)) / self.arm.players

    def endings(self, prefix: str) -> dict[str, Figure]:
        found, rest = self.family(prefix), self.figures.get(f"{prefix}_{OTHERWISE}")
        return found | ({OTHERWISE: rest} if rest and rest.x else {})

    def setting(self) -> Data:
        arm = self.arm
        return {
            "game": arm.game.name,
            "label": arm.label,
            "players": arm.players,
            "options": dict(arm.game.overrides),
            "bots": [bot.name for bot in arm.bots],
            "rotate": arm.rotate,
        }

    def plain(self) -> Data:
        figures, tally = self.figures, self.tally
        seats = [f"p{seat + 1}" for seat in range(self.arm.players)]
        return self.setting() | {
            "games": tally.games,
            "unfinished": figures["unfinished"].x,
            "ties": figures["ties"].x,
            "decisions": tally.decisions,
            "samples": {way: tally.samples[way] for way in SAMPLES},
            "seats": [
                {"seat": number, **_won(figures[f"seat.{seat}"]), "mean_score": figures[f"seat_score.{seat}"].value}
                for number, seat in enumerate(seats)
            ],
            "order": [{"place": int(place), **_won(figure)} for place, figure in self.family("order").items()],
            "by_bot": [
                {"bot": name, **_won(figure), "mean_score": figures[f"bot_score.{name}"].value}
                for name, figure in self.family("bot").items()
            ],
            "metrics": {
                key: {"label": figure.measure.label, **figure.plain()}
                for key, figure in figures.items()
                if not key.startswith(("taken.", "takers."))
            },
            "choices": [
                {
                    "decision": found.group,
                    "option": found.name,
                    "offered": found.taken.y,
                    "taken": found.taken.x,
                    "taken_share": found.taken.plain(),
                    "takers_win_share": found.takers.plain(),
                }
                for found in self.choices
            ],
            "never": self.landmarks.never(tally.seen),
            "histograms": {
                "decisions": _pairs(tally.lengths),
                "scores": _pairs(tally.scores),
                "winning_scores": _pairs(tally.winning_scores),
            },
        }

    def places(self) -> dict[str, Figure]:
        return {ordinal(int(place)): figure for place, figure in self.family("order").items()}


def _won(figure: Figure) -> Data:
    low, high = figure.interval() or (None, None)
    return {"win_share": figure.value, "low": low, "high": high}


def _pairs(counts: Counter[int]) -> list[list[int]]:
    return [[value, count] for value, count in sorted(counts.items())]


def percentile(counts: Counter[int], part: float) -> int:
    wanted, so_far = part * counts.total(), 0
    for value, count in sorted(counts.items()):
        so_far += count
        if so_far >= wanted:
            return value
    raise ValueError("there is nothing to count")
