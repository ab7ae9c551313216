"""Many small runs, for counting how often the statistics are wrong."""

from interpreter import loads
from interpreter.balance.plan import Batch, Plan
from interpreter.balance.playing import PlanRunner
from interpreter.balance.power import powers
from interpreter.balance.results import Results
from interpreter.balance.session import Session

# Under random play the first player gains 1/8, wins 9 games in 16, and a game takes 9/4 decisions.
KUHN = {"seat_score.p1": 1 / 8, "seat.p1": 9 / 16, "decisions": 9 / 4, "taken.opening.bet": 1 / 2}


def repeated(source, arms, runs, games):
    """Independent runs, which share one compilation."""
    session = Session(games, {"seed": 1})
    game = session.load(source)
    sides = tuple(session.arm(source, game, "", None, series) for series in range(arms))
    runner = PlanRunner(Plan(sides, games, session.seed, session.engine, session.move_limit, counts_all=True))
    for run in range(runs):
        yield list(map(Results, runner.arms, runner.play(Batch(run * games, games)).tallies))


# p1 wins if their bid, their raises and a die come to 10. How often they may raise hangs on the bid.
GAMBLE = """
format: 1
name: Gamble
players: 2
cards: {stone: {}}
zones: {deck: {}}
variables: {total: {}}
actions:
  more:
    raise: {do: add 2 to total}
    hold: {}
phases:
  game:
    - {choose: bid, by: p1, from: [0, 1, 5]}
    - set total to bid
    - {offer: more, by: p1, times: 3 if bid == 5 else 1}
    - {random: die, from: 1..12}
    - add die to total
winner: {when: (total >= 10) == (me == p1)}
"""


def _gamble():
    def wins(total):
        return min(12, total + 3) / 12

    low = {bid: (wins(bid) + wins(bid + 2)) / 2 for bid in (0, 1)}
    high = sum(wins(5 + 2 * raises) * ways for raises, ways in enumerate((1, 3, 3, 1))) / 8
    late_raise = sum((wins(7 + 2 * others) - wins(5 + 2 * others)) * ways for others, ways in enumerate((1, 2, 1))) / 4
    return {
        "5": high - (low[0] + low[1]) / 2,
        "0": low[0] - (low[1] + high) / 2,
        "raise": (2 * 2 / 12 + 3 * late_raise) / 5,
    }


WORTH = _gamble()  # between random bots


def repeated_power(runs, games):
    session = Session(games, {"seed": 1})
    game = loads(GAMBLE)
    runner = session.prepare([session.arm(game, game, "", None)], forks=True).runner
    for run in range(runs):
        (tally,) = runner.play(Batch(run * games, games)).tallies
        yield {power.option.name: power for power in powers(Results(runner.arms[0], tally))}
