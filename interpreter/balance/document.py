"""A report as headings, tables and charts, which the terminal and the web page each show in their own way."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from interpreter.balance.intervals import Figure


@dataclass(frozen=True)
class Point:
    label: str
    value: float
    low: float
    high: float
    marked: bool = False

    @staticmethod
    def of(label: str, figure: Figure, marked: bool = False) -> Point:
        value = figure.value or 0.0
        return Point(label, value, *(figure.interval() or (value, value)), marked)


@dataclass(frozen=True)
class Estimates:
    """Values with their intervals, one under another."""

    title: str
    points: list[Point]
    percent: bool = True
    reference: float | None = None
    bars: bool = False


@dataclass(frozen=True)
class Trend:
    """Values with their intervals, from one setting to the next."""

    title: str
    points: list[Point]
    percent: bool
    reference: float | None = None


@dataclass(frozen=True)
class Histogram:
    title: str
    series: dict[str, Counter[int]]


Chart = Estimates | Trend | Histogram


@dataclass(frozen=True)
class Section:
    title: str
    headings: list[str]  # the first column is text, and the rest are figures
    rows: list[list[str]]
    note: str = ""
    charts: list[Chart] = field(default_factory=list)
    marked: frozenset[tuple[int, int]] = frozenset()  # the row and column of each cell that stands out
    on_page_only: bool = False


@dataclass(frozen=True)
class Document:
    kind: str
    title: str
    about: str
    setting: str
    findings: list[str]
    sections: list[Section]
    highlights: list[tuple[str, str]] = field(default_factory=list)  # a figure and its caption
