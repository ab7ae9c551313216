"""Works out expressions for the reference interpreter, keeping track of how each card was singled out."""

import operator
from itertools import combinations
from typing import NamedTuple

from dsl.model import expressions as x
from tests.secrecy.histories import cells, holders

_OPERATORS = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "div": operator.floordiv, "mod": operator.mod},
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"not": operator.not_, "min": min, "max": max},
}
NONE = -1
ME = "me"  # its key among the names in scope


class RuleFailed(Exception):
    pass


class Card(int):
    """A physical card, with whether it was taken by its position, and which pick it is, if any."""

    def __new__(cls, number, by_position=False, pick=None):
        card = super().__new__(cls, number)
        card.by_position, card.pick = by_position, pick
        return card


class Cell(NamedTuple):
    """One zone or variable."""

    store: x.Store
    owner: int
    text: str
    team: tuple = ()  # the owner's

    @property
    def owners(self):
        return self.team if getattr(self.store, "teams", None) else (self.owner,)

    def shows(self, seat, visible=None):
        seers = {
            "all": True,
            "owner": seat in self.owners,
            "others": seat not in self.owners,
            "team": seat in self.team,
        }
        return seers.get(visible or self.store.visible, False)


def present(value):
    if value == NONE:
        raise RuleFailed
    return value


def _by_face(items):
    return tuple(Card(item, False, item.pick) if isinstance(item, Card) else item for item in items)


def _item(items, position):
    if not 1 <= position <= len(items):
        raise RuleFailed
    return items[position - 1]


def _subsets(items, sizes):
    return tuple(some for size in dict.fromkeys(sizes) if size >= 0 for some in combinations(items, size))


def _best_split(lists, worths):
    choices = sorted(_subsets([n for n, worth in enumerate(worths) if worth > 0], range(len(lists) + 1)))
    apart = [each for each in choices if not any(set(lists[m]) & set(lists[n]) for m, n in combinations(each, 2))]
    return tuple(_by_face(lists[n]) for n in max(apart, key=lambda each: sum(worths[n] for n in each)))


def mentions(expr, names):
    return any(isinstance(part, x.LocalValue) and part.local in names for part in expr.walk())


class Position:
    """The zones, top card first, and the variables. Values are whole numbers and tuples, as in `dsl.model`."""

    def __init__(self, rules, players):
        self.rules, self.players = rules, players
        self.cells, self.numbers = [], {}
        self.teams = rules.teams[players] if getattr(rules, "teams", None) else range(players)
        for store in (*rules.zones.values(), *rules.variables.values()):
            for owner, key, text in cells(store, players):
                team = tuple(seat for seat in range(players) if owner >= 0 and self.teams[seat] == self.teams[owner])
                self.cells.append(Cell(store, owner, text, team))
                self.numbers |= {(store, seat, key): len(self.cells) - 1 for seat in self.cells[-1].owners}
        stock = [
            (face, self.numbers[s.zone, owner, s.key])
            for face in rules.faces
            for s in face.stock
            for owner in holders(s.zone, players)
            for _ in range(s.copies[players] // len(holders(s.zone, players)))
        ]
        self.faces, self.where = [face for face, _ in stock], [zone for _, zone in stock]
        self.state = {each: [each.start[players]] * len(stock) for each in rules.card_variables.values()}
        self.zones = [
            [card for card, zone in enumerate(self.where) if zone == number]
            for number, cell in enumerate(self.cells)
            if isinstance(cell.store, x.Zone)
        ]
        self.variables = {n: c.store.start[players] for n, c in enumerate(self.cells) if n >= len(self.zones)}

    def place(self, expr, names):
        owner = present(self.value(expr.owner, names)) if expr.owner else -1
        key = self.value(expr.key, names) - (not expr.store.per_value) if expr.key else 0
        if (expr.store, owner, key) not in self.numbers:
            raise RuleFailed
        return self.numbers[expr.store, owner, key]

    def _held(self, number):
        return self.variables.get(number, number)

    def value(self, expr, names):
        return getattr(self, "_" + type(expr).__name__)(expr, names)

    def _each(self, expr, inner, names):
        return [(item, self.value(inner, {**names, expr.local: item})) for item in self.value(expr.source, names)]

    def _Literal(self, expr, names):
        return expr.value

    def _OptionValue(self, expr, names):
        return expr.option.values[self.players]

    def _Me(self, expr, names):
        return names[ME] if getattr(expr, "optional", False) else present(names[ME])

    def _LocalValue(self, expr, names):
        value = names[expr.local]
        return value[present(self.value(expr.owner, names))] if expr.owner else value

    def _Place(self, expr, names):
        if expr.store in self.state:
            value = self.state[expr.store][present(self.value(expr.key, names))]
            return Card(value, True) if isinstance(value, Card) else value
        return self._held(self.place(expr, names))

    def _Family(self, expr, names):
        owner = present(self.value(expr.owner, names)) if expr.owner else -1
        return tuple(
            self._held(n) for n, cell in enumerate(self.cells) if cell.store is expr.store and owner in cell.owners
        )

    def _Use(self, expr, names):
        me = present(self.value(expr.player, names)) if expr.player else names[ME]
        values = [self.value(argument, names) for argument in expr.arguments]
        return self.value(expr.definition.body, {ME: me, **dict(zip(expr.definition.parameters, values, strict=True))})

    def _AttributeOf(self, expr, names):
        card = present(self.value(expr.card, names))
        if expr.attribute.form == "data":
            return self.faces[card].data[expr.attribute.name]
        formula, owner = self.faces[card].formulas.get(expr.attribute.name), self.cells[self.where[card]].owner
        me = owner if owner >= 0 else names[ME]
        return self.value(formula.body, {ME: me, formula.parameters[0]: card}) if formula else 0

    def _HasFace(self, expr, names):
        return self.faces[present(self.value(expr.card, names))] in expr.faces

    def _Operation(self, expr, names):
        values = (self.value(operand, names) for operand in expr.operands)
        if expr.operator in ("and", "or"):
            return all(values) if expr.operator == "and" else any(values)
        try:
            result = _OPERATORS[expr.operator](*values)
        except ZeroDivisionError:
            raise RuleFailed from None
        if not -(2**31) <= result < 2**31:
            raise RuleFailed
        return result

    def _Conditional(self, expr, names):
        return self.value(expr.then if self.value(expr.condition, names) else expr.otherwise, names)

    def _ListOf(self, expr, names):
        return tuple([self.value(item, names) for item in expr.items])

    def _Range(self, expr, names):
        return tuple(range(self.value(expr.low, names), self.value(expr.high, names) + 1))

    def _Contents(self, expr, names):
        return tuple([Card(card, True) for card in self.zones[present(self.value(expr.zone, names))]])

    def _Join(self, expr, names):
        return self.value(expr.left, names) + self.value(expr.right, names)

    def _Without(self, expr, names):
        items, unwanted = self.value(expr.source, names), self.value(expr.unwanted, names)
        left = tuple(item for item in items if item not in unwanted)
        return left if all(getattr(item, "by_position", True) for item in unwanted) else _by_face(left)

    def _Contains(self, expr, names):
        return self.value(expr.item, names) in self.value(expr.source, names)

    def _Item(self, expr, names):
        return _item(self.value(expr.source, names), self.value(expr.position, names))

    def _Filter(self, expr, names):
        kept = tuple(item for item, holds in self._each(expr, expr.condition, names) if holds)
        return _by_face(kept) if mentions(expr.condition, [expr.local]) else kept

    def _Map(self, expr, names):
        return tuple(value for _, value in self._each(expr, expr.item, names))

    def _Flatten(self, expr, names):
        return tuple(value for _, values in self._each(expr, expr.inner, names) for value in values)

    def _Sorted(self, expr, names):
        def keys(item):
            return [self.value(key, {**names, expr.local: item}) for key in expr.keys]

        return _by_face(sorted(self.value(expr.source, names), key=keys))

    def _Groups(self, expr, names):
        groups = {}
        for card in _by_face(self.value(expr.source, names)):
            groups.setdefault(self.faces[present(card)].data[expr.attribute.name], []).append(card)
        return tuple(tuple(groups[key]) for key in sorted(groups))

    def _runs(self, attribute, cards, sizes, wild=()):
        for positions in sorted(_subsets(range(len(cards)), range(1, len(cards) + 1))):
            chain = {self.faces[cards[n]].data[attribute.name]: cards[n] for n in positions}
            fitting = [size for size in sizes if size > max(chain) - min(chain) and len(chain) == len(positions)]
            for fillers in map(list, _subsets(wild, [size - len(chain) for size in fitting])):
                values = range(min(chain), min(chain) + len(chain) + len(fillers))
                yield _by_face([chain[value] if value in chain else fillers.pop(0) for value in values])

    def _Call(self, expr, names):
        word = expr.builtin.word if hasattr(expr, "builtin") else expr.name  # as release 1 has it
        if word in ("first", "last") and expr.arguments[1:] and self.value(expr.arguments[1], names) <= 0:
            return ()  # The list is then not worked out, so it cannot fail.
        if word == "prefer":  # Nor are the lists after the one that is taken.
            return next(filter(None, (self.value(argument, names) for argument in expr.arguments)), ())
        seats, values = self.players, [self.value(argument, names) for argument in expr.arguments]
        match word, *values:
            case ("players",):
                return tuple(range(seats))
            case ("all_cards",):
                return tuple(map(Card, range(len(self.faces))))
            case "others" | "clockwise", player:
                return tuple((present(player) + step) % seats for step in range(word == "others", seats))
            case "left" | "right", player, *places:
                return (present(player) + (1 if word == "left" else -1) * (*places, 1)[0]) % seats
            case "seat", player:
                return present(player) + 1
            case "zone_of", card:
                return self.where[present(card)]
            case "owner", held:
                return self.cells[self.where[present(held)] if isinstance(held, Card) else present(held)].owner
            case "count", items:
                return len(items)
            case "empty", items:
                return not items
            case "any" | "all" | "sum" | "abs", value:
                return {"any": any, "all": all, "sum": sum, "abs": abs}[word](value)
            case "min" | "max", items, *default:
                return {"min": min, "max": max}[word](items) if items else _item(default, 1)
            case "first" | "last", items:
                return _item(items, 1 if word == "first" else len(items))
            case "first", items, count:
                return items[: max(0, count)]
            case "last", items, count:
                return items[max(0, len(items) - count) :]
            case "position", items, item:
                return items.index(item) + 1 if item in items else 0
            case "reversed", items:
                return items[::-1]
            case "distinct", items:
                return tuple(dict.fromkeys(items))
            case "largest_first", items:
                return tuple(sorted(items, reverse=True))
            case "subsets", items, sizes:
                return _subsets(items, sizes)
            case "runs", groups, *others:
                return tuple(self._runs(expr.arguments[0].attribute, sum(groups, ()), *others))
            case "best_split", lists, worths:
                return _best_split(lists, worths)
            case "ladder", number, entries:
                return entries[min(number, len(entries)) - 1] if entries and number > 0 else 0
        raise NotImplementedError(f"the reference interpreter has no case for `{word}`")
