"""The generator's state on cards, abilities, modifiers, reactions and set-up. `Maker` has the steps inside them."""

from dataclasses import replace

from tests.secrecy.phrases import Phrases

FIRST_SEED = 1_000_000


class Living(Phrases):
    def open_zone(self, scope):
        return self._place(self.pick(self.open_zones()), self.zones, scope, 0)

    def open_zones(self):
        return [name for name, zone in self.zones.items() if zone["visible"] == "all"]

    def some_cards(self, scope):
        return f"cards({self.open_zone(scope)})" if self.plain or self.chance(0.5) else self.cards(scope)

    def on_card(self, sort):
        if (known := self._on_cards(sort)) and self.chance(0.7):
            return self.pick(known)
        name, visible = (
            self.name("mark"),
            "all" if self.plain else self.pick(["all", "all", "owner", "others", "nobody"]),
        )
        self.variables[name] = {"type": sort, "per": "card", "visible": visible}
        self.variables[name] |= self.some_of(0.15, reset=lambda: "never")
        return name

    def change(self, card, scope):
        held = f"top(prefer({self.open_zone(scope)}, [{card}]))"
        attach = {"if": f"{held} != {card}", "then": f"set {card}.{{}} to {held}"}
        return self.one_of(
            (4, lambda: f"add {self.small(scope)} to {card}.{self.on_card('number')}"),
            lambda: attach | {"then": attach["then"].format(self.on_card("card"))},
            (2, lambda: self.timed(f"v of {card}", scope)),
            (0.7, lambda: f"modify abilities of {card} to {self.pick(['none', *self.kinds])}"),
        )

    def timed(self, what, scope):
        times = [
            "",
            *(
                f" until {my}{phase} {event}"
                for phase in scope.ends
                for event in ("starts", "ends")
                for my in ["", "my "][: 1 + scope.me]
            ),
        ]
        return f"modify {what} {self.pick(['by', 'by', 'to'])} {self.small(scope)}{self.pick(times)}"

    def living_step(self, scope):
        card = self.name()

        def zones():
            return self.zone(scope, 0), self.zone(scope, 0)

        return self.one_of(
            (4, lambda: ({"for": f"{card} in first({self.some_cards(scope)}, 1)", "do": self.change(card, scope)},)),
            (4, lambda: self.afford(2, scope) and (self.target(card, scope),)),
            lambda: (self.timed(self.pick(["v of all_cards", "v of only(all_cards, red)"]), scope),),
            (2, lambda: (f"move {self.cards(scope)} to {self.open_zone(scope)}",)),
            lambda: ("move {} to ({} if it.suit == red else {})".format(self.cards(scope), *zones()),),
            lambda: (f"destroy top({self.zone(scope)}, 1)",),
            lambda: (f"make {self.pick(['ace', 'pip', '2 pip'])} in {self.zone(scope)}",),
            lambda: self.afford(3, scope) and self.draw_several(scope),
            (2, lambda: scope.depth > 0 and self.react(scope)),
        )  # fmt: skip

    def target(self, card, scope):
        """A pick among cards that may be alike, and a change to the one picked."""
        choice = {"choose": card, "from": self.some_cards(scope), "by": self.player(scope), "if_none": "skip"}
        return [choice, {"if": f"{card} != none", "then": self.change(card, scope)}]

    def draw_several(self, scope):
        name, sort = self.name(), self.pick(["cards", "numbers"])
        step = {"random": name, "from": f"first({getattr(self, sort)(scope)}, 3)", "count": self.small(scope)}
        step |= self.trimmings(name, sort, scope)
        return step, name, sort, not step.get("secret") and sort != "cards"

    def react(self, scope):
        if not self.afford(3 ** (len(self.players) - 1), scope):
            return None
        menu, fuel, inner = self.name("menu"), self.fuel(), scope.inside(names=(), me=True)
        self.variables[fuel]["start"] = 1
        self.menus[menu] = {"answer": self.action(inner)} if self.chance(0.5) else None
        for action in [*(self.menus[menu] or {}).values(), self.activated(menu, inner)]:
            action["do"].insert(0, f"subtract 1 from {fuel}")
        step = {"while": f"{fuel} > 0"} | self.some_of(0.3, prompt=lambda: self.sentence(inner))
        if self.chance(0.3):
            return ({"offer": menu, "times": "any", "by": self.player(scope)} | step,)
        step |= self.some_of(0.4, times=lambda: "0..1")
        return ({"react": menu} | step | ({} if scope.me else {"by": "[p2]"}),)

    # Abilities

    def carried(self, ability, zones=None):
        """Puts an ability on a kind of card. Gives whether its cards have a holder."""
        zone = self.pick(zones or (self.open_zones() if self.plain or self.chance(0.6) else list(self.zones)))
        self.pick(list(self.kinds.values())).setdefault("abilities", {})[self.name("use ")] = ability
        ability["in"] = zone
        return self.zones[zone].get("per") in ("player", "team")

    def triggered(self, event, scope, *names):
        ability, fuel = {}, self.fuel()
        has_holder = self.carried(ability)
        inner = replace(scope, me=has_holder, depth=0, ends=("game",), names=(("this", "card", False), *names))
        if "after" in event:
            ability["after"] = event["after"].replace("my ", "my " * has_holder)
            ability["when"] = f"{fuel} > 0"
        else:
            ability["whenever"] = f"{fuel} > 0 and {self.flag(replace(inner, names=()))}"
        ability["do"] = [f"subtract 1 from {fuel}", *self.steps(inner, 1), self.use(*inner.names[-1], inner)]
        if self.chance(0.4) and self._on_cards("number"):
            ability["do"].append(
                self.assign(inner, f"this.{self.pick(self._on_cards('number'))}") if not self.plain else "skip"
            )

    def activated(self, menu, scope):
        inner = replace(scope, depth=0).knowing("this", "card", False)
        ability = {"action": menu, "do": []} | (self.action(inner) if self.chance(0.4) else {})
        ability["do"].append(self.pick([self.change, self.handle])("this", inner))
        self.carried(ability, ["hand", *self.open_zones()])
        return ability

    def around_phase(self, phase, scope):
        """Abilities that hear of a phase, or take its place."""
        heading = next(name for name in self.phases if name.partition("(")[0] == phase)
        names = tuple(name for name in scope.names[-1:] if "(" in heading and name[1] != "cards")
        heading = heading if names else phase
        if self.chance(0.3):
            self.triggered(
                {"after": f"{self.pick(['', 'my '])}{heading} {self.pick(['starts', 'ends'])}"}, scope, *names
            )
        if self.chance(0.4):
            ability = {"instead": heading}
            has_holder = self.carried(ability)
            inner = replace(scope, me=has_holder, depth=0, ends=("game",), names=names)
            ability["do"] = [self.change("this", inner), *["run base"] * self.chance(0.7)]
            ability |= self.some_of(0.5, when=lambda: self.flag(inner))

    def aura(self, scope):
        self.attributes["w"], ability = "number", {"modify": "w"}
        inner = replace(scope, me=self.carried(ability))
        ability[self.pick(["by", "by", "to", "at_least", "at_most"])] = self.pick(
            ["1", "2", "this.v", f"count({self.zone(inner, 0)})"]
        )
        ability |= self.some_of(0.7, of=lambda: self.pick(["all_cards", f"{self.zone(inner, 0)} - this"]))
        ability |= self.some_of(0.3, when=lambda: self.flag(inner))
        return self.assign(scope, f"sum({self._readable(scope, 0)}.w)")

    def living_start(self, steps, scope):
        """Adds to the first steps, and gives those that are the set-up."""
        if not self.open_zones():
            self.zones["table"] = {"visible": "all"}
        steps.append(f"deal {self.pick('112')} from {self.pick(['deck', 'p1.hand'])} to {self.open_zone(scope)}")
        if self.chance(0.3):
            self.kinds["ace"]["starts_in"] = self.pick(
                [self.pick(self.open_zones()).replace("front", "players.front"), "reserve"]
            )
        if self.chance(0.4):
            zone = self.pick([*self.open_zones(), "hand"])
            event = f"{self.pick(['card', 'card', 'this'])} {self.pick(['enters', 'leaves'])} {zone}"
            self.triggered({"after": event}, replace(scope, passes=2), ("card", "card", False))
        if self.chance(0.15):
            self.triggered(
                {"after": f"{self.on_card('number')} changes from old"},
                replace(scope, passes=2),
                ("old", "number", True),
            )
        if self.chance(0.25):
            self.triggered({"whenever": True}, replace(scope, passes=2))
        if self.chance(0.15):
            fuel, inner = self.fuel(), replace(scope, me=self.chance(0.5), depth=0, ends=("game",), names=(), passes=2)
            whenever = f"{fuel} > 0 and {self.flag(inner)}" + " and me != none" * inner.me
            self.triggers[self.name("rule")] = {
                "whenever": whenever,
                "do": [f"subtract 1 from {fuel}", *self.steps(inner, 1)],
            }
        if self.chance(0.3):
            steps.append(self.aura(scope))
        setup = steps[:] if self.chance(0.4) else None
        del steps[: len(setup or ())]
        return setup
