"""`rules-run serve`: the table in a browser."""

from __future__ import annotations

import contextlib
import re
import threading
import webbrowser

import click

from dsl.diagnostics import printable
from interpreter.bots import DEFAULT_BOT, parse_bots, players_for
from interpreter.cli import common
from interpreter.errors import SetupError
from interpreter.play.naming import seat_name
from interpreter.web.rulebook import Rulebook
from interpreter.web.seating import PERSON, Seating, link
from interpreter.web.server import USUAL_PORT, Server
from interpreter.web.table import Table


def _people(written: tuple[str, ...], players: int) -> set[int]:
    words = [word.strip().lower() for text in written or ("1",) for word in text.split(",")]
    if words in (["all"], ["none"]):
        return set(range(players if words == ["all"] else 0))
    for word in words:
        if not re.fullmatch("p?[0-9]{1,3}", word) or not 1 <= int(word.lstrip("p")) <= players:
            message = f"`{printable(word[:40])}` is not a seat: write 1 to {players}, `all` or `none`"
            raise click.BadParameter(message, param_hint="--human")
    return {int(word.lstrip("p")) - 1 for word in words}


def _occupants(people: set[int], bots: str, players: int) -> list[str]:
    """`bots` names one bot for all, one for each seat, or one for each seat that has no person."""
    free = [seat for seat in range(players) if seat not in people]
    seats = free if bots.count(",") + 1 == len(free) else range(players)
    try:
        named = dict(zip(seats, parse_bots(bots, len(seats)), strict=True))
    except SetupError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--bots") from None
    return [PERSON if seat in people else named[seat].name for seat in range(players)]


@click.command()
@common.game
@common.players
@click.option("--human", multiple=True, metavar="SEATS", help="The people's seats: 1,3 or all or none. Default: 1.")
@common.bots
@common.seed
@common.settings
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets other devices in.")
@click.option("--port", type=common.WholeNumber(0, 65535), metavar="N", help=f"Default: {USUAL_PORT}, or any free one.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Answer to this host name too, as a tunnel needs.")
@click.option(
    "--pace", type=common.WholeNumber(0, 60_000), default=600, metavar="MS", help="A bot's pause. Default: 600."
)
@click.option("--no-browser", is_flag=True, help="Print the link without opening it.")
def command(
    game: str,
    players: int | None,
    human: tuple[str, ...],
    bots: str | None,
    seed: int | None,
    settings: dict[str, str],
    host: str,
    port: int | None,
    allow_host: tuple[str, ...],
    pace: int,
    no_browser: bool,
) -> None:
    """Opens a table for GAME in a browser, and reloads the rules whenever their files are saved."""
    rulebook = Rulebook(game, settings)
    common.show_diagnostics(rulebook.game.warnings)
    if players is None:
        most = rulebook.game.players[-1]
        everyone = [text.strip().lower() for text in human] == ["all"]
        players = players_for(rulebook.game, bots, () if everyone else _people(human, most))
    players = rulebook.game.seats(players)
    seating = Seating(_occupants(_people(human, players), bots or DEFAULT_BOT, players))
    table = Table(rulebook, seating, seed, pace / 1000)
    if not re.fullmatch(r"[A-Za-z0-9._:-]{1,253}", host):
        raise click.BadParameter(f"`{printable(host[:80])}` is not an address or a host name", param_hint="--host")
    try:
        server = Server(table, host, port, allow_host)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0].lower()
        common.complain(f"cannot listen on {host}, port {port or USUAL_PORT}: {cause}", "try another --host or --port")
        raise click.exceptions.Exit(1) from None
    own = server.here + link(seating.designer_key)
    click.echo(f"{common.styled(rulebook.game.name, bold=True)} for {players}. Ctrl-C closes the table.")
    click.echo(f"  designer  {own}")
    for seat, path in enumerate(seating.links):
        if path and (seating.people[1:] or server.elsewhere):
            click.echo(f"  {seat_name(seat):<8}  {server.elsewhere or server.here}{path}")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=(own,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run_table()
