"""The generator's facing, grids, hints and teams."""

from dataclasses import replace

FIRST_SEED, WITH_ALL_ELSE = 2_000_000, 4_000_000
_TURNING = {
    "row": {"visible": "nobody", "facing": "down"},
    "fan": {"visible": "nobody", "facing": "up", "spread": "down"},
    "stud": {"per": "player", "visible": "owner", "facing": "down"},
    "plot": {"visible": "nobody", "facing": "down", "grid": "2 x 2"},
    "yard": {"per": "player", "visible": "nobody", "facing": "down", "grid": "1 x 2"},
}
_OTHERS = {
    "map": {"visible": "all", "grid": "up to 2 x 2"},
    "brow": {"per": "player", "visible": "others"},
    "kitty": {"per": "team", "visible": "owner"},
    "rack": {"per": "player", "visible": "team"},
}


def uses_layouts(seed):
    return FIRST_SEED <= seed < FIRST_SEED + 1_000_000 or seed >= WITH_ALL_ELSE


class Layouts:
    def lay_out(self):
        """Declares the zones. Gives the game's `teams`."""
        for zones in (_TURNING, self.pick([_TURNING, _OTHERS, _OTHERS])):
            name = self.pick(list(zones))
            self.zones[name] = zones[name]
        if not any("team" in zone.values() for zone in self.zones.values()) and self.chance(0.7):
            return None
        if self.chance(0.7):
            per, visible = self.pick([("team", "all"), ("team", "owner"), ("team", "others"), ("player", "team")])
            self.variables["pot"] = {"type": "number", "per": per, "visible": visible}
        return self.pick([2, 2, [1, 1, 2][: len(self.players)]])

    def _having(self, key):
        return [name for name, zone in self.zones.items() if key in zone]

    def slots(self, name, scope):
        return f"{self.player(scope, 0)}.{name}" if "per" in self.zones[name] else name

    def slot(self, name, scope):
        slots, grid = self.slots(name, scope), self.zones[name]["grid"]
        if grid.startswith("up"):
            return self.pick([f"{slots}[0, 0]", f"first({slots})", f"last({slots})"])
        return f"{slots}[{self.pick(['1, 1', '1, 2', '2', f'{grid[0]}, 1 + {self.number(scope, 0)} mod 2'])}]"

    def turning_zone(self, scope):
        return self._place(self.pick(self._having("facing")), self.zones, scope, 0)

    def lying(self, scope):
        """Cards that can be turned over."""
        name = self.pick(self._having("facing"))
        whole = self.slots(name, scope) if "grid" in self.zones[name] else self._place(name, self.zones, scope, 0)
        return self.pick(["cards({})", "cards({})", "face_down({})", "face_up({})"]).format(whole)

    def laid_cards(self, scope, public):
        """Face up, if they must be public."""
        cards = self.lying(scope)
        cards = self.pick([f"face_up({cards})", f"({cards} where face_up(it))"]) if public else cards
        if not (grids := self._having("grid")) or self.chance(0.5):
            return cards
        slots = self.slots(name := self.pick(grids), scope)
        found = self.pick([
            f"cards(neighbours({self.slot(name, scope)}))",
            f"cards(last({self.pick(['rows', 'columns'])}({slots})))",
            f"cards({slots} where row(it) == 1 {self.pick(['and', 'or'])} column(it) == 1)",
            f"cards(first(regions({slots}), 1))",
            f"cards(last(regions(face_up({slots}), suit), 1))",
        ])  # fmt: skip
        return f"face_up({found})" if public else found

    def way(self):
        return self.pick([" face up", " face up", " face down"])

    def layout_step(self, scope):
        def placed():
            position = self.pick(["2", "2", "3", f"1 + {self.small(scope)}"])
            zone, way = self.pick([(self.zone(scope), ""), (self.turning_zone(scope), self.way())])
            return f"move {self.cards(scope)} to position {position} of {zone}{way}"

        def some():
            cards = self.lying(scope)
            return self.pick([f"top({cards}, 1)", f"bottom({cards}, 1)", cards, f"only({cards}, red)"])

        ends = ["", "bottom of "]
        return self.one_of(
            (3, lambda: (f"move {self.cards(scope)} to {self.pick(ends)}{self.turning_zone(scope)}{self.way()}",)),
            (2, lambda: (f"deal 1 from {self.zone(scope)} to {self.turning_zone(scope)}{self.way()}",)),
            (3, lambda: (f"turn {some()}{self.way()}",)),
            (2, lambda: (placed(),)),
            (2, lambda: self.afford(2, scope) and (self.bury(scope),)),
            (3, lambda: self.afford(2.2, scope) and (self.point(scope),)),
            (5, lambda: (self.hint(scope),)),
        )  # fmt: skip

    def bury(self, scope):
        name, who = self.name(), self.player(scope)
        move = f"move top({self.pick(['hand', self.zone(replace(scope, me=True))])}, 1) to position {name} of deck"
        return {"each": f"[{who}]", "do": [{"choose": name, "from": "1..2", "secret": True}, move]}

    def point(self, scope):
        name = self.name()
        choice = {"choose": name, "from": self.lying(scope), "by": self.player(scope), "if_none": "skip"}
        use = [f"turn {name}{self.way()}", self.use(name, "card", False, replace(scope, depth=0))]
        return [choice | self.some_of(0.7, blind=lambda: True), {"if": f"{name} != none", "then": use}]

    def hint(self, scope):
        cards = self.pick([self.hand(scope), self.zone(scope), self.zone(scope), self.cards(scope), self.lying(scope)])
        test = self.pick([f"are {self.suit(scope)}", f"have it.v {self.pick(['==', '>'])} {self.small(scope)}"])
        audience = self.pick(
            ["players", self.player(scope), *[f"team({self.player(scope)})", "teams"] * bool(self.teams)]
        )
        return f"tell {audience} which of {cards} {test}"
