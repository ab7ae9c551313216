"""The language's operations in plain Python, written from its reference and sharing no code with the compiler."""

from itertools import combinations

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


def orders(values):
    return [order(value) for value in values]


def subsets(items, sizes):
    return [list(some) for size in distinct(sizes) if 0 <= size <= len(items) for some in combinations(items, size)]


def natural_groups(cards, attribute, wild):
    return [group for group in groups(without(cards, wild), attribute) if getattr(group[0], attribute) is not None]


def alike(cards, attribute, sizes, wild=()):
    """`groups`."""
    found = (subsets([*group, *wild], sizes) for group in natural_groups(cards, attribute, wild))
    return [subset for of_value in found for subset in of_value if without(subset, wild)]


def runs(cards, attribute, sizes, wild=()):
    natural, found = [card for group in natural_groups(cards, attribute, wild) for card in group], []
    sizes = [size for size in distinct(sizes) if attribute != "suit" or size <= len(SUITS)]
    for positions in sorted(subsets(range(len(natural)), range(1, len(natural) + 1))):
        by_value = {getattr(natural[position], attribute): natural[position] for position in positions}
        fitting = [size for size in sizes if size > max(by_value) - min(by_value) and len(by_value) == len(positions)]
        for fillers in subsets(wild, [size - len(positions) for size in fitting]):
            values = range(min(by_value), min(by_value) + len(positions) + len(fillers))
            found.append([by_value[value] if value in by_value else fillers.pop(0) for value in values])
    return found


def best_split(lists, worths):
    if len(lists) != len(worths):
        raise Undefined
    fit(sum(worth for worth in worths if worth > 0))
    held = [{some(card).number for card in cards} for cards in lists]
    choices = sorted(subsets([n for n, worth in enumerate(worths) if worth > 0], range(len(lists) + 1)))
    apart = [choice for choice in choices if not any(held[m] & held[n] for m, n in combinations(choice, 2))]
    return [lists[n] for n in max(apart, key=lambda choice: sum(worths[n] for n in choice))]


def best_by(worth, lists):
    return best_split(lists, [worth(cards) for cards in lists])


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

    def grid_of(self, zone):
        return next((row for row in ((1, 2), (3, 4, 5)) if some(zone) in row), (zone,))

    def spot(self, zone):
        """Its row of zones, and its column there."""
        row = self.grid_of(zone)
        return row, some(row.index(zone) + 1 if row[1:] else None)

    def neighbours(self, zone):
        return [other for other in self.grid_of(zone) if abs(other - zone) == 1]

    def lines(self, zones, line_of):
        lines = [line_of(zone) for zone in zones]
        return [lines.count(line) for line in sorted(set(lines))]

    def regions(self, cards):
        used = {self.zone_of(card) for card in cards}

        def first(zone):
            return first(zone - 1) if zone - 1 in used and zone - 1 in self.grid_of(zone) else zone

        firsts = distinct([first(self.zone_of(card)) for card in cards])
        return [[card for card in distinct(cards) if first(self.zone_of(card)) == each] for each in firsts]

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
