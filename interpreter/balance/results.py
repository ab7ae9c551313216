"""An arm's tally, read as figures with names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from interpreter.balance.intervals import Figure
from interpreter.balance.measures import OTHERWISE, Measure, ordinal
from interpreter.balance.playing import SAMPLES, ArmRunner
from interpreter.balance.tally import Tally
from interpreter.kernel import choices as c
from interpreter.kernel.options import Option
from interpreter.play.naming import seat_name
from interpreter.play.sentences import listing

Data = dict[str, Any]


@dataclass(frozen=True)
class Choice:
    group: str
    short: str  # the menu's name, or the name of what is chosen
    prompt: str
    name: str
    taken: Figure  # out of the times on offer
    takers: Figure  # the win share of whoever took it, counted each time
    option: Option

    @property
    def title(self) -> str:
        return f"{self.prompt} ({self.short})" if self.prompt else f"Choices: {self.short}"

    @property
    def rank(self) -> float:
        """In its question's table: the most taken first, and then numbers in their own order."""
        return 1.0 if self.option.sort == "number" else -(self.taken.value or 0)


class Results:
    def __init__(self, runner: ArmRunner, tally: Tally) -> None:
        self.arm, self.landmarks, self.tally = runner.arm, runner.landmarks, tally
        self.figures = {m.key: Figure(m, *sums) for m, sums in zip(runner.measures, tally.sums, strict=True)}
        self.with_base = {m.key: tuple(sums) for m, sums in zip(runner.measures, tally.with_base, strict=True)}
        self.options, self.together = runner.catalogue.options, runner.landmarks.together
        self.places_in_teams = {measure.key: place for place, measure in enumerate(runner.measures)}  # in `by_team`
        self.teams = self._fixed_teams()
        self.choices = list(self._choices(runner))
        self.figures |= {figure.measure.key: figure for found in self.choices for figure in (found.taken, found.takers)}
        self.finished = tally.games - self.figures["unfinished"].x

    def _fixed_teams(self) -> list[list[int]]:
        """The seats of each team, if those were the same in every game. Such a team keeps one figure."""
        if len(self.tally.sides) != 1:
            return []
        (firsts,) = self.tally.sides
        teams = [[seat for seat, own in enumerate(firsts) if own == first] for first in dict.fromkeys(firsts)]
        for first, *partners in teams:
            if figure := self.figures.get(key := f"team.p{first + 1}"):
                label = f"Win share of {listing([seat_name(seat) for seat in (first, *partners)])}"
                self.figures[key] = replace(figure, measure=replace(figure.measure, label=label))
            for seat in partners:
                self.figures.pop(f"team.p{seat + 1}", None)
        return teams

    def _choices(self, runner: ArmRunner) -> Iterator[Choice]:
        whole, uses = c.whole_win(self.arm.players), Counter[str]()
        options = runner.catalogue.options
        namesakes = Counter(group.rpartition(".")[2] for group in {option.group for option in options})
        for place, (option, sums) in enumerate(zip(options, self.tally.choices, strict=True), len(runner.measures)):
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
            self.places_in_teams[taken.key] = place
            yield Choice(
                option.group,
                short,
                prompt,
                option.name,
                Figure(taken, *sums[[c.GAMES, c.TAKES, c.OFFERS, c.TAKES_2, c.OFFERS_2, c.OFFERS_TAKES]]),
                Figure(takers, *sums[[c.GAMES_TAKEN, c.WINS, c.TAKES, c.WINS_2, c.TAKES_2, c.TAKES_WINS]]),
                option,
            )

    def family(self, prefix: str) -> dict[str, Figure]:
        """The figures whose keys start with this word, by the rest of their keys."""
        found = ((key.partition("."), figure) for key, figure in self.figures.items())
        return {rest: figure for (head, _, rest), figure in found if head == prefix and figure.y}

    @property
    def fair_share(self) -> float:
        return (1 - (self.figures["no_winner"].value or 0)) / (1 if self.together else self.arm.players)

    def by_team(self, key: str) -> dict[int, float]:
        """A figure's value for each team of trained bots that has one."""
        sums = {team: each[self.places_in_teams[key]] for team, each in self.tally.by_team.items()}
        return {team: x / (y * self.figures[key].measure.scale) for team, (x, y) in sorted(sums.items()) if y}

    @property
    def only_random(self) -> bool:
        return all(bot.name == "random" for bot in self.arm.bots)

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
            "cooperative": self.together,
            "teams": [{"team": name, **_won(figure)} for name, figure in self.team_shares().items()],
            "games_in_detail": tally.counted,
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

    def team_shares(self) -> dict[str, Figure]:
        return {figure.measure.label.removeprefix("Win share of "): figure for figure in self.family("team").values()}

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
