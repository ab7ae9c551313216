"""Computer players: the built-in ones, and those written in Python."""

from interpreter.bots.choosing import choose
from interpreter.bots.parameters import split_names
from interpreter.bots.protocol import Bot, BotError, Sample
from interpreter.bots.seats import Seats
from interpreter.bots.specs import DEFAULT_BOT, BotSpec, parse_bots, players_for

__all__ = [
    "DEFAULT_BOT",
    "Bot",
    "BotError",
    "BotSpec",
    "Sample",
    "Seats",
    "choose",
    "parse_bots",
    "players_for",
    "split_names",
]
