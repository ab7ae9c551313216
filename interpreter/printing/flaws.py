"""What will not come out as the designer wrote it, each with its cards and its place in the file."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass

from dsl.codes import Code
from dsl.diagnostics import Diagnostic, Span
from interpreter.play.game import Game
from interpreter.play.sentences import listing
from interpreter.printing.deck import Card
from interpreter.printing.summary import Summary
from interpreter.printing.typesetter import Typesetter

_MOST_NAMED = 8
_PARTS = {"starts_in": "starting zone", "players": "number of players"}
_FONT_HELP = "install a font that has it, or put one in a folder and add --fonts FOLDER"


@dataclass(frozen=True)
class Flaw:
    diagnostic: Diagnostic
    cards: tuple[str, ...]  # their ids


def flaws(typesetter: Typesetter, game: Game, summary: Summary | None) -> list[Flaw]:
    """For what has been drawn. Cards that share a fault at one place in the file share a warning."""
    texts = {card: dict(_texts(card)) for card in typesetter.numbers}
    page = json.dumps(asdict(summary), ensure_ascii=False) if summary else ""
    missing = typesetter.missing({*page, *(c for parts in texts.values() for text in parts.values() for c in text)})
    found: dict[tuple[Code, Span, str, str | None], dict[str, None]] = {}

    def add(code: Code, card: Card, part: str, message: str, help: str | None) -> None:
        written = card.face.written.get(part)
        found.setdefault((code, written.span if written else card.face.span, message, help), {})[card.look.id] = None

    for card, parts in texts.items():
        if why := typesetter.unusable.get(card.look.image):
            add(Code.UNUSABLE_PICTURE, card, "image", f"the picture `{card.look.image}` {why.message}", why.help)
        for part, text in parts.items():
            if lacking := [c for c in dict.fromkeys(text) if c in missing]:
                add(Code.MISSING_FONT, card, part, f"no font has {_characters(lacking)}", _FONT_HELP)
    for card, part in sorted(typesetter.overflows, key=lambda found: typesetter.numbers[found[0]]):
        message = f"the {_PARTS.get(part, part)} does not fit, even in the smallest type"
        add(Code.TEXT_OVERFLOWS, card, part, message, "shorten it, or choose a larger --size")
    flawed = [
        Flaw(Diagnostic.of(code, span, f"{_cards(list(cards))}: {message}", help), tuple(cards))
        for (code, span, message, help), cards in found.items()
        if not span.allows(code)
    ]
    lacking = [c for c in dict.fromkeys(page) if c in missing]
    if lacking and not game.rules.span.allows(Code.MISSING_FONT):
        message = f"on the last page: no font has {_characters(lacking)}"
        flawed.append(Flaw(Diagnostic.of(Code.MISSING_FONT, game.rules.span, message, _FONT_HELP), ()))
    return flawed


def _texts(card: Card) -> Iterator[tuple[str, str]]:
    look = card.look
    yield from (("name", look.name), ("text", look.text), ("back", look.back))
    yield "", " ".join((look.index, look.glyph, *look.symbols, *look.details, card.starts_in))


def _some(words: list[str]) -> str:
    more = len(words) - _MOST_NAMED
    return listing([*words[:_MOST_NAMED], f"{more:,} more"] if more > 1 else words)


def _cards(ids: list[str]) -> str:
    return f"card{'s' * (len(ids) > 1)} {_some([f'`{id}`' for id in ids])}"


def _characters(characters: Iterable[str]) -> str:
    return _some(
        [f"{c} (U+{ord(c):04X})" if unicodedata.category(c)[0] != "C" else f"U+{ord(c):04X}" for c in characters]
    )
