"""`rules-run GAME`."""

from __future__ import annotations

import click

from interpreter.bots import players_for
from interpreter.cli import common, sitting
from interpreter.cli.narration import Viewpoint


@click.command()
@common.game
@sitting.humans
@common.players
@common.seed
@common.bots
@common.settings
@sitting.viewpoint
@sitting.record
@common.engine
@common.jobs
@common.as_json
def command(
    game: str,
    humans: list[int],
    players: int | None,
    seed: int | None,
    bots: str | None,
    settings: dict[str, str],
    viewpoint: Viewpoint,
    record: str | None,
    engine: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Plays one game, tells it move by move, and ends with the score pad, the winner and the seed."""
    loaded = common.load_game(game, settings)
    if players is None:
        players = players_for(loaded, bots, humans)
    sitting.Sitting(humans, bots, viewpoint, record, engine, as_json).play(loaded.start(players, seed))
