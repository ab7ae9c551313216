"""Settings such as `KIND.cost=3`, which change a kind of card as a variant would."""

from __future__ import annotations

from dsl.codes import Code
from dsl.diagnostics import Report, suggest
from dsl.format import CARD
from dsl.reading.merging import Merger
from dsl.reading.nodes import Mapping, Node, Scalar
from dsl.reading.problems import shown


def with_card_settings(game: Mapping, settings: dict[str, Node], report: Report) -> Mapping:
    """Each setting's name is a kind, a dot, and an attribute or a key such as `copies`."""
    cards, attributes = game.get("cards"), game.get("attributes")
    if not isinstance(cards, Mapping):
        return game  # The checker says what is wrong with it.
    keys = [*(attributes.entries if isinstance(attributes, Mapping) else ()), *CARD.keys]
    for name, value in settings.items():
        kind, _, key = (part.strip() for part in name.rpartition("."))
        if kind not in cards.entries:
            message = f"the game has no card {shown(kind)}"
            report.error(Code.UNKNOWN_OPTION, value.span, message, suggest(kind, cards.entries))
        elif key not in keys:
            report.error(Code.UNKNOWN_OPTION, value.span, f"cards have no {shown(key)}", suggest(key, keys))
        else:
            for step in (key, kind, "cards"):
                value = Mapping(value.span, {step: (Scalar(value.span, step), value)})
            assert isinstance(value, Mapping)
            game = Mapping(game.span, Merger(report).merge_game(game, value).entries)
    return game
