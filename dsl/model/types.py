"""The types of values. At run time each is a whole number or a list of them."""

from __future__ import annotations

from dataclasses import dataclass, field

NO_VALUE = -1  # what `none` is, for a card, player, zone or attribute value


@dataclass(eq=False)
class Enumeration:
    """The values of an attribute, or the kinds of card, in declared order."""

    name: str
    values: list[str] = field(default_factory=list, repr=False)
    positions: dict[str, int] = field(default_factory=dict, repr=False)

    def add(self, value: str) -> int:
        self.positions[value] = len(self.values)
        self.values.append(value)
        return self.positions[value]


@dataclass(frozen=True)
class Type:
    sort: str
    item: Type | None = None
    values: Enumeration | None = None

    @property
    def is_list(self) -> bool:
        return self.item is not None

    @property
    def element(self) -> Type:
        return self.item or UNKNOWN

    @property
    def depth(self) -> int:
        return 1 + self.item.depth if self.item else 0

    @property
    def may_be_none(self) -> bool:
        return self.sort in ("card", "player", "zone", "value", "none")

    @property
    def is_ordered(self) -> bool:
        return self.sort in ("number", "value")

    @property
    def compares(self) -> bool:
        """Whether `<` applies: lists compare item by item."""
        return (self.item or self).is_ordered

    @property
    def is_unknown(self) -> bool:
        """Whether a mistake has been reported about it already."""
        return self.item.is_unknown if self.item else self.sort == "unknown"

    def plural(self) -> str:
        if self.item:
            return f"lists of {self.item.plural()}"
        if self.values:
            return "kinds" if self.values.name == "kind" else f"`{self.values.name}` values"
        return {"flag": "conditions", "none": "`none`"}.get(self.sort, self.sort + "s")

    def __str__(self) -> str:
        if self.item:
            return "an empty list" if self.item == NOTHING else f"a list of {self.item.plural()}"
        if self.values:
            return "a kind of card" if self.values.name == "kind" else f"a `{self.values.name}` value"
        return {"flag": "a condition (true or false)", "none": "`none`"}.get(self.sort, f"a {self.sort}")


def list_of(item: Type) -> Type:
    return Type("list", item)


def value_of(values: Enumeration) -> Type:
    return Type("value", values=values)


NUMBER = Type("number")
FLAG = Type("flag")
CARD = Type("card")
PLAYER = Type("player")
ZONE = Type("zone")
NONE = Type("none")
NOTHING = Type("nothing")  # the items of `[]`
UNKNOWN = Type("unknown")
CARDS = list_of(CARD)
PLAYERS = list_of(PLAYER)
ZONES = list_of(ZONE)
NUMBERS = list_of(NUMBER)
