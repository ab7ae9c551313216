"""The generator's turn orders, cases, results, chosen sets and sealed offers. Seeds from `FIRST_SEED` on use them."""

from dataclasses import replace

FIRST_SEED = 3_000_000


class Flowing:
    def flowing_step(self, scope):
        return self.one_of(
            (2, lambda: scope.depth > 0 and (self.ordered_turns(scope),)),
            (2, lambda: scope.depth > 0 and (self.cases(scope),)),
            (3, lambda: scope.depth > 0 and self.result(scope)),
            (4, lambda: scope.depth > 0 and self.sealed_offer(scope)),
            (4, lambda: self.choose_a_set(scope)),
        )

    def ordered_turns(self, scope):
        inner, tests = scope.inside(2, me=True), replace(scope, me=True)
        step = {"turns": self.steps(inner, 1), "times": self.pick("223")}
        step["next"] = self.one_of(
            lambda: self.player(tests),
            lambda: f"{self.pick(['left', 'right'])}(me, {self.number(tests, 1)})",
            lambda: f"me if {self.flag(tests)} else left(me)",
        )
        return step | self.some_of(0.3, where=lambda: self.flag(tests), while_=lambda: self.flag(tests))

    def cases(self, scope):
        inner, room, left, bodies = scope.inside(), self.room, self.room, []
        if self.chance(0.4):
            bodies += self.look_alikes(inner).values()
        while len(bodies) < 3:
            left, self.room = min(left, self.room), room
            bodies.append(self.steps(inner, 1))
        self.room = min(left, self.room)
        self.random.shuffle(bodies)
        step = {"cases": {self.flag(scope): body for body in bodies[:2]}}
        return step | self.some_of(0.6, else_=lambda: bodies[2])

    def result(self, scope):
        phase, name = self.name("phase"), self.name()
        sort = self.pick(["number", "number", "card", "card", "cards", "player", "flag"])
        inner = scope.inside(names=(), me=True, ends=(*scope.ends, phase))
        steps, value = self.steps(inner, 1), getattr(self, sort)(inner)
        if sort == "cards":
            value = f"cards({value})"
        elif sort in ("card", "number") and self.afford(2, scope):
            value, source = self.name(), "hand" if sort == "card" else "1..2"
            steps.append({"choose": value, "from": source, "if_none": "skip", "secret": not self.plain})
        ending = f"end {phase} with {value}"
        if self.chance(0.4):
            steps.append({"if": self.flag(inner), "then": ending})
        else:
            steps.append(ending)
        self.phases[phase] = steps
        if self.chance(0.3):
            self.trigger(f"{phase} ends", replace(inner, depth=0, ends=("game",)))
        if self.chance(0.3):
            self.around_phase(phase, inner)
        public = self.plain and sort not in ("card", "cards")
        return f"let {name} be run {phase}{self.acting(scope)}", name, sort, public

    def choose_a_set(self, scope):
        sealed, name, own = self.chance(0.2), self.name(), replace(scope, me=True)
        if not self.afford(3 ** (len(self.players) if sealed else 1), scope):
            return None
        sort = self.pick(["cards", "cards", "numbers"])
        source = (
            self.pick(["hand", "hand + deck", self.cards(own)]) if sort == "cards" else self.pick(["1..3", "[1, 1, 2]"])
        )
        values = f"{name}.v" if sort == "cards" else name
        tests = [f"sum({values}) {self.pick(['>=', '<=', '=='])} {self.small(own)} + 1", f"sum({values}) mod 2 == 1"]
        tests += [f"count(distinct({name}.suit)) == 1", f"has({name}, red)"] * (sort == "cards")
        step = {"choose": name, "from": source, "count": self.pick(["any", "2", "1..2"]), "where": self.pick(tests)}
        step["by"] = "players" if sealed else self.player(scope)
        step |= self.trimmings(name, sort, own, sealed)
        return step, name, sort, sort == "numbers" and not step.get("secret"), *["players"] * sealed

    def sealed_offer(self, scope):
        if not self.afford(9, scope):
            return None
        menu = heading = call = self.name("menu")
        own, inner = replace(scope, me=True), scope.inside(2, names=(), me=True)
        if self.chance(0.3):
            name, _, argument, inner = self.parameter(own, inner)
            heading, call = f"{menu}({name})", f"{menu}({argument})"
        verbs = self.random.sample(["play", "take", "pass"], self.pick([1, 2]))
        self.menus[heading] = {verb: self.action(inner) for verb in verbs}
        step = {"offer": call, "by": self.pick(["[p1, p2]", "[p2, p1]", "[p1, p2]", self.seats(scope)])}
        step |= self.some_of(0.25, prompt=lambda: self.sentence(own), times=lambda: "0..1")
        return (step | self.if_none(own),)
