"""Lays out the figures of a simulation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import starmap

from interpreter.balance import wording as w
from interpreter.balance.document import Chart, Estimates, Histogram, Point, Section
from interpreter.balance.intervals import Figure
from interpreter.balance.results import Choice, Results

INTERVAL = "95% interval"
_COURSE = ("decisions", "rounds", "moves_per_decision", "forced", "lead_changes", "comebacks")
_OUTCOME = ("score", "winning_score", "ties", "no_winner", "unfinished")


def of_simulation(results: Results, skill: Sequence[Results], power: Sequence[Section] = ()) -> list[Section]:
    sections = [
        *power,
        *_wins(results),
        _skill(skill),
        *_course(results),
        *_pads(results),
        *_endings(results),
        _listed("The game's own metrics", list(results.family("metric").values())),
        *_choices(results),
        _never(results),
    ]
    return [section for section in sections if section.rows]


def highlights(results: Results) -> list[tuple[str, str]]:
    length = "rounds" if "rounds" in results.figures else "decisions"
    keys = ("won", length, "score") if results.together else ("order.1", length, "winning_score", "comebacks")
    figures = [results.figures[key] for key in keys if key in results.figures and results.figures[key].y]
    return [(w.value(figure), figure.measure.label) for figure in figures]


def _cells(figure: Figure) -> list[str]:
    return [w.value(figure), w.spread(figure)]


def _listed(title: str, figures: list[Figure], note: str = "", charts: Sequence[Chart] = ()) -> Section:
    rows = [[figure.measure.label, *_cells(figure)] for figure in figures if figure.y]
    return Section(title, ["", "average", INTERVAL], rows, note, list(charts))


def _wins(results: Results) -> Iterator[Section]:
    if results.together:
        return
    arm, fair, seats, places = results.arm, results.fair_share, results.family("seat"), results.places()

    def section(title: str, figures: dict[str, Figure], scores: str, tests: int, note: str) -> Section:
        points = [Point.of(name, figure, figure.differs_from(fair, tests)) for name, figure in figures.items()]
        rows = [[name, *_cells(figure)] for name, figure in figures.items()]
        for row in rows if scores else ():
            row += _cells(results.figures[f"{scores}.{row[0]}"])
        headings = ["", "win share", INTERVAL, *["score", INTERVAL] * bool(scores)]
        marked = frozenset((row, 1) for row, point in enumerate(points) if point.marked)
        chart = Estimates("Win share, against a fair share", points, reference=fair)
        return Section(title, headings, rows, note, [chart], marked)

    bots, tests = results.family("bot"), len(seats) + len(places)
    yield section("Wins by bot", bots, "bot_score", len(bots), "For each seat that the bot fills.")
    if teams := results.team_shares():
        rows, points = [[name, *_cells(each)] for name, each in teams.items()], [*starmap(Point.of, teams.items())]
        yield Section("Wins by team", ["", "win share", INTERVAL], rows, "", [Estimates("Win share", points)])
    if results.teams:
        return
    note = f"A shared win is split among the winners. A fair share is {fair:.1%}."
    yield section("Wins by seat", seats, "seat_score", tests, note)
    if arm.players > 1:
        note = "Clockwise from the first player who is asked alone."
        yield section("Wins by starting order", places, "", tests, note)


def _skill(matches: Sequence[Results]) -> Section:
    figures = {
        f"{match.arm.bots[0].name} against {match.arm.bots[1].name}": match.figures[f"bot.{match.arm.bots[0].name}"]
        for match in matches
    }
    rows = [[name, *_cells(figure), f"{figure.games:,}"] for name, figure in figures.items()]
    points = [Point.of(name, figure) for name, figure in figures.items()]
    chart = Estimates("Win share of the stronger bot", points, reference=matches[0].fair_share if matches else None)
    note = "One stronger bot at a table of weaker ones, with seats rotated."
    return Section("How much skill matters", ["", "win share", INTERVAL, "games"], rows, note, [chart])


def _course(results: Results) -> Iterator[Section]:
    figures, tally = results.figures, results.tally
    lengths = [Histogram("Decisions in a game", {"games": tally.lengths})] * (len(tally.lengths) > 1)
    yield _listed("Length and pace", [figures[key] for key in _COURSE if key in figures], charts=lengths)
    series = {"winners": tally.winning_scores, "the rest": tally.scores - tally.winning_scores}
    shown = [figures[key] for key in _OUTCOME if key != "no_winner" or figures[key].x]
    if results.together:
        shown = [figures[key] for key in ("won", "score", "unfinished")]
        series = {"games won": tally.winning_scores, "games lost": series["the rest"]}
    yield _listed("Scores and results", shown, charts=[Histogram("Final scores", series)] * (len(tally.scores) > 1))


def _pads(results: Results) -> Iterator[Section]:
    for pad, definition in results.arm.game.rules.pads.items():
        rows, points = [], []
        for row in definition.rows or ():
            mean, share, winner = (results.figures[f"{key}.{pad}.{row}"] for key in ("row", "row_share", "row_winner"))
            if mean.y and (mean.xx or pad not in results.landmarks.banked):
                rows.append([row, *_cells(mean), *_cells(share), w.value(winner)])
                points.append(Point.of(row, mean))
        headings = ["", "average", INTERVAL, "share", INTERVAL, "winner's"]
        chart = Estimates("Average for a player", points, percent=False, bars=True)
        note = "Added up over the rounds." if pad in results.landmarks.banked else "As it stands when the game ends."
        yield Section(f"Score pad: {pad}", headings, rows, note, [chart])


def _endings(results: Results) -> Iterator[Section]:
    for prefix, noun in (("game_end", "games"), ("round_end", "rounds")):
        figures = results.endings(prefix)
        chart = Estimates(f"Share of {noun}", [Point.of(*item) for item in figures.items()], bars=True)
        rows = [[name, *_cells(figure)] for name, figure in figures.items()]
        note = "By the action, phase or trigger that ends them."
        yield Section(f"How {noun} end", ["", "share", INTERVAL], rows, note, [chart])


def _choices(results: Results) -> Iterator[Section]:
    groups: dict[str, list[Choice]] = {}
    for choice in results.choices:
        groups.setdefault(choice.group, []).append(choice)
    note = (
        "Taken: how often, when on offer beside another move. Takers win: a correlation, not a cause, "
        "since a player who is ahead has different choices."
    ) + _counted(results)
    for group in groups.values():
        group.sort(key=lambda choice: choice.rank)
        rows = [[choice.name, f"{choice.taken.y:,}", *_cells(choice.taken), *_cells(choice.takers)] for choice in group]
        chart = Estimates("Taken when on offer", [Point.of(choice.name, choice.taken) for choice in group], bars=True)
        headings = ["", "offered", "taken", INTERVAL, "takers win", INTERVAL]
        yield Section(group[0].title, headings, rows, note, [chart])
        note = ""


def _counted(results: Results) -> str:
    counted = results.tally.counted
    return f" Choices, leads and score rows were followed in {counted:,} of the games." * (counted < results.finished)


def _never(results: Results) -> Section:
    rows = [[found["what"], found["where"]] for found in results.landmarks.never(results.tally.seen)]
    rows += [
        [f"`{choice.name}` at `{choice.group}`", "never taken"] for choice in results.choices if not choice.taken.x
    ]
    note = f"Not once in {w.counted(results.tally.games, 'game')}." + _counted(results)
    return Section("What never happened", ["", ""], rows, note)
