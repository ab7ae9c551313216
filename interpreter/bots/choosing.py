"""A bot's move for a host that keeps nothing between requests."""

from __future__ import annotations

from pathlib import Path

from interpreter.bots.parameters import split_names
from interpreter.bots.protocol import Bot
from interpreter.bots.seats import Seats
from interpreter.bots.specs import DEFAULT_BOT, parse_bots
from interpreter.errors import IllegalMove, SetupError
from interpreter.kernel.bots import RANDOM, TRAINED
from interpreter.play.decisions import Move
from interpreter.play.naming import seat_name
from interpreter.play.origins import as_seed
from interpreter.play.searching import borrowed
from interpreter.play.state import State


def choose(state: State, player: int, bot: str | Bot = DEFAULT_BOT, seed: int = 0) -> Move:
    """The move of a bot for a seat that is being asked; it is not played. Any number of threads may call it.

    `bot` is a name, or an object with a `choose` method. The move is the one that new `Seats` with this seed would
    make. Raises IllegalMove if the seat is not being asked, and SetupError for a bot that is unknown or fails.
    """
    if player is None:
        raise ValueError("a spectator has no move")
    seed, player, game, players = as_seed(seed), state._observer(player), state.game, state.players
    if (decision := state.decision(player)) is None:
        raise IllegalMove("the game is over" if state.over else f"{seat_name(player)} is not being asked")
    if not isinstance(bot, str):
        if isinstance(bot, type) or not callable(getattr(bot, "choose", None)):
            raise SetupError(f"a bot is a name, or an object with a `choose` method, not {bot!r:.80}")
        seats = Seats(game, players, "random", seed)
        seats.seat(player, bot)
        return seats.choose(state, player)
    if split_names(bot)[1:]:
        raise SetupError(f"`{bot[:80]}` names several bots", "name the one for this seat")
    file = bot.strip().removeprefix("trained:")
    if file != bot.strip() and (version := _version(file)):  # Reading a policy takes far longer than a move.
        key, specs = (file, version), None
    else:
        specs = parse_bots(bot, players)
        if specs[0].code in (None, RANDOM):
            alone = parse_bots("random", players)
            alone[player] = specs[0]
            return Seats(game, players, alone, seed).choose(state, player)
        key = (specs[0].name if specs[0].code == TRAINED else "", (0, 0))
    with borrowed(state._compiled, (Seats, key), lambda: Seats(game, players, specs or bot, seed)) as seats:
        seats.specs = specs or seats.specs
        seats.begin(seed)
        if decision.moves[1:]:
            state._remember(player, eager=True)
        return seats.choose(state, player)


def _version(file: str) -> tuple[int, int] | None:
    try:
        found = Path(file).expanduser().stat()
    except (OSError, ValueError, RuntimeError):
        return None
    return found.st_mtime_ns, found.st_size
