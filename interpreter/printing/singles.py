"""A PNG for each card."""

from __future__ import annotations

import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from interpreter.printing.deck import Card
from interpreter.printing.paper import INCH

if TYPE_CHECKING:
    from interpreter.printing.typesetter import Typesetter

MOST_PIXELS = 8_000  # along a card's longer side
_HEADER = 33  # bytes of a PNG, to the end of its first chunk
_BATCH_PIXELS = 40_000_000  # drawn at a time, since all of a batch is held in memory


@dataclass(frozen=True)
class Single:
    name: str  # of its file
    card: Card
    side: str


def slug(text: str) -> str:
    """Part of a file's name that every system takes."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:48].rstrip("-") or "card"


def singles(cards: Sequence[Card], backs: bool) -> list[Single]:
    """Each copy's front, and each different back. The names stay the same when other cards come and go."""
    sides = [(slug(card.look.id), card, "front") for card in cards]
    if backs:
        sides += [(slug(f"back {back}"), card, "back") for back, card in {c.look.back: c for c in cards}.items()]
    seen: Counter[str] = Counter()
    found = []
    for stem, card, side in sides:
        seen[stem] += 1
        found.append(Single(f"{stem}_{seen[stem]}.png", card, side))
    return found


def pngs(typesetter: Typesetter, wanted: Sequence[Single], dpi: int) -> Iterator[tuple[Single, bytes]]:
    style = typesetter.style
    alike: dict[tuple[Card, str], list[Single]] = {}
    for single in wanted:
        alike.setdefault((single.card, single.side), []).append(single)
    sides, batch = list(alike), max(1, int(_BATCH_PIXELS / (style.size.width * style.size.height * (dpi / INCH) ** 2)))
    for start in range(0, len(sides), batch):
        some = sides[start : start + batch]
        for side, png in zip(some, typesetter.pngs(some, dpi, style.bleed), strict=True):
            yield from ((single, _with_dpi(png, dpi)) for single in alike[side])


def _with_dpi(png: bytes, dpi: int) -> bytes:
    """Says how large the picture is meant to be, without the cost of packing its pixels again."""
    per_metre = round(dpi * 1000 / INCH)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    return png[:_HEADER] + struct.pack(">I13sI", 9, chunk, zlib.crc32(chunk)) + png[_HEADER:]
