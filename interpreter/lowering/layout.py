"""Numbers the cards, zones and state cells of a game for one number of players."""

from __future__ import annotations

from dataclasses import dataclass

from dsl import limits
from dsl.codes import Code
from dsl.diagnostics import Diagnostic, RulesError
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.rules import Face, Rules, Stock
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir

# Beyond this many cards a set of them takes too many machine words to beat a list.
MOST_CARDS_IN_SETS = 256
MUST_ASK = -2  # in `site`: a question is being put again, in a sampled world, and play may not go past it


@dataclass(frozen=True)
class Cell:
    """One zone, or one value of a variable."""

    store: x.Store
    owner: int  # -1 if shared
    key: int  # -1 if there is only one
    seen_by: int  # a bit for each player, and one above them for a spectator

    @property
    def key_text(self) -> str:
        return self.store.per_value.values[self.key] if self.store.per_value else str(self.key + 1)

    @property
    def text(self) -> str:
        """As an expression names it: `p1.hand`, `piles[2]`."""
        owner = f"p{self.owner + 1}." if self.owner >= 0 else ""
        return owner + self.store.name + (f"[{self.key_text}]" if self.key >= 0 else "")


class Layout:
    """Cards are numbered in the order of their faces, so identical ones are neighbours."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.sources = rules.secrecy.graph.sources
        self.everyone = (2 << players) - 1
        self.zones: list[Cell] = []
        self.first_zone: dict[x.Store, int] = {}
        for zone in rules.zones.values():
            self.first_zone[zone] = len(self.zones)
            self.zones += self._cells(zone)
            if len(self.zones) > limits.ZONES:
                raise RulesError(
                    [
                        Diagnostic.of(
                            Code.OVER_LIMIT, zone.span, f"this makes more zones than the limit of {limits.ZONES:,}"
                        )
                    ]
                )
        self.out_of_play = len(self.zones)  # where an example's displaced cards go
        self.zones.append(Cell(x.Zone("out_of_play", rules.span, False, None, "nobody"), -1, -1, 0))
        self.seen_by = [cell.seen_by for cell in self.zones]
        self.shows_top = [int(cell.store.visible == "top") for cell in self.zones]
        self.top_zones = [zone for zone, shows in enumerate(self.shows_top) if shows]
        # Showing cards also shows where they lie if their `Selection` is at most this. That is never so in a hand,
        # and always in one that is held face outwards, where a card can only be pointed at.
        self.shows_order = [{"owner": -1, "others": 2}.get(cell.store.visible, 0) for cell in self.zones]

        self.faces: list[Face] = [face for face in rules.faces if face.copies(players)]
        self.face_of: list[int] = []
        self.start_of: list[int] = []
        self.first_card: list[int] = []  # of each face, and then the number of cards
        for index, face in enumerate(self.faces):
            self.first_card.append(len(self.face_of))
            self.face_of += [index] * face.copies(players)
            self.start_of += [zone for stock in face.stock for zone in self._starts(stock)]
        self.cards = len(self.face_of)
        self.first_card.append(self.cards)
        if not self.cards:
            raise RulesError(
                [Diagnostic.of(Code.NO_CARDS, rules.span, f"the game has no cards with {players} players")]
            )
        backs: dict[str, int] = {}
        self.back_of = [backs.setdefault(face.back, len(backs)) for face in self.faces]  # by face
        self.has_backs = len(backs) > 1
        self.has_twins = self.cards > len(self.faces)
        self.uses_sets = self.cards <= MOST_CARDS_IN_SETS
        self.list_capacity = max(limits.VARIABLE_ITEMS, 2 * self.cards)  # of variables and parameters

        self.slots: list[ir.Slot] = []
        self.cells = 0
        mask = (0, self.everyone)
        self.site = self.slot("site", (MUST_ASK, a.ANY[1]))  # the step that is asking, or -1
        self.waiting = self.slot("waiting", mask)
        self.may_stop = self.slot("may stop", mask)
        self.who = self.slot("who", (0, players - 1))  # set with `pick` by whoever answers
        self.pick = self.slot("pick", (0, limits.LIST_ITEMS))
        self.work = self.slot("work", a.ANY)
        self.over = self.slot("over", a.FLAG)
        self.winners = self.slot("winners", mask)
        self.horizons = self.slot("horizons", (0, a.ANY[1] - 1))  # how often the bots' horizon has passed
        self.scores = self.slot("scores", a.ANY, players)
        self.options = self.slot("options", a.ANY, players, 0)
        self.stack = self.slot("stack", a.ANY, 1, 0)  # see `frames`
        self.variables: dict[x.Store, ir.Slot] = {}
        self.variable_cells: dict[int, Cell] = {}
        for variable in rules.variables.values():
            cells = self._cells(variable)
            capacity = self.list_capacity if variable.type.is_list else None
            slot = self.slot(f"variable {variable.name}", self.bounds(variable.type), len(cells), capacity)
            self.variables[variable] = slot
            self.variable_cells |= dict(enumerate(cells, slot.base))
        self.card_variables: dict[x.Variable, ir.Slot] = {  # each has a cell for every card
            variable: self.slot(f"variable {variable.name}", self.bounds(variable.type), self.cards)
            for variable in rules.card_variables.values()
        }
        self.slot_of: dict[x.Store, ir.Slot] = dict([*self.variables.items(), *self.card_variables.items()])

    def _starts(self, stock: Stock) -> list[int]:
        owners, first = self.players if stock.zone.per_player else 1, self.first_zone[stock.zone] + stock.key
        each = range(stock.copies[self.players] // owners)
        return [first + owner * (self.keys(stock.zone) or 1) for owner in range(owners) for _ in each]

    def viewers(self, variable: x.Variable) -> list[int]:
        """For each zone, who sees a variable on the cards there."""
        owners = [1 << cell.owner if cell.owner >= 0 else 0 for cell in self.zones]
        return [cell.seen_by & self._audience(variable, own) for cell, own in zip(self.zones, owners, strict=True)]

    def _audience(self, store: x.Store, own: int) -> int:
        return {"all": self.everyone, "owner": own, "others": (self.everyone >> 1) & ~own}.get(store.visible, 0)

    def slot(self, name: str, bounds: ir.Bounds, width: int = 1, capacity: int | None = None) -> ir.Slot:
        self.slots.append(ir.Slot(name, self.cells, width, bounds, capacity))
        self.cells += width
        return self.slots[-1]

    def keys(self, store: x.Store) -> int | None:
        """How many the table, or each player, has of a zone or variable; None for a plain one."""
        if store.per_value:
            return len(store.per_value.values)
        return store.count[self.players] if isinstance(store, x.Zone) and store.count else None

    def _cells(self, store: x.Store) -> list[Cell]:
        keys = self.keys(store)
        cells = []
        for owner in range(self.players) if store.per_player else (-1,):
            seen_by = self._audience(store, 1 << owner if owner >= 0 else 0)
            cells += [Cell(store, owner, key, seen_by) for key in ((-1,) if keys is None else range(keys))]
        return cells

    def bounds(self, type: t.Type) -> ir.Bounds:
        """Of any value of the type, or of a list's items."""
        if type.item:
            return self.bounds(type.item)
        if type.values:
            return -1, len(type.values.values) - 1
        sizes = {"card": self.cards, "player": self.players, "zone": len(self.zones), "none": 0}
        return (-1, sizes[type.sort] - 1) if type.sort in sizes else a.FLAG if type == t.FLAG else a.ANY

    def face(self, card: int) -> Face:
        return self.faces[self.face_of[card]]
