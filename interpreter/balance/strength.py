"""Short matches that show how far a report's bots can be trusted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from interpreter.balance import wording as w
from interpreter.balance.changes import change
from interpreter.balance.intervals import ENOUGH_GAMES, Figure
from interpreter.balance.plan import Arm
from interpreter.balance.results import Data, Results
from interpreter.balance.session import Session
from interpreter.bots import BotSpec, parse_bots
from interpreter.kernel.sides import is_for_payoff, score_direction
from interpreter.play.sentences import listing

GAMES, _MOST_MOVES = 60, 5_000
_MOST_GAMES, _DECISIONS = 1_000, 4_000  # of a second match
_SERIES = 1 << 20
_ABOVE_GREEDY = "search:20"


@dataclass(frozen=True)
class Match:
    bot: str
    against: str
    games: int
    share: Figure  # of the wins: for its whole team, or in a co-operative game at a table of its own kind
    par: float  # a fair share, or what a table of the other bots wins
    lead: Figure  # in points; in a co-operative game, its table's score
    par_lead: float
    verdict: Literal["stronger", "weaker", "unclear"]
    together: bool
    is_for_payoff: bool = False

    def plain(self) -> Data:
        share = self.share.plain()
        return {
            "bot": self.bot,
            "against": self.against,
            "games": self.games,
            "win_share": share.pop("value"),
            **share,
            "par": self.par,
            "lead": None if self.lead.value is None else self.lead.value - self.par_lead,
            "verdict": self.verdict,
        }


def measure(session: Session, results: Sequence[Results], games: int = GAMES) -> list[Match]:
    """Of the first arm's bots. Random ones need none, and nor does a run that is too short to tell anything."""
    if not results or session.stopped or results[0].tally.games < ENOUGH_GAMES:
        return []
    base = results[0]
    matches = _played(session, base, games)
    more = min(_MOST_GAMES, _DECISIONS * base.tally.games // max(1, base.tally.decisions))
    # A short game is mostly luck, and more of them cost little, so a warning does not rest on a few.
    if more > 2 * games and any(match.against == "random" and match.verdict != "stronger" for match in matches):
        return _played(session, base, more)
    return matches


def _played(session: Session, base: Results, games: int) -> list[Match]:
    pairs = [
        (bot, parse_bots(name, 1)[0])
        for bot in dict.fromkeys(base.arm.bots)
        for name in ("random", _ABOVE_GREEDY if bot.name == "greedy" else "greedy")
        if bot.name not in ("random", name)
    ]
    if not pairs:
        return []

    def arm(bots: Sequence[BotSpec]) -> Arm:
        return replace(base.arm, bots=tuple(bots), rotate=True, series=_SERIES, teams=base.arm.teams[:1])

    players, own = base.arm.players, base.teams[0] if base.teams else [0]
    if base.together:
        tables = list(dict.fromkeys(bot for pair in pairs for bot in pair))
        arms = [arm([bot] * players) for bot in tables]
    else:
        arms = [arm([bot if seat in own else other for seat in range(players)]) for bot, other in pairs]
    run = session.prepare(arms, -(-games // players) * players, move_limit=_MOST_MOVES)
    played = session.play(run, is_short=True)
    if session.stopped:
        return []
    if base.together:
        return [_beside(played[tables.index(bot)], played[tables.index(other)]) for bot, other in pairs]
    return [_against(each, bot.name, other.name, len(own)) for each, (bot, other) in zip(played, pairs, strict=True)]


def _verdict(*signs: int) -> Literal["stronger", "weaker", "unclear"]:
    """The wins decide, and where they cannot, the points."""
    sign = next(filter(None, signs), 0)
    return "stronger" if sign > 0 else "weaker" if sign < 0 else "unclear"


def _against(results: Results, bot: str, other: str, seats: int) -> Match:
    share, lead, par = results.figures[f"bot.{bot}"], results.figures[f"bot_lead.{bot}"], results.fair_share * seats
    share = replace(share, x=share.x * seats, xx=share.xx * seats**2, xy=share.xy * seats)
    signs = [
        figure.differs_from(level) * (1 if (figure.value or 0) > level else -1)
        for figure, level in ((share, par), (lead, 0.0))
    ]
    for_payoff = is_for_payoff(results.arm.game.rules)
    verdict = _verdict(*(signs[1:] if for_payoff else signs))
    return Match(bot, other, results.tally.games, share, par, lead, 0.0, verdict, False, for_payoff)


def _beside(own: Results, other: Results) -> Match:
    signs = []
    for key, direction in (("won", 1), ("score", score_direction(own.arm.game.rules))):
        found = change(other, own, key, 1, paired=False) if min(own.finished, other.finished) > 1 else None
        signs.append(direction * (1 if found.size > 0 else -1) if found and found.significant else 0)
    won, score = (other.figures[key].value or 0.0 for key in ("won", "score"))
    names = own.arm.bots[0].name, other.arm.bots[0].name
    return Match(*names, own.tally.games, own.figures["won"], won, own.figures["score"], score, _verdict(*signs), True)


def findings(matches: Sequence[Match]) -> Iterator[str]:
    for bot in dict.fromkeys(match.bot for match in matches):
        own = [match for match in matches if match.bot == bot]
        yield f"How strong the bots are, in {own[0].games} games each: {bot} {_results(own)}."
        for match in own:
            if match.against == "random" and match.verdict != "stronger":
                yield (
                    f"Warning: {bot} did no better than random there. Either it is too weak to judge this game by, "
                    "or choices hardly matter." + " Try `--bots trained`." * (not bot.startswith("trained"))
                )
                break
            if match.verdict == "weaker":
                better = "trained` or `search" if bot == "greedy" else match.against
                yield f"Warning: {bot} is weaker than {match.against}, so check what matters with `{better}` bots."


def _results(matches: Sequence[Match]) -> str:
    first = matches[0]
    if first.together:
        others = [f"{match.against} {match.par:.0%} and {match.par_lead:,.1f}" for match in matches]
        return f"wins {first.share.value or 0:.0%} and scores {first.lead.value or 0:,.1f}; {'; '.join(others)}"
    if first.is_for_payoff:
        leads = [f"{w.with_spread(match.lead)} against {match.against}" for match in matches]
        return f"leads by {listing(leads)}, in points a game"
    shares = [f"{w.with_spread(match.share)} against {match.against}" for match in matches]
    return f"wins {listing(shares)}, where a fair share is {first.par:.0%}"
