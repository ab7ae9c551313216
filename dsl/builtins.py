"""One record for each built-in. `interpreter/lowering/builtins.py` has the code of each.

The checker reads the signatures, so what is documented is what is accepted. `T` is any type, `[T]` a list of it (a zone
counts as its cards), `ordered` a number, an attribute value or a list of either, and `...` repeats the last parameter.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto


class Reads(Enum):
    """What a built-in looks at in the game, besides its arguments. No built-in changes anything."""

    NOTHING = auto()
    ACTOR = auto()  # `me`, which it gets as an argument
    PLACES = auto()  # the zone that a card lies in
    OUTCOME = auto()  # the `winner` section, so steps cannot use it


class Gives(Enum):
    """How the result follows from the arguments. `COMPUTED` is always safe; the others are promises."""

    COMPUTED = auto()  # in any way
    NO_REPEATS = auto()  # in any way, but it is a list with no item twice
    SIZE = auto()  # from the length of its list alone
    BY_POSITION = auto()  # items of its first list, taken by their positions alone
    ONE_OF_ITS_LISTS = auto()  # whole, and chosen by the lists' lengths alone
    SHORTHAND = auto()  # `dsl/checking/calls.py` writes it as another expression, so it has no code


@dataclass(frozen=True)
class About:
    signatures: str  # with ` | ` between them
    help: str
    reads: Reads
    gives: Gives
    takes_lists_of_lists: bool = False

    def __post_init__(self) -> None:
        type = r"\[*(T|ordered|value|attribute|kind|number|flag|card|player|zone)\]*"
        for signature in self.signatures.split(" | "):
            if not re.fullmatch(rf"(\({type}(, {type})*(\.\.\.)?\) -> )?{type}", signature):
                raise TypeError(f"`{signature}` is not a signature; write one like `([number], number) -> flag`")
        if not self.help:
            raise TypeError(f"the built-in with the signature `{self.signatures}` has no line of help")


class Builtin(Enum):
    """A rules file writes each in lower case."""

    PLAYERS = About(
        "[player]", "All players, in seat order. `p1`, `p2`... name single seats.", Reads.NOTHING, Gives.NO_REPEATS
    )
    OTHERS = About("[player]", "The other players, clockwise from `me`'s left.", Reads.ACTOR, Gives.NO_REPEATS)
    ALL_CARDS = About(
        "[card]", "Every card of the game, in the order of the `cards` section.", Reads.NOTHING, Gives.NO_REPEATS
    )
    KINDS = About(
        "[kind]", "Every kind of card. An attribute's name likewise lists its values.", Reads.NOTHING, Gives.SHORTHAND
    )
    OVER = About(
        "flag", "Whether the game has ended. For examples, metrics and `evaluate`.", Reads.OUTCOME, Gives.COMPUTED
    )
    WINNERS = About(
        "[player]",
        "Who won, or would if the game ended now. For examples, metrics and `evaluate`.",
        Reads.OUTCOME,
        Gives.NO_REPEATS,
    )
    SCORE = About(
        "(player) -> number",
        "The player's score in the result. For examples, metrics and `evaluate`.",
        Reads.OUTCOME,
        Gives.COMPUTED,
    )
    LEFT = About(
        "(player) -> player | (player, number) -> player",
        "The next player clockwise, or the one so many seats on. Below 0, it counts the other way.",
        Reads.NOTHING,
        Gives.COMPUTED,
    )
    RIGHT = About(
        "(player) -> player | (player, number) -> player", "The same anticlockwise.", Reads.NOTHING, Gives.COMPUTED
    )
    CLOCKWISE = About("(player) -> [player]", "All players, beginning with this one.", Reads.NOTHING, Gives.NO_REPEATS)
    SEAT = About("(player) -> number", "The player's seat number, from 1.", Reads.NOTHING, Gives.COMPUTED)
    TEAM = About("(player) -> [player]", "The player's whole team, in seat order.", Reads.NOTHING, Gives.NO_REPEATS)
    TEAMS = About("[player]", "The first player of each team, who stands for it.", Reads.NOTHING, Gives.NO_REPEATS)
    OWNER = About(
        "(card) -> player | (zone) -> player",
        "Whose zone it is, or the card is in; `none` if it is shared.",
        Reads.PLACES,
        Gives.COMPUTED,
    )
    ZONE_OF = About("(card) -> zone", "The zone where the card is.", Reads.PLACES, Gives.COMPUTED)
    FACE_UP = About(
        "(card) -> flag | ([card]) -> [card]",
        "Whether the card lies face up for all to see, or those of the cards that do.",
        Reads.PLACES,
        Gives.COMPUTED,
    )
    FACE_DOWN = About("(card) -> flag | ([card]) -> [card]", "The opposite.", Reads.PLACES, Gives.COMPUTED)
    ROW = About("(zone) -> number | (card) -> number", "The row of a slot, or a card's.", Reads.PLACES, Gives.COMPUTED)
    COLUMN = About("(zone) -> number | (card) -> number", "Its column.", Reads.PLACES, Gives.COMPUTED)
    ROWS = About("([zone]) -> [[zone]]", "The slots, in one list for each row.", Reads.NOTHING, Gives.COMPUTED)
    COLUMNS = About("([zone]) -> [[zone]]", "The slots, in one list for each column.", Reads.NOTHING, Gives.COMPUTED)
    NEIGHBOURS = About(
        "(zone) -> [zone] | (card) -> [card]",
        "The slots above, left, right and below, or the cards in them.",
        Reads.PLACES,
        Gives.NO_REPEATS,
    )
    REGIONS = About(
        "([card]) -> [[card]] | ([card], attribute) -> [[card]]",
        "The cards, in groups that are joined side by side. With an attribute, each group has one value of it.",
        Reads.PLACES,
        Gives.COMPUTED,
    )
    CARDS = About(
        "([card]) -> [card] | ([zone]) -> [card] | ([[card]]) -> [card]",
        "The cards now in a zone, or in several zones or lists.",
        Reads.NOTHING,
        Gives.SHORTHAND,
        takes_lists_of_lists=True,
    )
    COUNT = About(
        "([T]) -> number | ([card], value...) -> number",
        "How many items, or cards with all these values.",
        Reads.NOTHING,
        Gives.SIZE,
        takes_lists_of_lists=True,
    )
    HAS = About(
        "([card], value...) -> flag",
        "Whether some card has all these values: `has(hand, spades, Q)`.",
        Reads.NOTHING,
        Gives.SHORTHAND,
    )
    ONLY = About(
        "([card], value...) -> [card]", "The cards that have all these values.", Reads.NOTHING, Gives.SHORTHAND
    )
    EMPTY = About("([T]) -> flag", "Whether there are no items.", Reads.NOTHING, Gives.SIZE, takes_lists_of_lists=True)
    ANY = About("([flag]) -> flag", "Whether at least one holds.", Reads.NOTHING, Gives.COMPUTED)
    ALL = About("([flag]) -> flag", "Whether every one holds.", Reads.NOTHING, Gives.COMPUTED)
    SUM = About("([number]) -> number", "The total; 0 for an empty list.", Reads.NOTHING, Gives.COMPUTED)
    ABS = About("(number) -> number", "The number without its sign.", Reads.NOTHING, Gives.COMPUTED)
    MIN = About(
        "([ordered]) -> ordered | ([ordered], ordered) -> ordered | (ordered, ordered...) -> ordered",
        "The smallest of a list (with a default for an empty one), or of several values.",
        Reads.NOTHING,
        Gives.COMPUTED,
        takes_lists_of_lists=True,
    )
    MAX = About(
        "([ordered]) -> ordered | ([ordered], ordered) -> ordered | (ordered, ordered...) -> ordered",
        "The largest of a list (with a default for an empty one), or of several values.",
        Reads.NOTHING,
        Gives.COMPUTED,
        takes_lists_of_lists=True,
    )
    FIRST = About(
        "([T]) -> T | ([T], number) -> [T]",
        "The first item (an error if there is none), or up to n of them.",
        Reads.NOTHING,
        Gives.BY_POSITION,
        takes_lists_of_lists=True,
    )
    LAST = About(
        "([T]) -> T | ([T], number) -> [T]",
        "The last item (an error if there is none), or up to n of them.",
        Reads.NOTHING,
        Gives.BY_POSITION,
        takes_lists_of_lists=True,
    )
    TOP = About(
        "([card]) -> card | ([card], number) -> [card]",
        "The top card (an error if none), or up to n of them.",
        Reads.NOTHING,
        Gives.SHORTHAND,
    )
    BOTTOM = About(
        "([card]) -> card | ([card], number) -> [card]",
        "The bottom card (an error if none), or up to n.",
        Reads.NOTHING,
        Gives.SHORTHAND,
    )
    POSITION = About(
        "([T], T) -> number",
        "Where the item first stands in the list, from 1; 0 if it is not there.",
        Reads.NOTHING,
        Gives.COMPUTED,
    )
    REVERSED = About(
        "([T]) -> [T]", "The list back to front.", Reads.NOTHING, Gives.BY_POSITION, takes_lists_of_lists=True
    )
    DISTINCT = About("([T]) -> [T]", "The list without repeats.", Reads.NOTHING, Gives.NO_REPEATS)
    LARGEST_FIRST = About(
        "([ordered]) -> [ordered]",
        "The values in falling order.",
        Reads.NOTHING,
        Gives.COMPUTED,
        takes_lists_of_lists=True,
    )
    PREFER = About(
        "([T], [T]...) -> [T]", "The first of the lists that is not empty.", Reads.NOTHING, Gives.ONE_OF_ITS_LISTS
    )
    GROUP_BY = About(
        "([card], attribute) -> [[card]]",
        "One list for each value that occurs, in the values' order.",
        Reads.NOTHING,
        Gives.SHORTHAND,
    )
    SUBSETS = About(
        "([T], number) -> [[T]] | ([T], [number]) -> [[T]]",
        "Every way to take so many of the items: `subsets(hand, 3..4)`.",
        Reads.NOTHING,
        Gives.COMPUTED,
    )
    GROUPS = About(
        "([card], attribute, [number]) -> [[card]] | ([card], attribute, [number], [card]) -> [[card]]",
        "Every way to take so many cards with one value: `groups(hand, rank, 3..4)`. Any last list is of wild cards.",
        Reads.NOTHING,
        Gives.SHORTHAND,
    )
    RUNS = About(
        "([card], attribute, [number]) -> [[card]] | ([card], attribute, [number], [card]) -> [[card]]",
        "Every way to take so many cards whose values follow one another. Any last list is of wild cards.",
        Reads.NOTHING,
        Gives.COMPUTED,
    )
    BEST_SPLIT = About(
        "([[card]], attribute) -> [[card]] | ([[card]], [number]) -> [[card]]",
        "Those of the lists that share no card and are worth most together, by an attribute or by a number for each.",
        Reads.NOTHING,
        Gives.COMPUTED,
    )
    LADDER = About(
        "(number, [number]) -> number",
        "The n-th entry; 0 for n below 1 or an empty list, and the last entry past the end.",
        Reads.NOTHING,
        Gives.COMPUTED,
    )

    def __init__(self, about: About) -> None:
        self.word = self.name.lower()
        self.signatures, self.help = tuple(about.signatures.split(" | ")), about.help
        self.reads, self.gives, self.takes_lists_of_lists = about.reads, about.gives, about.takes_lists_of_lists

    @property
    def is_function(self) -> bool:
        return self.signatures[0].startswith("(")

    @property
    def usages(self) -> list[str]:
        """Each way to write it, in a designer's words: `count(CARDS, VALUE...)`."""
        if not self.is_function:
            return [self.word]
        lists = (
            signature.split(" ->")[0].replace("[[card]]", "lists").replace("[T]", "list").replace("ordered", "value")
            for signature in self.signatures
        )
        plain = (
            re.sub(r"\[(\w+)\]", r"\1s", written).replace("T", "item").replace("flag", "condition") for written in lists
        )
        return [self.word + written.upper() for written in plain]


BUILTINS = {builtin.word: builtin for builtin in Builtin}

RESERVED = frozenset(
    {"and", "as", "base", "be", "by", "div", "else", "false", "for", "from", "if", "in", "it", "me", "mod", "none"}
    | {"not", "or", "remove", "sorted", "this", "to", "true", "where"}
)
