"""What a page is told once about a game: its cards, their looks, and the types of its values."""

from __future__ import annotations

import zlib
from dataclasses import asdict
from typing import Any

from dsl.model import types as t
from dsl.model.faces import printed
from interpreter.kernel.sides import is_cooperative
from interpreter.looks import IMAGE_TYPES as IMAGE_TYPES
from interpreter.looks import image_file as image_file
from interpreter.looks import looks
from interpreter.looks.guide import guide, quantity
from interpreter.play.game import Game


def cards(game: Game, players: int) -> list[dict[str, Any]]:
    """`Game.cards`, with looks, the formulas that a face alone settles, and an address in place of an image's path."""
    attributes, described = game.rules.attributes, game.cards(players)
    references = [name for name, attribute in attributes.items() if attribute.type.values is game.rules.kinds]
    in_use = [(face, look) for face, look in looks(game.rules, players).items() if face.copies(players)]
    for number, (card, (face, look)) in enumerate(zip(described, in_use, strict=True)):
        card["printed"] = printed(face, players)
        card["references"] = references
        if card["image"]:
            card["image"] = f"image/{number}?{zlib.crc32(card['image'].encode(errors='replace'))}"
        card["look"] = {key: value for key, value in asdict(look).items() if key not in card or key == "name"}
    return described


def words(game: Game, players: int) -> dict[str, Any]:
    """The guide, and how the final score is worked out if that is not a row of the pad."""
    payoff = game.rules.winner.payoff
    return asdict(guide(game, players)) | {"payoff": payoff and quantity(payoff)}


def layout(game: Game, players: int) -> dict[str, Any]:
    """What the rules say of how to lay the game out, beyond what a view has."""
    rules, described = game.rules, game.rules.help.variables
    stores = [*rules.variables.values(), *rules.card_variables.values()]
    plain = game.compiled(players).naming.plain
    return {
        "quiet_zones": [name for name, zone in rules.zones.items() if zone.quiet],
        "zones_by_kind": [name for name, zone in rules.zones.items() if zone.per_value is rules.kinds],
        # Where a file explains its variables, one that it neither explains nor logs is of no use to a player.
        "bookkeeping": [each.name for each in stores if described and each.quiet and each.name not in described],
        "card_variables": {
            name: {"sort": _sort(variable.type), "start": plain(variable.type, variable.start[players])}
            for name, variable in rules.card_variables.items()
            if not variable.modifies
        },
        "together": is_cooperative(rules, players),
    }


def sorts(game: Game) -> dict[str, str]:
    """What each variable and definition holds, or holds a list of: a seat and a number look alike in JSON."""
    types = {name: variable.type for name, variable in game.rules.variables.items()}
    types |= {name: definition.body.type for name, definition in game.rules.definitions.items()}
    return {name: _sort(type) for name, type in types.items()}


def _sort(type: t.Type) -> str:
    return _sort(type.item) if type.item else type.sort
