"""Many small runs, for counting how often the statistics are wrong."""

from interpreter.balance.plan import Batch
from interpreter.balance.results import Results
from interpreter.balance.session import Session

# Under random play the first player gains 1/8, wins 9 games in 16, and a game takes 9/4 decisions.
KUHN = {"seat_score.p1": 1 / 8, "seat.p1": 9 / 16, "decisions": 9 / 4, "taken.opening.bet": 1 / 2}


def repeated(source, arms, runs, games):
    """Independent runs, which share one compilation."""
    session = Session(games, {"seed": 1})
    game = session.load(source)
    runner = session.prepare([session.arm(source, game, "", None, series) for series in range(arms)]).runner
    for run in range(runs):
        yield list(map(Results, runner.arms, runner.play(Batch(run * games, games)).tallies))
