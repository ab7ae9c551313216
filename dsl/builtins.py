"""The built-in names: each one's signatures and help line.

A signature is read by the checker, so what is documented is what is accepted. `T` is any type, `[T]` a list of it
(a zone counts as its cards), `ordered` a number or an attribute value, and `...` repeats the last parameter.
"""

from __future__ import annotations

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Builtin:
    name: str
    signatures: tuple[str, ...]
    help: str

    @property
    def is_function(self) -> bool:
        return self.signatures[0].startswith("(")

    @property
    def usages(self) -> list[str]:
        """Each way to write it, in a designer's words: `count(CARDS, VALUE...)`."""
        if not self.is_function:
            return [self.name]
        lists = (
            signature.split(" ->")[0].replace("[T]", "list").replace("ordered", "value")
            for signature in self.signatures
        )
        plain = (
            re.sub(r"\[(\w+)\]", r"\1s", written).replace("T", "item").replace("flag", "condition") for written in lists
        )
        return [self.name + written.upper() for written in plain]


def _table(*rows: tuple[str, str, str]) -> dict[str, Builtin]:
    return {name: Builtin(name, tuple(signatures.split(" | ")), help) for name, signatures, help in rows}


BUILTINS = _table(
    ("players", "[player]", "All players, in seat order. `p1`, `p2`... name single seats."),
    ("others", "[player]", "The other players, clockwise from `me`'s left."),
    ("all_cards", "[card]", "Every card of the game, in the order of the `cards` section."),
    ("kinds", "[kind]", "Every kind of card. An attribute's name likewise lists its values."),
    ("over", "flag", "Whether the game has ended. For examples, metrics and `evaluate`."),
    ("winners", "[player]", "Who won, or would if the game ended now. For examples, metrics and `evaluate`."),
    ("score", "(player) -> number", "The player's score in the result. For examples, metrics and `evaluate`."),
    ("left", "(player) -> player", "The next player clockwise."),
    ("right", "(player) -> player", "The next player anticlockwise."),
    ("clockwise", "(player) -> [player]", "All players, beginning with this one."),
    ("seat", "(player) -> number", "The player's seat number, from 1."),
    ("owner", "(card) -> player | (zone) -> player", "Whose zone it is, or the card is in; `none` if it is shared."),
    ("zone_of", "(card) -> zone", "The zone where the card is."),
    ("cards", "([card]) -> [card] | ([zone]) -> [card]", "The cards now in a zone, or in several."),
    ("count", "([T]) -> number | ([card], value...) -> number", "How many items, or cards with all these values."),
    ("has", "([card], value...) -> flag", "Whether some card has all these values: `has(hand, spades, Q)`."),
    ("only", "([card], value...) -> [card]", "The cards that have all these values."),
    ("empty", "([T]) -> flag", "Whether there are no items."),
    ("any", "([flag]) -> flag", "Whether at least one holds."),
    ("all", "([flag]) -> flag", "Whether every one holds."),
    ("sum", "([number]) -> number", "The total; 0 for an empty list."),
    ("abs", "(number) -> number", "The number without its sign."),
    (
        "min",
        "([ordered]) -> ordered | ([ordered], ordered) -> ordered | (ordered, ordered...) -> ordered",
        "The smallest of a list (with a default for an empty one), or of several values.",
    ),
    (
        "max",
        "([ordered]) -> ordered | ([ordered], ordered) -> ordered | (ordered, ordered...) -> ordered",
        "The largest of a list (with a default for an empty one), or of several values.",
    ),
    ("first", "([T]) -> T | ([T], number) -> [T]", "The first item (an error if there is none), or up to n of them."),
    ("last", "([T]) -> T | ([T], number) -> [T]", "The last item (an error if there is none), or up to n of them."),
    ("top", "([card]) -> card | ([card], number) -> [card]", "The top card (an error if none), or up to n of them."),
    ("bottom", "([card]) -> card | ([card], number) -> [card]", "The bottom card (an error if none), or up to n."),
    ("position", "([T], T) -> number", "Where the item first stands in the list, from 1; 0 if it is not there."),
    ("reversed", "([T]) -> [T]", "The list back to front."),
    ("distinct", "([T]) -> [T]", "The list without repeats."),
    ("largest_first", "([ordered]) -> [ordered]", "The values in falling order."),
    ("prefer", "([T], [T]...) -> [T]", "The first of the lists that is not empty."),
    ("group_by", "([card], attribute) -> [[card]]", "One list for each value that occurs, in the values' order."),
    (
        "ladder",
        "(number, [number]) -> number",
        "The n-th entry; 0 for n below 1 or an empty list, and the last entry past the end.",
    ),
)

RESERVED = frozenset(
    {"and", "as", "base", "be", "by", "div", "else", "false", "for", "from", "if", "in", "it", "me", "mod", "none"}
    | {"not", "or", "remove", "sorted", "this", "to", "true", "where"}
)
