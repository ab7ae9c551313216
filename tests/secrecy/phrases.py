"""The generator's declarations and expressions. Each method for a sort of value gives an expression's text."""

from dataclasses import replace

_ZONES = {
    "table": {"visible": "all"},
    "pile": {"visible": "top"},
    "box": {"visible": "nobody"},
    "library": {"per": "player", "visible": "nobody"},
    "brow": {"per": "player", "visible": "others"},
    "front": {"per": "player", "visible": "all"},
    "sleeve": {"per": "player", "visible": "owner", "quiet": True},
    "piles": {"count": 2, "visible": "top"},
    "slots": {"count": 2, "visible": "nobody"},
    "stacks": {"per": "suit", "visible": "all"},
}


class Phrases:
    """In a `plain` game every number, flag, player, zone and suit is public. Cards never have to be."""

    lays_out = False

    def __init__(self, random, newer=False):
        self.random, self.names = random, 0
        self.newer = newer  # whether to use further constructs, without which the lower seeds keep their games
        self.plain = self.chance(0.4)
        self.players = ["p1", "p2", "p3"][: self.pick([2, 2, 3])]
        self.attributes = {"suit": ["red", "blue"], "v": "number"}
        self.options, self.variables, self.definitions = {}, {}, {}
        self.zones = {"deck": {"visible": "nobody"}, "hand": {"per": "player", "visible": "owner"}}
        for name in [self.pick(["table", "table", "pile", "front"]), self.pick(list(_ZONES))]:
            self.zones[name] = _ZONES[name]
        self.size = self.pick([3, 3, 3, 4, 4, 5])
        self.kinds = {"ace": {"suit": "red", "v": 1}, "pip": {"suit": "blue", "vary": {"v": f"2..{self.size}"}}}
        if self.chance(0.45):
            self.kinds["ace"]["copies"] = 2
            self.kinds["pip"]["vary"]["v"] = f"2..{self.size - 1}"
        elif self.size > 3:
            self.kinds["ace"] = {"suit": "red", "vary": {"v": "1..2"}}
            self.kinds["pip"]["vary"]["v"] = f"2..{self.size - 1}"
        if self.chance(0.2):
            self.pick(list(self.kinds.values()))["back"] = "gold"
        if "table" in self.zones and self.chance(0.1):
            self.kinds["ace"]["starts_in"] = "table"

    def pick(self, options):
        return self.random.choice(options)

    def chance(self, probability):
        return self.random.random() < probability

    def one_of(self, *ways):
        """Calls one of these functions, each of which may come after its weight."""
        weights, functions = zip(*(way if isinstance(way, tuple) else (1, way) for way in ways), strict=True)
        return self.random.choices(functions, weights)[0]()

    def name(self, stem="x"):
        self.names += 1
        return f"{stem}{self.names}"

    # Declarations

    def fuel(self):
        """A new counter that keeps a loop short."""
        name = self.name("fuel")
        self.variables[name] = {"start": 2, "quiet": True} | ({} if self.plain else {"visible": "nobody"})
        return name

    def _declared(self, sort, public):
        return [
            name
            for name, variable in self.variables.items()
            if variable.get("type") == sort and (not public or variable["visible"] == "all")
            if variable.get("per") != "card"
        ]

    def _on_cards(self, sort):
        return [name for name, each in self.variables.items() if (each.get("per"), each.get("type")) == ("card", sort)]

    def variable(self, sort, scope):
        """One to write to, which is often new."""
        if (known := self._declared(sort, False)) and self.chance(0.6):
            return self._place(self.pick(known), self.variables, scope)
        name, visible = self.name("var"), self.pick(["all", "all", "owner", "owner", "others", "nobody", "nobody"])
        self.variables[name] = variable = {"type": sort, "visible": visible}
        if visible in ("owner", "others") or self.chance(0.2):
            variable["per"] = "player"
        elif self.chance(0.1):
            variable["per"] = "suit"
        if sort == "number" and visible != "all" and self.chance(0.5):
            variable["range"] = "-30..30"
        if sort == "number" and self.chance(0.2):
            variable["start"] = 1
        return self._place(name, self.variables, scope)

    def _place(self, name, section, scope, depth=1):
        store = section[name]
        if "grid" in store:
            return self.slot(name, scope)
        if store.get("per") in ("player", "team"):
            return name if scope.me and self.chance(0.5) else f"{self.player(scope, depth - 1)}.{name}"
        if store.get("per") == "suit":
            return f"{name}[{self.suit(scope, depth - 1)}]"
        if "count" in store:
            return f"{name}[{self.pick([1, 2]) if depth < 1 else f'1 + {self.number(scope, 0)} mod 2'}]"
        return name

    def _named(self, sort, scope):
        """Now and then, a name in scope or a variable."""
        public = self.plain and sort not in ("card", "cards")
        names = [name for name, own, known in scope.names if own == sort and (known or not public)]
        if names and self.chance(0.55):
            return self._or_else(self.pick(names), sort)
        if (variables := self._declared(sort, public)) and self.chance(0.3):
            return self._or_else(self._place(self.pick(variables), self.variables, scope, 0), sort)
        return None

    def _or_else(self, name, sort):
        """Most uses allow for `none`, or few games would get far."""
        default = {"card": "last(all_cards)", "player": "p2", "zone": "deck"}.get(sort)
        return f"({name} if {name} != none else {default})" if default and self.chance(0.75) else name

    def _defined(self, sort, scope):
        name, make = self.name("def"), getattr(self, sort)
        if self.chance(0.4):
            self.definitions[f"{name}(n)"] = make(replace(scope, names=(("n", "number", True),)), 1)
            return f"{name}({self.number(scope, 0)})"
        self.definitions[name] = make(replace(scope, names=()), 1)
        return name

    def _option(self):
        self.options["bonus"] = 2
        return "bonus"

    def _formula(self, scope):
        if "worth" not in self.attributes:
            self.attributes["worth"] = "formula"
            for kind in self.kinds.values():
                kind["worth"] = f"this.v + {self.number(replace(scope, names=(), me=False), 0)}"
        return "worth"

    # Expressions

    def player(self, scope, depth=1):
        if named := self._named("player", scope):
            return named
        if depth < 1 or self.chance(0.7):
            return self.pick(self.players + ["me", "me", "left(me)", "right(me)"] * scope.me)
        return self.one_of(
            (2, lambda: f"(p1 if {self.flag(scope, depth - 1)} else p2)"),
            lambda: f"players[1 + {self.number(scope, depth - 1)} mod 2]",
            lambda: f"last(players sorted by {'count(it.hand)' if self.plain else 'sum(it.hand.v)'})",
            (not self.plain, lambda: f"first(([owner({self.card(scope, 0)})] where it != none) + p1)"),
        )

    def seats(self, scope, depth=1):
        return self._named("seats", scope) or self.one_of(
            lambda: "players",
            (scope.me, lambda: "others"),
            lambda: f"clockwise({self.player(scope, 0)})",
            lambda: f"(players where {'count(it.hand) > 0' if self.plain else 'has(it.hand, red)'})",
        )

    def hand(self, scope):
        return self._place("hand", self.zones, scope)

    def zone(self, scope, depth=1):
        if named := self._named("zone", scope):
            return named
        if depth < 1 or self.chance(0.88):
            return self._place(self.pick([*self.zones, "hand"]), self.zones, scope, depth)
        return self.one_of(
            lambda: f"({self.zone(scope, 0)} if {self.flag(scope, 0)} else {self.zone(scope, 0)})",
            (not self.plain, lambda: f"zone_of({self.card(scope, 0)})"),
        )

    def zone_list(self, scope):
        families = [name for name, zone in self.zones.items() if "count" in zone or zone.get("per") == "suit"]
        return self.pick(["players.hand", f"[{self.zone(scope, 0)}, {self.zone(scope, 0)}]", *families])

    def targets(self, scope):
        return self.zone(scope) if self.chance(0.7) else self.zone_list(scope)

    def suit(self, scope, depth=1):
        if named := self._named("suit", scope):
            return named
        if depth < 1 or self.chance(0.5):
            return self.pick(["red", "blue"])
        return f"max({self._readable(scope, 0)}.suit, red)"

    def open_cards(self, scope):
        if self.lays_out and self.chance(0.5):
            return self.laid_cards(scope, True)
        zones = [name for name, zone in self.zones.items() if zone["visible"] in ("all", "top")]
        zone = self._place(name := self.pick(zones), self.zones, scope, 0)
        return f"top({zone}, 1)" if self.zones[name]["visible"] == "top" else f"cards({zone})"

    def _readable(self, scope, depth):
        """Cards whose faces a condition may read."""
        return self.open_cards(scope) if self.plain else self.cards(scope, depth)

    def card(self, scope, depth=1):
        return self._named("card", scope) or self.one_of(
            (4, lambda: f"{self.pick(['top', 'bottom'])}(prefer({self.cards(scope, depth)}, all_cards))"),
            (1.5, lambda: f"{self.pick(['top', 'bottom'])}({self.pick(['p1.hand', self.hand(scope)])})"),
            (0.3, lambda: f"cards({self.hand(scope)})[1 + {self.number(scope, 0)} mod 2]"),
            (depth > 0, lambda: f"({self.card(scope, 0)} if {self.flag(scope, 0)} else {self.card(scope, 0)})"),
        )

    def melds(self, cards, scope):
        """Lists of cards, from among these."""
        sizes = self.pick(["2", "2", "1..2", "2..3", self.small(scope)])
        wild = self.pick(["", "", f", only({cards}, ace)", f", top({cards}, 1)"])
        found = self.pick(
            [f"subsets({cards}, {sizes})", f"runs({cards}, v, {sizes}{wild})", f"groups({cards}, suit, {sizes}{wild})"]
        )
        return self.pick([found, found, f"best_split(first({found}, 6), v)", f"({found} sorted by it.v)"])

    def cards(self, scope, depth=1):
        if named := self._named("cards", scope):
            return named
        if depth < 1:
            return f"cards({self.zone(scope, 0)})"
        if self.lays_out and self.chance(0.2):
            return self.laid_cards(scope, False)

        def inner():
            return self.cards(scope, depth - 1)

        by_face = 0.3 if self.plain else 1
        return self.one_of(
            (2, lambda: f"cards({self.zone(scope)})"),
            (4, lambda: f"{self.pick(['top', 'top', 'bottom'])}({self.zone(scope)}, {self.small(scope)})"),
            (by_face, lambda: f"only({inner()}, {self.suit(scope, 0)})"),
            (by_face, lambda: f"({inner()} where it.v {self.pick(['>', '!=', '<='])} {self.number(scope, 0)})"),
            (by_face, lambda: f"({inner()} sorted by {self.pick(['it.v', '-it.v', '[it.suit, -it.v]'])})"),
            (by_face, lambda: f"first({inner()} sorted by it.v, 1)"),
            (by_face, lambda: f"prefer(only({inner()}, {self.pick(['red', 'pip'])}), {inner()})"),
            (by_face / 2, lambda: f"(c for g in first(group_by({inner()}, suit), 1) for c in g)"),
            lambda: f"({inner()} + {inner()})",
            (0.5, lambda: f"({inner()} - {self._named('card', scope) or f'top({self.zone(scope, 0)}, 1)'})"),
            (0.5, lambda: f"reversed({inner()})"),
            (0.3, lambda: f"cards({self.zone_list(scope)})"),
            (0.3, lambda: "all_cards"),
            (2 * by_face * self.newer, lambda: f"cards(last({self.melds(self.cards(scope, 0), scope)}, 1))"),
            (0.5, lambda: f"({inner()} if {self.flag(scope, 0)} else {inner()})"),
            (0.5, lambda: self._defined("cards", scope)),
        )

    def small(self, scope):
        """A number from 0 to 2."""
        if self.chance(0.6):
            return self.pick(["1", "1", "2"])
        return self.pick(["({} mod 3)", "(1 + {} mod 2)"]).format(self.number(scope, 1))

    def number(self, scope, depth=2):
        if named := self._named("number", scope):
            return named
        if (
            self.newer
            and self.chance(0.25)
            and (
                on_cards := [
                    n for n in self._on_cards("number") if not self.plain or self.variables[n]["visible"] == "all"
                ]
            )
        ):
            return f"sum({self._readable(scope, 0)}.{self.pick(on_cards)})"
        if depth < 1:
            return self.one_of(
                lambda: self.pick(["1", "2"]),
                lambda: f"count({self.zone(scope, 0)})",
                (2, lambda: f"sum({self._readable(scope, 0)}.v)"),
                (not self.plain, lambda: f"sum(top({self.pick(['deck', 'p1.hand', 'p2.hand'])}, 1).v)"),
            )

        def inner():
            return self.number(scope, depth - 1 if self.chance(0.3) else 0)

        return self.one_of(
            (6, inner),
            lambda: f"({inner()} {self.pick(['+', '-', '*'])} {inner()})",
            (0.4, lambda: f"({inner()} div {self.pick(['2', '2', inner()])})"),
            lambda: f"{self.pick(['min', 'max'])}({self.pick([inner, lambda: self.numbers(scope, 0)])()}, {inner()})",
            (0.5, lambda: f"abs({inner()} - 2)"),
            (0.5, lambda: f"seat({self.player(scope, depth - 1)})"),
            (0.5, lambda: f"ladder({inner()}, [2, 0, 1])"),
            (0.5, lambda: f"position({self.numbers(scope, 0)}, {inner()})"),
            (0.5, lambda: f"count({self._readable(scope, 0)}, {self.suit(scope, 0)})"),
            (0.3, lambda: f"count(kinds where it in {self._readable(scope, 0)})"),
            (0.5, lambda: f"sum({self._readable(scope, 0)}.{self._formula(scope)})"),
            lambda: f"({inner()} if {self.flag(scope, depth - 1)} else {inner()})",
            (0.7, lambda: self._defined("number", scope)),
            (0.2, self._option),
            (2 * self.newer, lambda: f"count({self.melds(self._readable(scope, 0), scope)})"),
            (self.newer, lambda: f"count(subsets({self.zone(scope, 0)}, {self.small(scope)}))"),
            (not self.plain, lambda: f"{self.card(scope, 0)}.v"),
            (0.7 * (not self.plain), lambda: f"position({self.cards(scope, depth - 1)}, {self.card(scope, 0)})"),
        )

    def numbers(self, scope, depth=1):
        return self._named("numbers", scope) or self.one_of(
            lambda: f"(1..{self.pick(['2', '3', f'1 + {self.number(scope, 0)} mod 2'])})",
            (2, lambda: f"{self._readable(scope, 0)}.v"),
            lambda: f"[{self.number(scope, 0)}, {self.number(scope, 0)}]",
            (depth, lambda: f"{self.pick(['distinct', 'largest_first', 'reversed'])}({self.numbers(scope, 0)})"),
            (depth * self.newer, lambda: f"max({self.numbers(scope, 0)}, {self.numbers(scope, 0)})"),
            (depth / 2, lambda: f"(c.v mod 2 for c in {self._readable(scope, 0)})"),
        )

    def flag(self, scope, depth=1):
        def inner():
            return self.flag(scope, 0)

        return self._named("flag", scope) or self.one_of(
            (
                3,
                lambda: (
                    f"{self.number(scope, depth)} {self.pick(['==', '!=', '<', '<=', '>', '>='])} {self.pick('12')}"
                ),
            ),
            (2, lambda: f"{self.number(scope, depth)} mod 2 == {self.pick('01')}"),
            (2, lambda: f"has({self._readable(scope, 0)}, {self.pick(['red', 'blue', 'ace'])})"),
            (0.5, lambda: f"empty({self.zone(scope, 0)})"),
            (self.newer, lambda: f"{self.numbers(scope, 0)} < {self.numbers(scope, 0)}"),
            (0.7, lambda: f"{self.pick(['any', 'all'])}(c.v > 1 for c in {self._readable(scope, 0)})"),
            (0.5, lambda: f"{self.number(scope, 0)} {self.pick(['in', 'not in'])} {self.numbers(scope, 0)}"),
            (depth, lambda: f"({inner()} {self.pick(['and', 'or', 'and not'])} {inner()})"),
            (depth * (not self.plain), lambda: f"{self.card(scope, 0)} in {self.zone(scope, 0)}"),
            (depth / 2 * (not self.plain), lambda: f"{self.card(scope, 0)} == {self.card(scope, 0)}"),
        )

    def sentence(self, scope):
        if self.chance(0.2):
            return "Well"
        value = self.one_of(
            (2, lambda: self.card(scope)),
            lambda: self.cards(scope),
            lambda: self.number(scope, 1),
            (0.5, lambda: self.pick([self.player, self.zone, self.flag])(scope)),
            (2 * (not self.plain), lambda: f"first(only({self.hand(scope)}, red))"),
        )
        return f"Mind {{{value}}}"
