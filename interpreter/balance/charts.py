"""Draws a report's charts."""

from __future__ import annotations

import io
import math
import warnings
from collections import Counter
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from dsl.diagnostics import printable
from interpreter.balance.document import Chart, Estimates, Histogram, Trend

INK, QUIET, RULE, MAIN, PALE, MARKED = "#22303c", "#66737f", "#e3e1da", "#24688f", "#a9cbdf", "#c8551b"
SECOND = "#b8a04a"
_WIDTH, _MOST_BINS, _MOST_POINTS, _LONGEST_LABEL = 4.6, 36, 60, 34
_STYLE: Any = {
    "text.parse_math": False,  # Otherwise a `$` in a card's name would start a formula.
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "rules-run",
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 8.5,
    "text.color": INK,
    "xtick.color": QUIET,
    "ytick.color": INK,
    "axes.edgecolor": RULE,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


def drawn(chart: Chart, format: str = "svg") -> bytes:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # The browser has fonts of its own.
        height = 0.7 + 0.27 * min(len(chart.points), _MOST_POINTS) if isinstance(chart, Estimates) else 2.4
        figure = Figure(figsize=(_WIDTH, height))
        axes = figure.subplots()
        if isinstance(chart, Estimates):
            _estimates(axes, chart)
        elif isinstance(chart, Trend):
            _trend(axes, chart)
        else:
            _histogram(axes, chart)
        figure.suptitle(_short(chart.title, 60), x=0.02, ha="left", fontsize=9, fontweight="bold")
        figure.tight_layout(pad=0.6)
        image = io.BytesIO()
        metadata = dict.fromkeys(("Date", "Creator") if format == "svg" else ("Software",))
        figure.savefig(image, format=format, dpi=180, metadata=metadata)
        return image.getvalue()


def _short(text: str, most: int = _LONGEST_LABEL) -> str:
    return printable(text if len(text) <= most else text[: most - 1] + "…")


def _numbers(axis: Any, percent: bool) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(
        FuncFormatter(lambda n, _: f"{round(100 * n, 6):g}%" if percent else f"{round(n, 9):,.9g}")
    )
    axis.grid(True)


def _estimates(axes: Axes, chart: Estimates) -> None:
    points = chart.points[:_MOST_POINTS]
    rows, values = range(len(points)), [point.value for point in points]
    colours = [MARKED if point.marked else MAIN for point in points]
    lows, highs = [point.low for point in points], [point.high for point in points]
    if chart.bars:
        axes.barh(rows, values, 0.66, color=PALE)
    else:
        axes.scatter(values, rows, 30, colours, zorder=3)
    axes.hlines(rows, lows, highs, colours, linewidth=1.8)
    if chart.reference is not None:
        axes.axvline(chart.reference, color=QUIET, linewidth=1, linestyle=(0, (3, 2)))
        # Too close a view would make a trifle look like a gulf.
        left, right = axes.get_xlim()
        axes.set_xlim(min(left, chart.reference - 0.05), max(right, chart.reference + 0.05))
    axes.set_yticks(rows, [_short(point.label) for point in points])
    axes.set_ylim(len(points) - 0.4, -0.6)
    _numbers(axes.xaxis, chart.percent)


def _trend(axes: Axes, chart: Trend) -> None:
    points = chart.points
    places, values = range(len(points)), [point.value for point in points]
    colours = [MARKED if point.marked else MAIN for point in points]
    axes.plot(places, values, color=PALE)
    axes.vlines(places, [point.low for point in points], [point.high for point in points], colours, linewidth=1.8)
    axes.scatter(places, values, 26, colours, zorder=3)
    if chart.reference is not None:
        axes.axhline(chart.reference, color=QUIET, linewidth=1, linestyle=(0, (3, 2)))
    step = math.ceil(len(points) / 12)
    labels = [_short(point.label, 26) for point in points[::step]]
    crowded = sum(map(len, labels)) > 48
    axes.set_xticks(places[::step], labels, rotation=30 * crowded, ha="right" if crowded else "center")
    _numbers(axes.yaxis, chart.percent)


def _histogram(axes: Axes, chart: Histogram) -> None:
    series = {name: counts for name, counts in chart.series.items() if counts}
    values = [value for counts in series.values() for value in counts] or [0]
    least = min(values)
    width = math.ceil((max(values) - least + 1) / _MOST_BINS)
    for (name, counts), colour in zip(series.items(), (MAIN, SECOND), strict=False):
        bins = Counter[int]()
        for value, count in counts.items():
            bins[(value - least) // width] += count
        edges = [least - 0.5 + width * n for n in range(max(bins) + 2)]
        heights = [bins[n] / counts.total() for n in range(max(bins) + 1)]
        axes.stairs(heights, edges, fill=True, color=colour, alpha=0.5, label=name)
    if len(series) > 1:
        axes.legend(frameon=False)
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    _numbers(axes.yaxis, True)
