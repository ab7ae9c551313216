"""What a page is told once about a game: its cards, their looks, and the types of its values."""

from __future__ import annotations

import zlib
from dataclasses import asdict
from typing import Any

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.faces import printed
from dsl.model.rules import Rules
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
    are_kinds_plain = len({face.kind for face in rules.faces}) == len(rules.faces)
    plain = game.compiled(players).naming.plain
    return {
        "quiet_zones": [name for name, zone in rules.zones.items() if zone.quiet],
        "supplies": [name for name, zone in rules.zones.items() if zone.per_value is rules.kinds and are_kinds_plain],
        "by_value": [name for name, zone in rules.zones.items() if zone.per_value],
        "sources": _sources(rules),
        "team_of": rules.teams[players] if rules.teams else None,
        "team_variables": [each.name for each in stores if each.teams],
        # Where a file explains its variables, one that it neither explains nor logs is of no use to a player.
        "bookkeeping": [each.name for each in stores if described and each.quiet and each.name not in described],
        "card_variables": {
            name: {"sort": _sort(variable.type), "start": plain(variable.type, variable.start[players])}
            for name, variable in rules.card_variables.items()
            if not variable.modifies
        },
        "together": is_cooperative(rules, players),
    }


def _sources(rules: Rules) -> dict[str, str]:
    """The shared zone from which each action without arguments takes a card as its first step."""
    found: dict[str, set[str | None]] = {}
    for action in (action for menu in rules.menus for action in menu.actions if not action.arguments):
        first = next(iter(action.body.steps), None)
        source = first.source if isinstance(first, s.Deal) else first.cards if isinstance(first, s.Move) else None
        places = [part for part in (source.walk() if source else ()) if isinstance(part, x.Place)]
        is_fixed = len(places) == 1 and isinstance(places[0].store, x.Zone) and not (places[0].owner or places[0].key)
        found.setdefault(action.name, set()).add(places[0].store.name if is_fixed else None)
    return {name: zone for name, (zone, *others) in found.items() if zone and not others}


def sorts(game: Game) -> dict[str, str]:
    """What each variable and definition holds, or holds a list of: a seat and a number look alike in JSON."""
    types = {name: variable.type for name, variable in game.rules.variables.items()}
    types |= {name: definition.body.type for name, definition in game.rules.definitions.items()}
    return {name: _sort(type) for name, type in types.items()}


def _sort(type: t.Type) -> str:
    return _sort(type.item) if type.item else type.sort
