"""The few sentences that open a report. Each claim of a difference has passed a test."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from interpreter.balance import wording as w
from interpreter.balance.changes import Change, only_in
from interpreter.balance.intervals import ENOUGH_GAMES, Figure
from interpreter.balance.results import Choice, Results, percentile
from interpreter.play.sentences import listing

EVEN_WITHIN = 0.05  # seats are called even only if no interval reaches further than this from a fair share
_NEARLY_ALWAYS, _NEARLY_NEVER = 0.95, 0.02
_MOST_NAMED = 4
_DETAIL = {"row": 1, "taken": 2, "seat_score": 3, "moves_per_decision": 3, "forced": 3}
RANDOM_CAVEAT = (
    "Random bots played, the weakest of the built-in ones, so this shows what the rules allow, not what good players "
    "do. For that, use the trained, greedy or search bots."
)


def of_simulation(results: Results, skill: Sequence[Results], move_limit: int, power: Sequence[str] = ()) -> list[str]:
    found = list(_unfinished(results, move_limit))
    if results.finished < ENOUGH_GAMES:
        found.append(f"Too few games to tell anything: {results.finished} finished, and it takes {ENOUGH_GAMES}.")
    else:
        found += [
            *power,
            *_bots(results),
            *_seats(results),
            *_length(results),
            *_rows(results),
            *always_and_never(results),
        ]
        found += _skill(skill)
        if never := results.landmarks.never(results.tally.seen):
            rest = f", and {len(never) - 1} more" * (len(never) > 1)
            found.append(f"Never reached: {never[0]['what']}{rest}.")
    return found + caveats(results)


def caveats(results: Results) -> list[str]:
    return [RANDOM_CAVEAT] * results.only_random + list(_relaxed(results))


def _relaxed(results: Results) -> Iterator[str]:
    samples = results.tally.samples
    if relaxed := samples["relaxed"]:
        yield (
            f"{relaxed:,} of the {samples.total():,} worlds that the bots imagined ignore something that their seat "
            "could have worked out. They saw no secret, but played worse for it."
        )
    if missing := samples["not_found"]:
        yield f"The bots found no world to fit what they had seen {w.counted(missing, 'time')}, and guessed."


def _unfinished(results: Results, move_limit: int) -> Iterator[str]:
    if count := results.figures["unfinished"].x:
        yield (
            f"{count:,} of {w.counted(results.tally.games, 'game')} had not ended after {move_limit:,} decisions. "
            "The other figures leave them out."
        )


def _bots(results: Results) -> Iterator[str]:
    if (bots := results.family("bot")) and not results.together:
        name, best = max(bots.items(), key=lambda item: item[1].value or 0)
        if best.differs_from(results.fair_share, len(bots)):
            yield f"A {name} bot wins {w.with_spread(best)}, where a fair share is {results.fair_share:.1%}."
        else:
            yield f"Too few games to tell the bots apart: {name} leads with {w.with_spread(best)}."


def _seats(results: Results) -> Iterator[str]:
    arm, fair = results.arm, results.fair_share
    if results.together:
        yield _together(results)
        return
    if results.figures["no_winner"].x:
        yield f"Nobody wins {w.with_spread(results.figures['no_winner'])} of games."
    if arm.mixed and not arm.rotate:
        yield "Each bot kept its seat, so a seat's advantage cannot be told from its bot's. Rotate them to see."
        return
    if teams := results.team_shares():
        yield _teams(teams, results)
        return
    figures = {f"Going {place}": figure for place, figure in results.places().items()}
    figures |= {f"Seat {seat}": figure for seat, figure in results.family("seat").items()}
    uneven = {name: figure for name, figure in figures.items() if figure.differs_from(fair, len(figures))}
    reach = max(abs(end - fair) for figure in figures.values() for end in figure.interval() or ())
    if uneven:
        # With two players each advantage is the other's handicap, and the advantage is the one to name.
        name, figure = max(uneven.items(), key=lambda item: abs((item[1].value or 0) - fair + 1e-9))
        verdict = "an advantage" if (figure.value or 0) > fair else "a handicap"
        yield f"{name} is {verdict}: it wins {w.with_spread(figure)}, where a fair share is {fair:.1%}."
    elif reach <= EVEN_WITHIN:
        yield f"No seat or place in the starting order stands out: all are within {_points(reach)} of a fair share."
    else:
        yield (
            f"Too few games to tell whether the seats are even: one could be {_points(reach)} from a fair share. "
            f"Try {max(5_000, 4 * results.finished):,}."
        )


def _together(results: Results) -> str:
    won, score, winner = results.figures["won"], results.figures["score"], results.arm.game.rules.winner
    who = "The player wins" if results.arm.players == 1 else "The players win or lose together. The team wins"
    scores = f", with an average score of {w.with_spread(score)}" * bool(winner.payoff or winner.rankings)
    return f"{who} {w.with_spread(won)} of games{scores}."


def _teams(teams: dict[str, Figure], results: Results) -> str:
    name, best = max(teams.items(), key=lambda item: item[1].value or 0)
    if not results.teams:
        return f"The teams change from game to game. The best off is {name}, which wins {w.with_spread(best)}."
    fair = results.fair_share * results.arm.players / len(teams)
    verdict = "One team has an advantage" if best.differs_from(fair, len(teams)) else "No team is clearly ahead"
    return f"{verdict}: the win share of {name} is {w.with_spread(best)}, where a fair share is {fair:.1%}."


def _points(share: float) -> str:
    return f"{math.ceil(1000 * share) / 10:.1f} percentage points"


def _length(results: Results) -> Iterator[str]:
    figures, lengths = results.figures, results.tally.lengths
    short, long = percentile(lengths, 0.05), percentile(lengths, 0.95)
    rounds = f" in {_brief(figures['rounds'], 'round')}" if "rounds" in figures else ""
    usual = f"; nine games in ten take {short:,} to {long:,}" if short < long else ""
    yield f"A game averages {_brief(figures['decisions'], 'decision')}{rounds}{usual}."
    if "comebacks" in figures and figures["comebacks"].games >= ENOUGH_GAMES and results.arm.players > 1:
        yield f"A player who trailed halfway wins {w.with_spread(figures['comebacks'])} of games."


def _brief(figure: Figure, noun: str) -> str:
    number = f"{figure.value:,.1f}".removesuffix(".0")
    return f"{number} {noun}{'s' * (number != '1')}"


def _rows(results: Results) -> Iterator[str]:
    for pad, definition in results.arm.game.rules.pads.items():
        rows = {row: results.figures[f"row_share.{pad}.{row}"] for row in definition.rows or ()}
        rows = {row: figure for row, figure in rows.items() if figure.x or pad not in results.landmarks.banked}
        if len(rows) > 1 and all(figure.y > 0 and figure.x >= 0 for figure in rows.values()):
            least, *_, most = sorted(rows, key=lambda row: rows[row].x)
            when = "over all rounds" if pad in results.landmarks.banked else "at the end"
            yield (
                f"Of `{pad}` {when}, `{most}` gives the most ({w.value(rows[most])}) "
                f"and `{least}` the least ({w.value(rows[least])})."
            )
            return


def always_and_never(results: Results, most: int = _MOST_NAMED) -> Iterator[str]:
    """Cards come first. `done` is left out, since it only mirrors the rest."""
    if results.only_random:
        return
    always, never = [], []
    for choice in sorted(results.choices, key=lambda choice: choice.option.sort != "card"):
        if choice.option.sort != "done" and choice.taken.games >= ENOUGH_GAMES:
            low, high = choice.taken.interval() or (0.0, 1.0)
            always += [choice] * (low > _NEARLY_ALWAYS)
            never += [choice] * (high < _NEARLY_NEVER)
    for heading, found in (("Taken nearly whenever on offer", always), ("Hardly ever taken", never)):
        if found:
            yield f"{heading}: {_by_question(found, most)}."


def _by_question(choices: Sequence[Choice], most: int) -> str:
    groups: dict[str, list[str]] = {}
    for choice in choices[:most]:
        groups.setdefault(choice.short, []).append(choice.name)
    rest = [f"and {len(choices) - most} more"] * (len(choices) > most)
    return "; ".join([*(f"{listing(names)} ({short})" for short, names in groups.items()), *rest])


def _skill(matches: Sequence[Results]) -> Iterator[str]:
    for match in matches:
        strong, weak = match.arm.bots[0].name, match.arm.bots[1].name
        figure, fair = match.figures[f"bot.{strong}"], match.fair_share
        if not figure.differs_from(fair, len(matches)):
            verdict = "Too few games to tell whether skill matters"
        else:
            verdict = "Skill matters" if (figure.value or 0) > fair else "Looking further ahead does not help"
        yield f"{verdict}: against {weak}, one {strong} bot wins {w.with_spread(figure)}; a fair share is {fair:.1%}."


def strongest(changes: Sequence[Change]) -> list[Change]:
    """The significant ones: those about the game as a whole first, and then the surest."""

    def rank(change: Change) -> tuple[int, float]:
        detail = _DETAIL.get(change.key.partition(".")[0], 0)
        return detail, (change.high - change.low) / abs(change.size - change.plain_effect)

    return sorted((change for change in changes if change.significant), key=rank)


def of_comparison(base: Results, variant: Results, changes: Sequence[Change]) -> list[str]:
    finished, significant = min(base.finished, variant.finished), strongest(changes)
    found = []
    if finished < ENOUGH_GAMES:
        found.append(f"Too few games to tell what changed: {finished} finished, and it takes {ENOUGH_GAMES}.")
    elif significant:
        found.append(f"{len(significant)} of {w.counted(len(changes), 'figure')} changed by more than chance explains.")
    elif all(change.size == 0 for change in changes):
        found.append(f"All {len(changes)} figures are exactly the same: the variant made no difference to these games.")
    else:
        found.append(f"None of {len(changes)} figures changed by more than chance explains.")
    for change in significant[: _MOST_NAMED + 1]:
        way = "up" if change.size > 0 else "down"
        found.append(f"{change.base.measure.label}: {way} from {w.value(change.base)} to {w.value(change.variant)}.")
    found += _more([change.base.measure.label for change in significant[_MOST_NAMED + 1 :]])
    wins = [change for change in changes if change.key.startswith(("seat.", "order.", "team."))]
    if finished >= ENOUGH_GAMES and any(change.size for change in wins) and not any(c.significant for c in wins):
        reach = max(max(-change.low, change.high) for change in wins)
        found.append(
            f"No seat's or starting place's win share moved by more than {_points(reach)}."
            if reach <= EVEN_WITHIN
            else f"Too few games to tell whether win shares moved: one could have by {_points(reach)}."
        )
    for side, own in (("base", only_in(base, variant)), ("variant", only_in(variant, base))):
        if own:
            found.append(f"Only in the {side}: {w.some([figure.measure.label for figure in own])}.")
    return found + caveats(base)


def of_sweep(played: Sequence[Results], changes: Sequence[Sequence[Change]]) -> list[str]:
    base, *settings = played
    finished = min(results.finished for results in played)
    significant = strongest([change for own in changes for change in own])
    keys = list(dict.fromkeys(change.key for change in significant))
    found = []
    if finished < ENOUGH_GAMES:
        found.append(f"Too few games to tell: under one setting {finished} finished, and it takes {ENOUGH_GAMES}.")
    elif not keys:
        found.append("No setting changed any figure by more than chance explains.")
    for key in keys[: _MOST_NAMED + 1]:
        known = [(own.figures[key], own.arm.label) for own in settings if key in own.figures and own.figures[key].y]
        known = sorted([*known, (base.figures[key], "the base")], key=lambda pair: pair[0].value or 0)
        (low, at_low), (high, at_high) = known[0], known[-1]
        found.append(f"{low.measure.label}: from {w.value(low)} with {at_low} to {w.value(high)} with {at_high}.")
    found += _more([base.figures[key].measure.label for key in keys[_MOST_NAMED + 1 :]])
    if len({results.arm.players for results in played}) > 1:
        found.append(
            "More players mean more decisions and a smaller fair share. That alone does not count as a change."
        )
    return found + caveats(base)


def _more(labels: Sequence[str]) -> list[str]:
    return [f"{len(labels)} more changed too, as the tables show: {w.some(labels, 3)}."] if labels else []
