"""A CSV row for each game."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from dsl.diagnostics import printable
from interpreter.balance.measures import Numbers, Records
from interpreter.balance.plan import Plan
from interpreter.kernel import trials as field

Cell = int | str
_FORMULA_STARTS = ("=", "+", "-", "@")


class Sheet:
    """Arms may differ in their seats, rows and metrics, so it has the columns of them all."""

    def __init__(self, plan: Plan, blanks: Sequence[Records]) -> None:
        self.plan = plan
        self.headings = list(dict.fromkeys(heading for blank in blanks for heading in self._columns(blank)))

    def header(self) -> str:
        # The byte order mark tells Excel that the file is UTF-8.
        texts = [*self.headings, *(arm.label for arm in self.plan.arms)]
        return "\ufeff" * (not all(map(str.isascii, texts))) + _written([map(as_text, self.headings)])

    def rows(self, played: Sequence[Records]) -> str:
        """A game's arms follow each other."""
        by_arm = []
        for records in played:
            columns, empty = self._columns(records), [""] * len(records.numbers)
            by_arm.append(zip(*(columns.get(heading, empty) for heading in self.headings), strict=True))
        return _written(row for rows in zip(*by_arm, strict=True) for row in rows)

    def _columns(self, records: Records) -> dict[str, Sequence[Cell]]:
        arm, fields, numbers = records.arm, records.fields, records.numbers.tolist()
        seats = [f"p{seat + 1}" for seat in range(arm.players)]
        finished, has_rows = records.finished.tolist(), fields[field.HAS_ROWS].tolist()
        team = self.plan.team(numbers[0]) if numbers else 0
        seatings = [as_text(arm.seating(turn, team)) for turn in range(arm.players)]
        endings = {mark: as_text(name) for name, marks in records.landmarks.game_endings.items() for mark in marks}
        masks = fields[field.WINNERS].tolist()
        winners = {mask: " ".join(name for n, name in enumerate(seats) if mask >> n & 1) for mask in set(masks)}

        def known(values: Numbers, where: list[int] = finished) -> list[Cell]:
            return [value if there else "" for value, there in zip(values.tolist(), where, strict=True)]

        columns: dict[str, Sequence[Cell]] = {"game": [number + 1 for number in numbers]}
        if self.plan.arms[1:]:
            columns["rules"] = [as_text(arm.label)] * len(numbers)
        columns["seed"] = (records.numbers + self.plan.first_seed(arm)).tolist()
        columns["bots"] = [seatings[number % arm.players] for number in numbers]
        columns["finished"] = finished
        columns["winners"] = [winners[mask] for mask in masks]
        columns["starter"] = [seats[seat] if seat >= 0 else "" for seat in fields[field.STARTER].tolist()]
        columns["decisions"] = fields[field.DECISIONS].tolist()
        if records.landmarks.round:
            columns["rounds"] = fields[field.ROUNDS].tolist()
            columns["lead_changes"] = known(fields[field.LEAD_CHANGES])
        if endings:
            marks = zip(fields[field.ENDING].tolist(), finished, strict=True)
            columns["ended_by"] = [endings.get(mark, "") if over else "" for mark, over in marks]
        columns |= {f"{seat}.score": known(scores) for seat, scores in zip(seats, records.scores, strict=True)}
        for pad, rows in records.pads.items():
            for row, values in rows.items():
                columns |= {f"{seat}.{pad}.{row}": known(values[n], has_rows) for n, seat in enumerate(seats)}
        for name, values in records.metrics.items():
            owners = [f"{seat}." for seat in seats] if arm.game.rules.metrics[name].uses_me else [""]
            columns |= {f"metric.{owner}{name}": known(values[n]) for n, owner in enumerate(owners)}
        return columns


def as_text(text: str) -> str:
    """The text, escaped so that no spreadsheet takes it for a formula, even one that splits cells at semicolons."""
    parts = printable(text).split(";")
    return ";".join("'" + part if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in parts)


def _written(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
