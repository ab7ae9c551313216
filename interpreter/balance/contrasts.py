"""Lays out the figures of a comparison, and of a sweep."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.balance import wording as w
from interpreter.balance.aims import Aim
from interpreter.balance.changes import Change, only_in
from interpreter.balance.document import Chart, Estimates, Histogram, Point, Section, Trend
from interpreter.balance.findings import strongest
from interpreter.balance.results import Results

# Each section, with the figures in it, by the part of their keys before the dot.
_TOPICS = {
    "Who wins": ("won", "team", "seat", "order", "bot", "ties", "no_winner", "unfinished"),
    "Length and pace": ("decisions", "rounds", "lead_changes", "comebacks", "moves_per_decision", "forced"),
    "Scores": ("score", "winning_score", "seat_score", "bot_score", "row"),
    "How games and rounds end": ("game_end", "game_end_otherwise", "round_end", "round_end_otherwise"),
    "The game's own metrics": ("metric",),
    "Choices that changed": ("taken",),
}
_HEADLINES = ("won", "order.1", "decisions", "rounds", "winning_score", "comebacks")
_LUCK = " Several teams of bots were trained apart, and the luck of their training is allowed for."
_MOST_TRENDS, _SETTINGS_ACROSS = 8, 6


def _changes_in(topic: str, changes: Sequence[Change]) -> list[Change]:
    found = [change for change in changes if change.key.partition(".")[0] in _TOPICS[topic]]
    return [change for change in found if change.significant or not change.key.startswith("taken.")]


def _is_worth_showing(change: Change) -> bool:
    return bool(change.base.x or change.variant.x) or change.key not in ("no_winner", "unfinished")


def of_comparison(base: Results, variant: Results, changes: Sequence[Change]) -> list[Section]:
    sections = []
    note = f"* is more than chance explains. The intervals are widened so that all {len(changes)} hold together."
    note += _LUCK * (len(base.arm.teams) > 1)
    for topic in _TOPICS:
        if shown := list(filter(_is_worth_showing, _changes_in(topic, changes))):
            rows = [
                [c.base.measure.label, w.value(c.base), w.value(c.variant), _starred(c), w.change_spread(c)]
                for c in shown
            ]
            marked = frozenset((row, 3) for row, change in enumerate(shown) if change.significant)
            headings = ["", "base", "variant", "change", "95% interval"]
            sections.append(Section(topic, headings, rows, note, _charts(topic, base, variant, shown), marked))
            note = ""
    for side, figures in (("base", only_in(base, variant)), ("variant", only_in(variant, base))):
        if rows := [[figure.measure.label, w.value(figure), w.spread(figure)] for figure in figures]:
            sections.append(Section(f"Only in the {side}", ["", side, "95% interval"], rows))
    return sections


def highlights(changes: Sequence[Change]) -> list[tuple[str, str]]:
    return [(f"{w.value(c.base)} → {w.value(c.variant)}", c.base.measure.label) for c in strongest(changes)[:3]]


def _starred(change: Change) -> str:
    return "* " * change.significant + w.change_size(change)


def _charts(topic: str, base: Results, variant: Results, shown: Sequence[Change]) -> list[Chart]:
    old, new = base.tally, variant.tally
    if topic == "Length and pace":
        return [Histogram("Decisions in a game", {"base": old.lengths, "variant": new.lengths})]
    if topic == "Scores":
        return [Histogram("Final scores", {"base": old.scores, "variant": new.scores})]
    shares = [change for change in shown if change.base.measure.kind == "share"]
    points = [Point(c.base.measure.label, c.size, c.low, c.high, c.significant) for c in shares]
    return [Estimates("Change, in percentage points", points, reference=0.0)] if points else []


def of_sweep(
    base: Results, settings: Sequence[Results], changes: Sequence[Sequence[Change]], aim: Aim | None
) -> list[Section]:
    aimed, target = (aim.key, aim.target) if aim else (None, None)
    by_key = [{change.key: change for change in own} for own in changes]
    moved = list(dict.fromkeys(change.key for change in strongest([change for own in changes for change in own])))
    headlines = [key for key in (aimed, *_HEADLINES) if key and any(key in own.figures for own in settings)]
    keys = list(dict.fromkeys([*headlines, *moved]))
    measures = {key: own.figures[key].measure for own in settings for key in keys if key in own.figures}

    def differs(column: int, key: str) -> bool:
        return key in by_key[column] and by_key[column][key].significant

    def cell(results: Results, key: str) -> str:
        return w.value(results.figures[key]) if key in results.figures else "-"

    sections = []
    note = (
        "* differs from the base by more than chance explains, allowing for all "
        f"{sum(map(len, changes)):,} comparisons. Other figures that did not move are left out."
    ) + _LUCK * (len(base.arm.teams) > 1)
    for first in range(0, len(settings), _SETTINGS_ACROSS):
        columns = range(first, min(first + _SETTINGS_ACROSS, len(settings)))
        rows = [
            [measures[key].label, cell(base, key), *("* " * differs(n, key) + cell(settings[n], key) for n in columns)]
            for key in keys
        ]
        marked = frozenset((row, 2 + n - first) for row, key in enumerate(keys) for n in columns if differs(n, key))
        headings = ["", "base", *(settings[n].arm.label for n in columns)]
        sections.append(
            Section("Settings" + ", continued" * bool(first), headings, rows, note * (not first), [], marked)
        )
    trends: list[Chart] = []
    for key in keys[:_MOST_TRENDS]:
        known = [(n, own) for n, own in enumerate(settings) if key in own.figures and own.figures[key].y]
        points = [Point.of(own.arm.label, own.figures[key], differs(n, key)) for n, own in known]
        if points:
            percent = measures[key].kind != "mean"
            trends.append(Trend(measures[key].label, points, percent, target if key == aimed else None))
    return [Section("Trends", [], [], "Each with its own 95% interval.", trends, on_page_only=True), *sections]
