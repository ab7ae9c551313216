"""`rules-run serve`: the table in a browser."""

from __future__ import annotations

import contextlib
import re
import shlex
import threading
import time
import webbrowser
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import click

from dsl.diagnostics import printable
from interpreter.bots import DEFAULT_BOT, parse_bots, players_for, split_names
from interpreter.cli import common
from interpreter.errors import SetupError
from interpreter.play.game import Game
from interpreter.play.loading import locate
from interpreter.play.naming import seat_name
from interpreter.web.playtests import Playtests
from interpreter.web.rulebook import Rulebook
from interpreter.web.seating import PERSON, Seating, link
from interpreter.web.server import USUAL_PORT, Server
from interpreter.web.storage import Archive, StorageError
from interpreter.web.table import Table

_NAME = re.compile(r"[A-Za-z0-9._:-]{1,253}")
_MOST_OFFERED = 3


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
    seats = free if len(split_names(bots)) == len(free) else range(players)
    try:
        named = dict(zip(seats, parse_bots(bots, len(seats)), strict=True))
    except SetupError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--bots") from None
    return [PERSON if seat in people else named[seat].name for seat in range(players)]


def _host_seat(written: str, people: set[int]) -> int | None:
    word = written.strip().lower()
    seats = {name: seat for seat in people for name in (str(seat + 1), seat_name(seat))}
    if word != "none" and word not in seats:
        message = f"`{printable(word[:40])}` is not among the seats of --human, nor `none`"
        raise click.BadParameter(message, param_hint="--seat")
    return seats.get(word)


def _site(written: str) -> str:
    """People paste a tunnel's whole address."""
    site = re.sub(r"^https?://", "", written.strip().lower()).removesuffix("/")
    if not _NAME.fullmatch(site):
        raise click.BadParameter(f"`{printable(written[:80])}` is not a host name", param_hint="--allow-host")
    return site


@dataclass(frozen=True)
class _Flags:
    """What is kept with a table, and holds again when it is resumed unless it is given anew."""

    settings: dict[str, str] = field(default_factory=dict)
    host: str = "127.0.0.1"
    port: int | None = None
    allow_host: Sequence[str] = ()
    pace: int = 600
    keep: str | None = None


@click.command()
@common.game
@common.players
@click.option("--human", multiple=True, metavar="SEATS", help="The people's seats: 1,3 or all or none. Default: 1.")
@click.option("--seat", metavar="SEAT", help="Your own among them, or none. Default: the first.")
@common.bots
@common.seed
@common.settings
@click.option("--resume", is_flag=True, help="Carry on at this game's last table, with the same links.")
@click.option("--table", "number", type=common.WholeNumber(1, 10**9), metavar="N", help="Resume that earlier table.")
@click.option("--keep", metavar="FOLDER", help="Keep each finished game there, with its notes.")
@click.option("--host", metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets other devices in.")
@click.option("--port", type=common.WholeNumber(0, 65535), metavar="N", help=f"Default: {USUAL_PORT}, or any free one.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Answer to this host name too, as a tunnel needs.")
@click.option("--pace", type=common.WholeNumber(0, 60_000), metavar="MS", help="A bot's pause. Default: 600.")
@click.option("--no-browser", is_flag=True, help="Print the link without opening it.")
def command(
    game: str,
    players: int | None,
    human: tuple[str, ...],
    seat: str | None,
    bots: str | None,
    seed: int | None,
    resume: bool,
    number: int | None,
    no_browser: bool,
    **flags: Any,
) -> None:
    """Opens a table for GAME in a browser, and reloads the rules whenever their files are saved."""
    given = {name: value for name, value in flags.items() if value not in (None, (), {})}
    given |= {"allow_host": [*map(_site, given["allow_host"])]} if "allow_host" in given else {}
    archive, resume = Archive(locate(game)), resume or number is not None
    if resume:
        if human or (players, seat, bots, seed) != (None,) * 4:
            raise click.UsageError("a resumed table has its own seats and deal: change them on its page")
        table, chosen = _resumed(game, archive, number, given)
    else:
        chosen = _Flags(**given)
        rulebook = Rulebook(game, chosen.settings)
        table = Table(rulebook, _seating(rulebook.game, players, human, seat, bots), seed, chosen.pace / 1000)
    with contextlib.ExitStack() as stack:
        stack.callback(lambda: table.storage.close() if table.storage else None)
        common.show_diagnostics(table.rulebook.game.warnings)
        table.playtests = None if chosen.keep is None else Playtests(chosen.keep, table.rulebook.path.stem)
        server = _server(table, chosen, resume)
        kept = str(table.playtests.folder) if table.playtests else None
        table.flags = asdict(replace(chosen, port=server.listener.getsockname()[1], keep=kept))
        others = _open_storage(table, archive)
        _print_links(server)
        last = others and _last_used(archive)
        for other, facts in list(others.items())[:_MOST_OFFERED]:
            how = shlex.join(
                ["rules-run", "serve", game, *(["--table", str(other)] if resume or other != last else ["--resume"])]
            )
            click.echo(common.styled(f"A game from {_day(facts)} is unfinished. To carry on with it: {how}"))
        if not no_browser:
            own = server.here + link(table.seating.designer_key)
            threading.Thread(target=webbrowser.open, args=(own,), daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.run_table()


def _seating(game: Game, players: int | None, human: tuple[str, ...], seat: str | None, bots: str | None) -> Seating:
    if players is None:
        everyone = [text.strip().lower() for text in human] == ["all"]
        players = players_for(game, bots, () if everyone else _people(human, game.players[-1]))
    people = _people(human, game.seats(players))
    seating = Seating(_occupants(people, bots or DEFAULT_BOT, players))
    if seat is not None:
        seating.host_seat = _host_seat(seat, people)
    return seating


def _last_used(archive: Archive) -> int | None:
    """The last table at which anybody has played, or else the last that was opened."""
    closed = {number: facts for number, facts in archive.closed().items() if facts}
    return next(iter([*(number for number in closed if closed[number].get("used")), *closed, *archive.numbers()]), None)


def _resumed(game: str, archive: Archive, number: int | None, given: dict[str, Any]) -> tuple[Table, _Flags]:
    storage = None
    try:
        number = number or _last_used(archive)
        if number is None:
            Rulebook(game)  # A misspelt name has a better message of its own.
            common.complain(f"there is no table of {game} to resume", "leave out --resume to open one")
            raise click.exceptions.Exit(1)
        storage = archive.open(number)
        try:
            stored = storage.read()
            flags = _Flags(**stored.facts["flags"] | given)
            table = Table.resumed(Rulebook(game, flags.settings), stored, flags.pace / 1000)
        except (KeyError, TypeError):
            raise StorageError(f"{storage.path}: it is damaged") from None
    except BaseException as error:
        if storage:
            storage.close()
        if not isinstance(error, StorageError):
            raise
        common.complain(f"the table cannot be resumed: {error}", "leave out --resume to open a new one")
        raise click.exceptions.Exit(1) from None
    table.storage = storage
    return table, flags


def _server(table: Table, flags: _Flags, resume: bool) -> Server:
    host, port = flags.host, flags.port
    if not _NAME.fullmatch(host):
        raise click.BadParameter(f"`{printable(host[:80])}` is not an address or a host name", param_hint="--host")
    try:
        return Server(table, host, port, flags.allow_host)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0].lower()
        help = "try another --host or --port" + "; the links keep all but that part" * resume
        common.complain(f"cannot listen on {host}, port {port or USUAL_PORT}: {cause}", help)
        raise click.exceptions.Exit(1) from None


def _open_storage(table: Table, archive: Archive) -> dict[int, dict[str, Any]]:
    """Stores the table before its links are printed. Gives the other tables that have an unfinished game."""
    try:
        closed = archive.closed()
        table.storage = table.storage or archive.create()
    except StorageError as error:
        common.warn(f"this table is not kept on disk, so it cannot be resumed: {error}")
        return {}
    archive.discard(number for number, facts in closed.items() if facts and not facts.get("used"))
    table.commit()
    return {number: facts for number, facts in closed.items() if facts.get("used") and not facts.get("over")}


def _day(facts: dict[str, Any]) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(facts.get("when")))


def _print_links(server: Server) -> None:
    table, seating = server.table, server.table.seating
    address = server.addresses[0] if server.addresses else server.here
    again = "; --resume opens it again" if table.storage else ""
    click.echo(
        f"{common.styled(table.state.game.name, bold=True)} for {seating.players}. Ctrl-C closes the table{again}."
    )
    click.echo(f"  designer  {server.here}{link(seating.designer_key)}")
    for seat, path in enumerate(seating.links):
        if path and (seating.friends or server.addresses):
            whose = "your own seat" if seat == seating.host else seating.seats[seat].name
            click.echo(common.styled(f"  {seat_name(seat):<8}  {address}{path}" + f"  ({whose})" * bool(whose)))
    if seating.free:
        click.echo(f"  invite    {address}{seating.invitation}")
