"""The language's operations in plain Python, written from its reference and sharing no code with the compiler."""

from tests.lowering.table import KINDS, PLAYERS, SUITS, ZONES

FIRST_HAND = ZONES.index("p1.hand")


class Undefined(Exception):
    """The game must stop with an error."""


class Unspecified(Exception):
    """The fault lies in a part that the compiler need not work out, such as an item of a list that is only counted."""


def perhaps(work):
    """Works out a part that the compiler may skip, so an error in it may or may not stop the game."""
    try:
        return work()
    except Undefined:
        raise Unspecified from None


def some(value):
    """The value, which must not be `none`."""
    if value is None:
        raise Undefined
    return value


def fit(number):
    """The number, which must fit 32 bits."""
    if not -(2**31) <= number < 2**31:
        raise Undefined
    return number


def total(numbers):
    result = fit(sum(numbers))
    # Terms may be added in any order, so whether a partial sum overflows is left open.
    perhaps(lambda: (fit(sum(n for n in numbers if n > 0)), fit(sum(n for n in numbers if n < 0))))
    return result


def nonzero(number):
    return some(number or None)


def item(items, number):
    if not 1 <= number <= len(items):
        raise Undefined
    return items[number - 1]


def span(low, high):
    """`low..high`."""
    if some(high) - some(low) >= 2000:
        raise Undefined
    return list(range(low, high + 1))


def order(value):
    """`none` comes before every value."""
    return -1 if value is None else value


def extreme(pick, items, default=None):
    if not items and default is None:
        raise Undefined
    return pick(items, key=order) if items else default()


def groups(cards, attribute):
    values = sorted({getattr(some(card), attribute) for card in cards}, key=order)
    return [[card for card in cards if getattr(card, attribute) == value] for value in values]


def without(items, unwanted):
    return [one for one in items if one not in unwanted]


def distinct(items):
    return [one for place, one in enumerate(items) if one not in items[:place]]


def ladder(number, steps):
    return steps[min(number, len(steps)) - 1] if number > 0 and steps else 0


def clockwise(player):
    return [(some(player) + places) % PLAYERS for places in range(PLAYERS)]


class Position:
    """The operations and definitions that read zones or variables."""

    def __init__(self, values):
        vars(self).update(values)

    def cards(self, zone):
        return self.zones[some(zone)]

    def zone_of(self, card):
        return next(zone for zone, cards in enumerate(self.zones) if some(card) in cards)

    def owner(self, zone):
        return zone - FIRST_HAND if FIRST_HAND <= some(zone) < FIRST_HAND + PLAYERS else None

    def hand(self, player):
        return self.zones[FIRST_HAND + some(player)]

    def held(self, player):
        return self.hand(player) + self.zones[1]

    def rivals(self, me):
        return [other for other in clockwise(me)[1:] if self.purse[other] >= self.purse[me]]

    def worth(self, card, me):
        if KINDS[card.kind] != "joker":
            return 2 * card.rank if KINDS[card.kind] == "king" else 0
        owner = self.owner(self.zone_of(card))
        holder = me if owner is None else owner
        return len(self.hand(holder)) + self.purse[holder]

    def pairs(self, me):
        return sum(len(group) // 2 for group in groups(self.held(me), "rank"))

    def points(self, me):
        return self.pairs(me) + sum(self.worth(card, me) for card in self.held(me))

    def weight(self, me, n):
        hand = self.hand(me)
        result = total([fit(card.rank * n) for card in hand])
        result = fit(result + 3 * sum(card.suit == self.trumps for card in hand))
        result = fit(fit(result + max((card.rank for card in hand), default=0)) - len(self.rivals(me)))
        return fit(result + (self.purse[me] if n > 0 else -self.purse[me]))

    def winners(self):
        return [player for player in range(PLAYERS) if self.purse[player] == max(self.purse)]


def plain(type, value):
    """A value as `State.evaluate` gives it."""
    if type.endswith("s"):
        return [plain(type[:-1], one) for one in value]
    if value is None or type in "NFP":
        return value
    return value.text if type == "C" else {"S": SUITS, "K": KINDS, "Z": [*ZONES, "out_of_play"]}[type][value]
