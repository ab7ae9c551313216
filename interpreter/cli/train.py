"""`rules-run train`."""

from __future__ import annotations

import os
from contextlib import closing

import click

from interpreter.cli import common, lab, signals
from interpreter.cli.training import TrainingLine
from interpreter.learning.coach import find_policy
from interpreter.learning.policy import Budget
from interpreter.saves.files import Output


@click.command()
@common.game
@click.option("--out", "-o", required=True, metavar="FILE", help="Where to write the policy, for --bots trained:FILE.")
@common.players
@click.option("--games", "-n", type=common.WholeNumber(1, 10**12), metavar="N", help="Train on this many games.")
@click.option(
    "--seconds", type=click.FloatRange(0, 10**7, min_open=True), metavar="N", help="Train for this long. Default: 60."
)
@click.option("--from", "policy_file", metavar="FILE", help="Train on from this policy, which may be of other rules.")
@common.settings
@common.seed
@common.as_json
@common.engine
@common.jobs
def command(
    game: str,
    out: str,
    players: int | None,
    games: int | None,
    seconds: float | None,
    policy_file: str | None,
    settings: dict[str, str],
    seed: int | None,
    as_json: bool,
    engine: str | None,
    jobs: int | None,
) -> None:
    """Teaches a bot GAME by self-play, and says what it learned. Ctrl-C keeps the best policy so far.

    \b
      rules-run train seasalt --out seasalt.policy
      rules-run seasalt --human 1 --bots trained:seasalt.policy
    """
    from interpreter.balance.lessons import GAMES, lessons
    from interpreter.learning.training import Stopped, Trainer

    if seconds != seconds:  # Not a number passes every range.
        raise click.BadParameter("it must be a number", param_hint="--seconds")
    loaded, earlier = common.load_game(game, settings), None if policy_file is None else find_policy(policy_file)
    if players is None and earlier and earlier.players in loaded.players:
        players = earlier.players
    output, seed = Output(out, loaded), int.from_bytes(os.urandom(4)) if seed is None else seed
    trainer = Trainer(loaded, players, engine, jobs or lab.cores())
    budget = Budget(games, seconds) if games or seconds else Budget()
    try:
        with closing(TrainingLine()) as line:
            policy = trainer.train(budget, seed, earlier, lambda standing: line(f"Learning {loaded.name}", standing))
    except Stopped as stop:
        output.write(stop.policy.text)
        common.note(f"Stopped. The best policy so far, after {stop.policy.games:,} games, is in {out}.")
        raise click.exceptions.Exit(signals.exit_status()) from None
    output.write(policy.text)
    common.note(f"The policy is in {out}. Seat it with --bots trained:{out}")
    lab.write(lessons(loaded, game, policy, seed, max(30, min(GAMES, policy.games // 4)), engine), as_json, None)
