"""The pieces of card that a game needs, and how they differ from an older version's."""

from __future__ import annotations

import filecmp
import json
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from dsl.model.rules import Face, Rules
from interpreter.looks import Look, image_file, looks
from interpreter.looks.counts import counts_text, players_text
from interpreter.play.sentences import spoken


@dataclass(frozen=True, eq=False)
class Card:
    """Copies that are printed alike are one object."""

    face: Face
    look: Look
    zone: str  # where it starts: with the most players that use it, unless printed for one number
    players: str  # the numbers of players that use it, such as `4+ players`; empty for all
    starts_in: str  # in words; empty where that goes without saying

    @property
    def label(self) -> str:
        marks = "; ".join(filter(None, (self.players, self.starts_in)))
        return f"{self.look.title} [{marks}]" if marks else self.look.title


def deck_of(rules: Rules, players: int | None = None) -> list[Card]:
    """One item for each copy. Without `players`, enough for every number of them."""
    usual, deck = usual_zone(rules), []
    for face, look in looks(rules, players).items():
        for starts, copies in Counter(tuple(use.items()) for use in _uses(face, rules.players)).items():
            use = dict(starts)
            if players is None or players in use:
                used_by = "" if len(use) == len(rules.players) else players_text(use, rules.players[-1])
                zone = use[max(use) if players is None else players]
                deck += [Card(face, look, zone, used_by, _starts_in(use, usual, rules.players[-1]))] * copies
    return deck


def usual_zone(rules: Rules) -> str:
    """Where cards without a mark start: the first zone, or if none start there, the one where most do."""
    sizes = Counter[str]()
    for stock in (stock for face in rules.faces for stock in face.stock):
        sizes[stock.zone.name] += sum(stock.copies.values())
    first = next(iter(rules.zones))
    return first if sizes[first] else max(rules.zones, key=lambda zone: sizes[zone])


def _uses(face: Face, counts: range) -> list[dict[int, str]]:
    """For each copy, the zone where it starts with each number of players that uses it."""
    stocks: dict[str, Counter[int]] = {}
    for stock in face.stock:
        stocks.setdefault(stock.zone.name, Counter()).update(stock.copies)
    uses = [
        {players: zone for players in counts if copies[players] > copy}
        for zone, copies in stocks.items()
        for copy in range(max(copies.values()))
    ]
    needed = max(map(face.copies, counts))
    if len(uses) > needed:  # Some copies start in one zone or another, by the number of players.
        uses = [{} for _ in range(needed)]
        for players in counts:
            starts = (zone for zone, copies in stocks.items() for _ in range(copies[players]))
            for use, zone in zip(uses, starts, strict=False):
                use[players] = zone
    return uses


def _starts_in(use: dict[int, str], usual: str, most: int) -> str:
    zones = dict.fromkeys(use.values())
    return ", ".join(
        spoken(zone) + (f" with {counts_text((n for n in use if use[n] == zone), most)}" if len(zones) > 1 else "")
        for zone in zones
        if zone != usual
    )


def changes(
    old: Sequence[Card], old_folder: Path | None, new: Sequence[Card], folder: Path
) -> tuple[list[Card], list[Card]]:
    """The cards to print, and those to take out. An emblem or a made-up colour is no reason to print a card again."""
    redrawn = {name for name in {card.look.image for card in old} if old_folder and _differs(name, old_folder, folder)}
    contents = {card: _content(card) for card in {*old, *new}}
    kept = Counter(contents[card] for card in old if card.look.image not in redrawn)
    kept &= Counter(contents[card] for card in new)

    def beyond(cards: Sequence[Card]) -> Iterator[Card]:
        left = kept.copy()
        for card in cards:
            left[contents[card]] -= 1
            if left[contents[card]] < 0:
                yield card

    return list(beyond(new)), list(beyond(old))


def _content(card: Card) -> Hashable:
    look = card.look
    # A 0 is printed only where it is the index.
    values = {name: value for name, value in look.attributes.items() if value or str(value) == look.index}
    shown = json.dumps([values, look.formulas], sort_keys=True)
    return look.name, look.text, look.glyph, look.colour, shown, look.image, look.back, card.players, card.starts_in


def _differs(picture: str, old_folder: Path, folder: Path) -> bool:
    before, now = image_file(picture, old_folder), image_file(picture, folder)
    return before is not None and now is not None and not filecmp.cmp(before, now, shallow=False)
