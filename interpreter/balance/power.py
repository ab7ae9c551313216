"""What options are worth, from the forks of `simulate --power`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from interpreter.balance import wording as w
from interpreter.balance.document import Estimates, Point, Section
from interpreter.balance.intervals import ENOUGH_GAMES, Figure
from interpreter.balance.measures import Measure
from interpreter.balance.results import Data, Results
from interpreter.kernel.choices import whole_win
from interpreter.kernel.forks import LEAD_PARTS
from interpreter.kernel.options import Option
from interpreter.kernel.sides import is_for_payoff

_MOST_NAMED = 3


@dataclass(frozen=True)
class Power:
    option: Option
    label: str  # with its question
    wins: Figure  # what taking it adds to the chooser's win share
    lead: Figure  # and to their lead in points
    taken: float  # how often the bots take it
    by_points: bool  # whether findings go by the lead, since winning says too little
    together: bool  # The lead is then the score.

    def interval(self, tests: int = 1) -> tuple[float, float]:
        """Forks that seldom change the winner must not look certain, so it adds half a win and half a loss."""
        wins = self.wins
        padded = replace(wins, xx=wins.xx + (wins.y * wins.measure.scale) ** 2 * 2 // wins.games**2)
        low, high = padded.interval(tests) or (-1.0, 1.0)
        return max(-1.0, low), min(1.0, high)

    def sign(self, tests: int) -> int:
        low, high = (self.lead.interval(tests) or (0.0, 0.0)) if self.by_points else self.interval(tests)
        return ((low > 0) - (high < 0)) * (self.wins.games >= ENOUGH_GAMES)

    @property
    def effect(self) -> float:
        return self.wins.value or 0.0

    @property
    def worth(self) -> float:
        return (self.lead.value or 0.0) if self.by_points else self.effect

    def plain(self) -> Data:
        option, (low, high) = self.option, self.interval()
        is_card = option.sort == "card"
        return {
            "question": option.group + f": {option.action}" * bool(is_card and option.action),
            "option": option.name.removeprefix(f"{option.action} ") if is_card else option.name,
            "effect": self.effect,
            "low": low,
            "high": high,
            "forks": self.wins.games,
            "lead": self.lead.plain(),
        }


def powers(results: Results) -> list[Power]:
    """The strongest first."""
    wins = Measure("power", "", "portion", whole_win(results.arm.players))
    lead = Measure("power_lead", "", "mean", LEAD_PARTS)
    choices = {choice.option: choice for choice in results.choices}
    rules, found = results.arm.game.rules, []
    by_points = is_for_payoff(rules) or (results.together and bool(rules.winner.payoff or rules.winner.rankings))
    for number, sums in sorted(results.tally.forks.items()):
        option = results.options[number]
        short, taken = (choices[option].short, choices[option].taken.value) if option in choices else (option.group, 0)
        figures = Figure(wins, *sums[0]), Figure(lead, *sums[1])
        found.append(Power(option, f"{option.name} ({short})", *figures, taken or 0.0, by_points, results.together))
    return sorted(found, key=lambda power: -power.worth)


def _points(value: float) -> str:
    return f"{100 * value:+.1f}"


def findings(found: Sequence[Power]) -> Iterator[str]:
    def named(some: list[Power]) -> str:
        """Cards come first."""
        some = sorted(some, key=lambda power: power.option.sort != "card")
        sizes = [w.amount(p.lead.measure, p.worth, "+") if by_points else _points(p.worth) for p in some]
        return w.some([f"{power.label} {size}" for power, size in zip(some, sizes, strict=True)], _MOST_NAMED)

    by_points = any(power.by_points for power in found)
    unit, result = ("points", "points") if by_points else ("percentage points of win share", "win share")
    strong = [power for power in found if power.sign(len(found)) > 0]
    # What is bad and yet tempting is more of a trap than what nobody would take.
    traps = [power for power in found if power.sign(len(found)) < 0]
    traps.sort(key=lambda power: power.worth * (0.05 + power.taken))
    if strong:
        yield f"Strongest, in {unit} over the bots' next choice: {named(strong)}."
    if traps:
        yield f"Traps, which cost whoever takes them {unit}: {named(traps)}."
    if not strong and not traps:
        yield f"None of {w.counted(len(found), 'option')} changes the chooser's {result} by more than chance explains."


def sections(found: Sequence[Power]) -> Iterator[Section]:
    note = (
        "At sampled decisions the game was played on twice with the same luck: taking the option, and taking what the "
        f"bot would without it. * is more than chance explains, allowing for all {len(found)} options."
    )
    shown = [power for power in found if power.wins.games >= ENOUGH_GAMES] or found
    if len(shown) < len(found):
        note += f" The {len(found) - len(shown)} with fewer than {ENOUGH_GAMES} forks are left out."
    for group in dict.fromkeys(power.option.group for power in sorted(shown, key=lambda power: -power.wins.games)):
        own = [power for power in shown if power.option.group == group]
        marks, by_points = [power.sign(len(found)) != 0 for power in own], own[0].by_points
        rows = [
            [
                power.option.name,
                f"{power.wins.games:,}",
                "* " * (mark and not by_points) + f"{_points(power.effect)} pts",
                " to ".join(map(_points, power.interval())),
                "* " * (mark and by_points) + w.amount(power.lead.measure, power.lead.value, "+"),
                w.spread(power.lead),
            ]
            for power, mark in zip(own, marks, strict=True)
        ]
        points = [Point(p.option.name, p.effect, *p.interval(), mark) for p, mark in zip(own, marks, strict=True)]
        chart = Estimates("Effect on the win share, in percentage points", points, reference=0.0)
        if by_points:
            points = [Point.of(power.option.name, power.lead, mark) for power, mark in zip(own, marks, strict=True)]
            chart = Estimates("Effect in points", points, reference=0.0, percent=False)
        headings = ["", "forks", "win share", "95% interval", "score" if own[0].together else "lead", "95% interval"]
        marked = frozenset((row, 4 if by_points else 2) for row, mark in enumerate(marks) if mark)
        yield Section(f"What each option is worth: {group}", headings, rows, note, [chart], marked)
        note = ""
