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
    owner: int  # -1 if shared; a team's first seat
    key: int  # -1 if there is only one
    seen_by: int  # a bit for each player, and one above them for a spectator
    grid: x.Grid | None = None

    @property
    def key_text(self) -> str:
        if self.grid:
            return self.grid.text(self.key)
        return self.store.per_value.values[self.key] if self.store.per_value else str(self.key + 1)

    @property
    def text(self) -> str:
        """As an expression names it: `p1.hand`, `piles[2]`. A face-up part says so."""
        owner = f"p{self.owner + 1}." if self.owner >= 0 else ""
        part = " face up" if isinstance(self.store, x.Zone) and self.store.whole else ""
        return owner + self.store.name + (f"[{self.key_text}]" if self.key >= 0 else "") + part


class Layout:
    """Cards are numbered in the order of their faces, so identical ones are neighbours."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.sources = rules.secrecy.graph.sources
        self.everyone = (2 << players) - 1
        self.team_of = rules.teams[players] if rules.teams else tuple(range(players))  # its first seat, for each seat
        self.zones: list[Cell] = []
        self.first_zone: dict[x.Store, int] = {}
        for zone in rules.zone_parts:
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
        self.shows_order = [
            -1 if x.is_hand(cell.store) else 2 * (cell.store.visible == "others") for cell in self.zones
        ]
        # A zone with a facing is two. The rules' values and the views know only the first, the `whole`.
        self.whole, self.up = list(range(len(self.zones))), list(range(len(self.zones)))
        for zone in rules.zones.values():
            for offset in range(len(self._cells(zone)) if zone.up else 0):
                down, up = self.first_zone[zone] + offset, self.first_zone[zone.up or zone] + offset
                self.whole[up], self.up[down], self.shows_order[down], self.shows_order[up] = down, up, 2, 2
        self.has_facing = [int(x.has_facing(cell.store)) for cell in self.zones]
        self.named_zones = sum(len(self._cells(zone)) for zone in rules.zones.values())  # They come first.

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
        # On a face-up card: how many face-down ones lie above it in its zone. It keeps the two parts in one order.
        self.covered = x.Variable("(covered)", rules.span, False, None, "all", t.NUMBER, {players: 0}, per_card=True)
        if any(self.has_facing):
            self.card_variables[self.covered] = self.slot("covered", (0, self.cards), self.cards)
        self.slot_of: dict[x.Store, ir.Slot] = dict([*self.variables.items(), *self.card_variables.items()])

    def _starts(self, stock: Stock) -> list[int]:
        part = (stock.zone.facing == "up" and stock.zone.up) or stock.zone
        owners, first = len(part.holders(self.players)), self.first_zone[part] + stock.key
        each = range(stock.copies[self.players] // owners)
        return [first + owner * (self.keys(stock.zone) or 1) for owner in range(owners) for _ in each]

    def viewers(self, variable: x.Variable) -> list[int]:
        """For each zone, who sees a variable on the cards there."""
        return [cell.seen_by & self._audience(variable.visible, cell.store, cell.owner) for cell in self.zones]

    def _audience(self, visible: str, store: x.Store, owner: int) -> int:
        own, team = self.owners(store, owner), self.team(owner)
        return {"all": self.everyone, "owner": own, "team": team, "others": self.everyone >> 1 & ~own}.get(visible, 0)

    def team(self, player: int) -> int:
        """The mask of a player's team; 0 for -1."""
        return sum(1 << seat for seat, team in enumerate(self.team_of) if player >= 0 and team == self.team_of[player])

    def owners(self, store: x.Store, owner: int) -> int:
        return self.team(owner) if store.teams or owner < 0 else 1 << owner

    def first_offset(self, store: x.Store, seat: int) -> int:
        """Where a seat's own zones or cells begin among those of a declaration."""
        holder = (self.team_of[seat] if store.teams else seat) if store.per_player else -1
        return store.holders(self.players).index(holder) * (self.keys(store) or 1)

    def grid(self, store: x.Store) -> x.Grid:
        """Zones that are numbered, or one for each value, lie in a row."""
        return (
            store.grid[self.players] if isinstance(store, x.Zone) and store.grid else x.Grid(1, self.keys(store) or 1)
        )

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
        cells, grid = [], self.grid(store) if isinstance(store, x.Zone) and store.grid else None
        for owner in store.holders(self.players):
            seen_by = self._audience(store.visible, store, owner)
            cells += [Cell(store, owner, key, seen_by, grid) for key in ((-1,) if keys is None else range(keys))]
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
