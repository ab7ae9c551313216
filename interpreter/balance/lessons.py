"""What a policy has learned, in a designer's words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from interpreter.balance import findings, strength
from interpreter.balance import wording as w
from interpreter.balance.document import Document, Section
from interpreter.balance.report import Report
from interpreter.balance.results import Choice, Results, percentile
from interpreter.balance.session import Session
from interpreter.bots import BotSpec
from interpreter.kernel.bots import TRAINED
from interpreter.learning.policy import Policy
from interpreter.play.game import Game

GAMES, _MOST_MOVES = 200, 5_000
_FEWEST_GAMES, _CLEAR_SHIFT, _MOST_NAMED, _MOST_HABITS = 20, 0.1, 4, 16


def lessons(
    game: Game, source: str, policy: Policy, seed: int, games: int = GAMES, engine: str | None = None
) -> Report:
    """From games against itself, and short matches against the other built-in bots."""
    session = Session(games, {"seed": seed, "engine": engine, "move_limit": _MOST_MOVES})
    bots = (BotSpec("trained", TRAINED),) * policy.players
    arm = replace(session.arm(source, game, game.name, policy.players), bots=bots, teams=({"trained": policy},))
    played = session.play(session.prepare([arm], games))
    matches = strength.measure(session, played, games)
    thirds = []
    if played and played[0].finished and not session.stopped:
        third = percentile(played[0].tally.lengths, 0.5) // 3
        arms = [replace(arm, window=window) for window in ((0, third), (2 * third, _MOST_MOVES))]
        thirds = session.play(session.prepare(arms, games))

    def write() -> Report:
        (whole,) = played
        early, late = ({choice.option: choice for choice in each.choices} for each in thirds) if thirds else ({}, {})
        habits = [(choice, early.get(choice.option), late.get(choice.option)) for choice in whole.choices]
        found = [*strength.findings(matches), *_stalemates(whole), *_shifts(habits)]
        found += findings.always_and_never(whole, _MOST_HABITS)
        setting = (
            f"Trained on {w.counted(policy.games, 'game')} for {w.counted(policy.players, 'player')}, seed {seed}."
        )
        data = {
            "game": game.name,
            "players": policy.players,
            "seed": seed,
            "games": policy.games,
            "decisions": policy.decisions,
            "strength": [match.plain() for match in matches],
            "unfinished": whole.figures["unfinished"].value,
            "habits": [
                {"decision": each[0].group, "option": each[0].name}
                | {key: own and own.taken.value for key, own in zip(("taken", "early", "late"), each, strict=True)}
                for each in habits
            ],
        }
        return Report(data, Document("Training", game.name, game.about, setting, found, list(_sections(habits))))

    return session.report(played, write)


Habit = tuple[Choice, Choice | None, Choice | None]  # over the whole game, early, and late


def _stalemates(results: Results) -> Iterator[str]:
    if count := results.figures["unfinished"].x:
        yield (
            f"{count} of its {results.tally.games} games against itself had not ended after {_MOST_MOVES:,} decisions. "
            "The rules may allow a stalemate that neither side wants to break."
        )


def _shifts(habits: Sequence[Habit]) -> Iterator[str]:
    shifts: list[tuple[float, str]] = []
    for whole, early, late in habits:
        if early and late and min(early.taken.games, late.taken.games) >= _FEWEST_GAMES:
            first, last = early.taken.value or 0.0, late.taken.value or 0.0
            ranges = sorted(each.taken.interval(len(habits)) or (0.0, 1.0) for each in (early, late))
            if abs(last - first) >= _CLEAR_SHIFT and ranges[0][1] < ranges[1][0]:
                shifts.append((last - first, f"{whole.name} ({whole.short}: {first:.0%} early, {last:.0%} late)"))
    if sooner := [text for shift, text in sorted(shifts) if shift < 0]:
        yield f"Early in a game it likes {w.some(sooner, _MOST_NAMED)}."
    if later := [text for shift, text in sorted(shifts, reverse=True) if shift > 0]:
        yield f"Late in a game it turns to {w.some(later, _MOST_NAMED)}."


def _sections(habits: Sequence[Habit]) -> Iterator[Section]:
    note = "How often it takes each when on offer: in all, in the first third of a usual game, and after two thirds."
    for group in dict.fromkeys(whole.group for whole, _, _ in habits):
        own = [each for each in habits if each[0].group == group]
        own.sort(key=lambda each: each[0].rank)
        rows = [[each[0].name, *(w.value(part.taken) if part else "-" for part in each)] for each in own]
        yield Section(own[0][0].title, ["", "taken", "early", "late"], rows, note)
        note = ""
