"""The PDF: sheets of cards, each followed by its backs, and the last page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from interpreter.printing.deck import Card
from interpreter.printing.paper import Flip, Grid
from interpreter.printing.summary import Summary
from interpreter.printing.typesetter import Typesetter


def pdf(
    typesetter: Typesetter,
    cards: Sequence[Card],
    summary: Summary,
    grid: Grid,
    flip: Flip | None,
    offset: tuple[float, float],
) -> bytes:
    """Without `flip` there are no backs."""
    places, total = grid.places, grid.sheets(len(cards))
    pages: list[dict[str, Any]] = []
    for sheet in range(total):
        numbers = [typesetter.numbers[card] for card in cards[sheet * len(places) :][: len(places)]]
        placed = list(zip(numbers, places, strict=False))
        caption = f"{summary.name[:60]} · sheet {sheet + 1} of {total} · print at actual size, {typesetter.style.size}"
        pages.append({"side": "front", "cards": [(number, *place) for number, place in placed], "caption": caption})
        if flip:
            backs = [(number, *grid.behind(place, flip, offset)) for number, place in placed]
            pages.append({"side": "back", "cards": backs})
    job = {"paper": grid.paper, "cuts": [grid.cuts(0), grid.cuts(1)], "pages": pages, "summary": asdict(summary)}
    return typesetter.pdf(job)
