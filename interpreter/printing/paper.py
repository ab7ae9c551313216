"""Sizes, and where cards lie on a sheet of paper. Lengths are in millimetres, from the top left corner."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, assert_never

from dsl.diagnostics import suggest
from interpreter.errors import SetupError

Flip = Literal["long", "short"]  # the edge over which a duplex printer turns the sheet


class Size(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return f"{self.width:g} x {self.height:g} mm"


PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
CARDS = {
    "poker": Size(63.5, 88.9),
    "bridge": Size(57.15, 88.9),
    "tarot": Size(69.85, 120.65),
    "mini": Size(44.45, 63.5),
}
SHORTEST_SIDE, LONGEST_SIDE = 25, 280
INCH = 25.4
MARGIN = 6  # Printers do not reach a sheet's edge.
_MILLIMETRES = {"mm": 1, "cm": 10, "in": INCH, '"': INCH}
_LENGTH = r'([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+))\s*(mm|cm|in|")?'


def _millimetres(number: str, unit: str | None) -> float:
    return round(float(number.replace(",", ".")) * _MILLIMETRES[unit or "mm"], 3)


def length(text: str, least: float, most: float) -> float:
    """`3`, `3mm` or `0.125in`."""
    if not (match := re.fullmatch(_LENGTH, text.strip().lower())):
        raise SetupError(f"`{text[:40]}` is not a length", "write millimetres, as in 3, or inches, as in 0.125in")
    if not least <= (found := _millimetres(*match.groups())) <= most:
        raise SetupError(f"it must be from {least:g} to {most:g} mm")
    return found


def card_size(text: str) -> Size:
    """A size's name, `63x88` or `2.5x3.5in`."""
    word = text.strip().lower()
    if word in CARDS:
        return CARDS[word]
    if not (match := re.fullmatch(rf"{_LENGTH}\s*[x*\N{{MULTIPLICATION SIGN}}]\s*{_LENGTH}", word)):
        help = f"write {', '.join(CARDS)}, or width and height, as in 63x88 or 2.5x3.5in"
        raise SetupError(f"`{text[:40]}` is not a size", help if word[:1].isdigit() else suggest(word, CARDS) or help)
    size = Size(_millimetres(match[1], match[2] or match[4]), _millimetres(match[3], match[4] or match[2]))
    if min(size) < SHORTEST_SIDE or max(size) > LONGEST_SIDE:
        message = f"a card's sides must be from {SHORTEST_SIDE} to {LONGEST_SIDE} mm, and this is {size}"
        raise SetupError(message, "for inches, write 2.5x3.5in" if max(size) < SHORTEST_SIDE else None)
    return size


class Place(NamedTuple):
    """A card's centre, and how many degrees it is turned clockwise."""

    x: float
    y: float
    turn: int


@dataclass(frozen=True)
class Grid:
    """As many cards as fit, in the middle of an upright sheet. Without bleed, neighbours share a cut."""

    paper: Size
    cell: Size  # a card as it lies, without its bleed
    bleed: float
    turn: int

    @classmethod
    def of(cls, paper: Size, card: Size, bleed: float) -> Grid:
        upright, sideways = cls(paper, card, bleed, 0), cls(paper, Size(card.height, card.width), bleed, 90)
        best = max(upright, sideways, key=lambda grid: len(grid.places))
        if not best.places:
            with_bleed = f" with {bleed:g} mm of bleed" if bleed else ""
            raise SetupError(f"a card of {card}{with_bleed} does not fit on paper of {paper} inside its margins")
        return best

    def _centres(self, axis: int) -> list[float]:
        step = self.cell[axis] + 2 * self.bleed
        count = int((self.paper[axis] - 2 * MARGIN) / step)
        return [self.paper[axis] / 2 + step * (n - (count - 1) / 2) for n in range(count)]

    @property
    def places(self) -> list[Place]:
        """In reading order, for one who holds the cards upright."""
        if self.turn:
            return [Place(x, y, self.turn) for x in reversed(self._centres(0)) for y in self._centres(1)]
        return [Place(x, y, 0) for y in self._centres(1) for x in self._centres(0)]

    def sheets(self, cards: int) -> int:
        return math.ceil(cards / len(self.places))

    def cuts(self, axis: int) -> list[float]:
        return sorted({round(at + side * self.cell[axis] / 2, 4) for at in self._centres(axis) for side in (-1, 1)})

    def behind(self, place: Place, flip: Flip, offset: tuple[float, float]) -> Place:
        """Where on the next page a back goes, to lie behind that front with its top at the same end."""
        match flip:
            case "long":
                x, y, turn = self.paper.width - place.x, place.y, -place.turn
            case "short":
                x, y, turn = place.x, self.paper.height - place.y, 180 - place.turn
            case _:
                assert_never(flip)
        return Place(x + offset[0], y + offset[1], turn)
