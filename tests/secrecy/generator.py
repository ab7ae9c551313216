"""Makes tiny games that between them use every construct of the language.

In a plain game, control reads only what is public, and just cards and amounts are hidden. In the others anything may
read any secret. Steps that branch are added only while the game is expected to stay small enough to list.
"""

import json
import math
import random
import re
from dataclasses import dataclass, replace

import yaml

from dsl import format
from tests.secrecy import flowing, living
from tests.secrecy.flowing import Flowing
from tests.secrecy.layouts import Layouts, uses_layouts
from tests.secrecy.living import Living

_ROOM = 90  # complete games, by a rough estimate


@dataclass(frozen=True)
class Scope:
    names: tuple = ()  # (text, sort, whether it is public)
    me: bool = False
    passes: int = 1  # how often a step here may run
    depth: int = 2
    ends: tuple = ("game",)

    def knowing(self, name, sort, public):
        return replace(self, names=(*self.names, (name, sort, public)))

    def inside(self, passes=1, **changes):
        return replace(self, passes=self.passes * passes, depth=self.depth - 1, **changes)


class Maker(Layouts, Flowing, Living):
    def __init__(self, seed):
        super().__init__(random.Random(seed), newer=seed >= living.FIRST_SEED)

        self.flows = seed >= flowing.FIRST_SEED
        self.room, self.phases, self.menus, self.triggers = _ROOM, {}, {}, {}
        self.lays_out = uses_layouts(seed)
        self.teams = self.lay_out() if self.lays_out else None

    def afford(self, branches, scope):
        cost = branches**scope.passes
        if cost <= self.room:
            self.room /= cost
            return True
        return False

    def some_of(self, chance, **keys):
        """Each key with that chance. Values are functions, so that nothing is declared in vain."""
        return {key.rstrip("_"): make() for key, make in keys.items() if self.chance(chance)}

    # Steps that neither branch nor hold others

    def handle(self, cards, scope):
        return self.one_of(
            (5, lambda: f"move {cards} to {self.zone(scope)}"),
            lambda: f"move {cards} to bottom of {self.zone(scope)}",
            lambda: f"reveal {cards}",
            lambda: f"reveal {cards} to {self.player(scope)}",
            lambda: {"say": f"look at {{{cards}}}"} | self.some_of(0.3, to=lambda: self.player(scope)),
        )

    def assign(self, scope, value=None):
        target = self.variable("number", scope)
        value = value or self.number(scope)
        return self.pick([f"set {target} to {value}", f"add {value} to {target}", f"subtract {value} from {target}"])

    def store(self, scope):
        sort = self.pick(["card", "card", "cards", "numbers", "player", "flag", "zone", "suit"])
        target, value = self.variable(sort, scope), getattr(self, sort)(scope)
        if sort in ("cards", "numbers") and self.chance(0.5):
            return self.pick([f"add {value} to {target}", f"subtract {value} from {target}"])
        return f"set {target} to {value}"

    def leave(self, scope):
        leave = self.one_of(
            (3, lambda: f"end {self.pick(scope.ends)}"),
            lambda: f"win {self.pick([self.player(scope), self.seats(scope), 'none'])}",
        )
        return {"if": self.flag(scope), "then": leave}

    def simple(self, scope):
        return self.one_of(
            (5, lambda: self.handle(self.cards(scope), scope)),
            (2, lambda: f"deal {self.small(scope)} from {self.zone(scope)} to {self.targets(scope)}"),
            (3, lambda: self.assign(scope)),
            (1.5, lambda: self.store(scope)),
            lambda: (
                {"say": self.sentence(scope)}
                | self.some_of(0.6, to=lambda: self.pick([self.player, self.seats])(scope))
            ),
            (0.6, lambda: self.leave(scope)),
            (0.2, lambda: "skip"),
        )

    def use(self, name, sort, public, scope):
        """A step that depends on a name, so that the name matters to how the game goes on."""
        if sort == "cards":
            return self.handle(name, scope)
        if sort == "card":
            step = self.handle(name, scope) if self.plain or self.chance(0.7) else self.assign(scope, f"{name}.v")
            return {"if": f"{name} != none", "then": step} if self.chance(0.8) else step
        number = {"number": "{}", "numbers": "sum({})", "player": "position(players, {})", "zone": "count({})"}
        number |= {"suit": "position(suit, {})", "flag": "(1 if {} else 0)"}
        value = number.get(sort, "count({})").format(name)
        if (public or not self.plain) and scope.depth > 0 and self.chance(0.4):
            return self.branch(scope, f"{value} == 1")
        return self.assign(scope, value)

    # Lists of steps

    def steps(self, scope, count=None):
        steps, owed = [], []
        for _ in range(count or self.pick([1, 1, 2])):
            step, *named = self.step(scope)
            steps += step if isinstance(step, list) else [step]
            if named:
                name, sort, public, *sealed = named
                if sealed:
                    each = replace(scope, me=True, depth=0)
                    owed.append({"each": sealed[0], "do": self.use(name, sort, public, each)})
                    name = f"{self.pick(self.players)}.{name}"
                else:
                    owed.append(self.use(name, sort, public, replace(scope, depth=min(scope.depth, 1))))
                scope = scope.knowing(name, sort, public)
                if self.chance(0.4):
                    steps.append(owed.pop())
        if owed and self.chance(0.8):
            steps.append(self.pause(scope))
        return steps + owed

    def step(self, scope):
        """A step or several, followed by the name, sort and publicity of any value that it names."""
        if self.lays_out and self.chance(0.4) and (made := self.layout_step(scope)):
            return made
        if self.flows and self.chance(0.35) and (made := self.flowing_step(scope)):
            return made
        if self.newer and self.chance(0.3) and (made := self.living_step(scope)):
            return made
        if self.chance(0.5) and (made := self.one_of(
            (5, lambda: self.choose(scope)),
            (2, lambda: self.draw(scope)),
            (2, lambda: scope.depth > 0 and self.offer(scope)),
            lambda: self.afford(2, scope) and (f"shuffle {self.pick([self.zone, self.targets])(scope)}",),
            (2 if self.plain else 0.5, lambda: self.card_play(scope)),
            (0.5 if self.plain else 3, lambda: self.near_miss(scope)),
        )):  # fmt: skip
            return made
        if self.chance(0.12):
            sort = self.pick(["card", "cards", "number", "number", "player", "zone", "flag"])
            name = self.name()
            return f"let {name} be {getattr(self, sort)(scope)}", name, sort, sort not in ("card", "cards")
        if scope.depth > 0 and self.chance(0.45):
            holders = [self.branch, self.branch, self.loop, self.loop, self.run, self.go_through, self.run, self.effect]
            return (self.pick(holders)(scope),)
        return (self.pause(scope) if self.chance(0.1) else self.simple(scope),)

    def pause(self, scope):
        """A question that gives play somewhere to rest."""
        options = "1..2" if self.chance(0.3) and self.afford(2, scope) else "1..1"
        step = {"choose": self.name(), "from": options, "by": self.player(scope)}
        return step | self.some_of(0.3, prompt=lambda: self.sentence(scope))

    def branch(self, scope, condition=None):
        step, inner, room = {"if": condition or self.flag(scope)}, scope.inside(), self.room
        if self.chance(0.45):
            return step | self.look_alikes(inner)
        step["then"] = self.steps(inner)
        if self.chance(0.6):
            left, self.room = self.room, room
            step["else"] = self.steps(inner)
            self.room = min(left, self.room)
        return step

    def look_alikes(self, scope):
        """Two branches that do the same in sight, perhaps under other names, and then something different."""
        named = self.names
        shared = [*self.steps(replace(scope, depth=0), 1), self.pause(scope)]
        for step in shared:
            if isinstance(step, dict) and "choose" in step:
                step.setdefault("prompt", "Pick")
        text = json.dumps(shared)
        if self.chance(0.4):
            text = re.sub(r"\bx(\d+)\b", lambda name: name[0] + "b" * (int(name[1]) > named), text)
        return {"then": [*shared, self.simple(scope)], "else": [*json.loads(text), self.simple(scope)]}

    def loop(self, scope):
        word = self.pick(["repeat", "turns"])
        inner = scope.inside(2, me=scope.me or word == "turns")
        step = {word: self.steps(inner), "times": self.pick(["2", self.small(scope)])}
        tests = replace(scope, me=inner.me)
        step |= self.some_of(0.4, until=lambda: self.flag(tests), while_=lambda: self.flag(tests))
        if word == "turns":
            step |= self.some_of(0.4, from_=lambda: self.player(scope), where=lambda: self.flag(tests))
        elif self.chance(0.25):
            del step["times"]
            fuel = self.fuel()
            step[word] += [f"subtract 1 from {fuel}", {"if": f"{fuel} < 1", "then": f"end {scope.ends[-1]}"}]
        return step

    def go_through(self, scope):
        if self.chance(0.4):
            return {"each": self.seats(scope), "do": self.steps(scope.inside(len(self.players), me=True))}
        name, (sort, items) = self.name(), self.pick([("card", self.cards), ("number", self.numbers)])
        items, inner = f"first({items(scope)}, 2)", scope.inside(2).knowing(name, sort, sort == "number")
        head = self.pick([{"for": name, "in": items}, {"for": f"{name} in {items}"}])
        return head | {"do": [*self.steps(inner, 1), self.use(name, sort, sort == "number", inner)]}

    def acting(self, scope):
        return "" if scope.me and self.chance(0.6) else f" as {self.player(scope)}"

    def parameter(self, scope, inner):
        """A parameter's name and sort, an argument for it, and the scope with it."""
        name, sort = self.name(), self.pick(["number", "number", "card", "cards", "player", "zone"])
        return name, sort, getattr(self, sort)(scope), inner.knowing(name, sort, sort not in ("card", "cards"))

    def run(self, scope):
        phase = self.name("phase")
        inner = scope.inside(names=(), me=True, ends=(*scope.ends, phase))
        if self.chance(0.25):
            inner = replace(inner, passes=inner.passes * 2).knowing("n", "number", True)
            again = {"if": "n > 1", "then": f"run {phase}(n - 1){self.acting(inner)}"}
            self.phases[f"{phase}(n)"] = [*self.steps(inner, 1), again, self.assign(inner, "n")]
            call = f"{phase}({self.small(scope)})"
        elif self.chance(0.6):
            name, _, argument, inner = self.parameter(scope, inner)
            self.phases[f"{phase}({name})"] = [*self.steps(inner), self.use(*inner.names[-1], inner)]
            call = f"{phase}({argument})"
        else:
            self.phases[phase], call = self.steps(inner), phase
        if self.chance(0.45):
            self.trigger(f"{phase} {self.pick(['starts', 'ends'])}", Scope(me=True, passes=inner.passes, depth=0))
        if self.newer:
            self.around_phase(phase, inner)
        if self.variables and self.chance(0.3):
            self.pick(list(self.variables.values()))["reset"] = phase
        return f"run {call}{self.acting(scope)}"

    def effect(self, scope):
        name, card = self.name("effect"), self.name()
        inner = scope.inside(names=(("this", "card", self.plain),), me=True, ends=("game", name))
        self.attributes[name], room, left = "steps", self.room, self.room
        alike = self.look_alikes(inner) if self.chance(0.5) else {}
        for kind, key in zip(self.kinds.values(), ("then", "else", None), strict=False):
            if key in alike or self.chance(0.8):
                kind[name] = alike.get(key) or self.steps(inner, 1)
            left, self.room = min(left, self.room), room
        self.room = left
        cards = self.open_cards(scope) if self.plain else self.cards(scope)
        return {"for": f"{card} in first({cards}, 1)", "do": f"run {card}.{name}{self.acting(scope)}"}

    def trigger(self, event, scope):
        """Triggers can set each other off, so those on cards run on fuel."""
        trigger = {"after": event, "do": self.steps(scope, 1)} | self.some_of(0.4, when=lambda: self.flag(scope))
        if event.startswith("card"):
            fuel = self.fuel()
            trigger["when"] = f"{fuel} > 0 and {trigger.get('when', 'true')}"
            trigger["do"].insert(0, f"subtract 1 from {fuel}")
        self.triggers[self.name("trigger")] = trigger

    # Picks

    def source(self, scope):
        sort = self.pick(["card"] * 6 + ["number"] * 4 + ["player", "zone", "suit"])
        if sort == "card":
            return sort, self.pick([self.cards, self.zone, self.hand, self.hand, lambda _: "p1.hand"])(scope)
        lists = {"player": self.seats, "zone": self.zone_list, "suit": lambda _: "suit"}
        return sort, "1..2" if sort == "number" and self.chance(0.5) else lists.get(sort, self.numbers)(scope)

    def if_none(self, scope):
        if self.chance(0.05):
            return {}
        return {"if_none": self.simple(scope) if self.chance(0.3) else "skip"}

    def trimmings(self, name, sort, scope, sealed=False):
        keys = self.some_of(0.35, secret=lambda: True) | self.some_of(0.1, quiet=lambda: True)
        told = scope if sealed else scope.knowing(name, sort, False)
        keys |= self.some_of(0.2, say=lambda: self.pick([f"it is {{{name}}}", self.sentence(told)]))
        return keys | self.if_none(scope)

    def amount(self, scope):
        return self.pick(["2", "0..1", "1..2", "any", self.small(scope), f"0..{self.small(scope)}"])

    def choose(self, scope):
        sealed, counted = self.chance(0.25), self.chance(0.25)
        choosers = self.pick(["[p1, p2]", "players", self.seats(scope)]) if sealed else None
        each = 4 if counted else 2.2
        if not self.afford(each**2 * len(self.players) if sealed else each, scope):
            return None
        name, own = self.name(), replace(scope, me=True)
        sort, source = self.source(own)
        step = {"choose": name, "from": f"first({source}, 2)" if (counted or sealed) and self.chance(0.5) else source}
        if sealed or not scope.me or self.chance(0.5):
            step["by"] = choosers or self.player(scope)
        if sort == "card" and self.chance(0.35):
            step["blind"] = True
        if counted:
            step["count"] = self.amount(own)
            sort = {"player": "seats", "zone": "zone_list"}.get(sort, sort + "s")
        step |= self.some_of(0.25, prompt=lambda: self.sentence(own)) | self.trimmings(name, sort, own, sealed)
        public = not step.get("secret") and sort not in ("card", "cards")
        return step, name, sort, public, *["players"] * sealed

    def draw(self, scope):
        if not self.afford(2.2, scope):
            return None
        name, (sort, source) = self.name(), self.source(scope)
        step = {"random": name, "from": source} | self.trimmings(name, sort, scope)
        return step, name, sort, not step.get("secret") and sort != "card"

    def action(self, scope):
        action, arguments, inner = {}, {}, scope
        for _ in range(self.pick([0, 1, 1, 1, 2])):
            name, (sort, source) = self.name(), self.source(inner)
            if arguments and self.chance(0.6):
                earlier, sort, _ = inner.names[-1]
                source, action["unordered"] = f"({arguments[earlier]}) - {earlier}", True
                source = arguments[earlier] if sort == "zone" else source
            arguments[name], inner = source, inner.knowing(name, sort, sort != "card")
        given = inner.names[len(scope.names) :]
        cards = [name for name, sort, _ in given if sort == "card"]
        if "blind" in format.ACTION.keys and cards and self.chance(0.4):
            action["blind"] = self.pick([cards[0], cards])
        if arguments:
            action["with"] = arguments
        guard = (lambda: f"has(hand, {self.suit(scope)})") if self.plain else (lambda: self.flag(inner))
        action |= self.some_of(0.3, when=guard, say=lambda: self.sentence(inner))
        action |= self.some_of(0.1, quiet=lambda: True, text=lambda: "It does something.")
        uses = [self.use(*named, replace(inner, depth=0)) for named in inner.names]
        return action | {"do": [*(self.steps(inner, 1) if not uses or self.chance(0.4) else []), *uses]}

    def offer(self, scope):
        repeated = self.chance(0.25)
        if not self.afford(7 if repeated else 3, scope):
            return None
        menu = heading = call = self.name("menu")
        own, inner = replace(scope, me=True), scope.inside(1 + repeated, names=(), me=True)
        if self.chance(0.4):
            name, _, argument, inner = self.parameter(own, inner)
            heading, call = f"{menu}({name})", f"{menu}({argument})"
        verbs = self.random.sample(["play", "take", "pass"], self.pick([1, 2, 2]))
        self.menus[heading] = actions = {verb: self.action(inner) for verb in verbs}
        if self.newer and self.chance(0.4):
            self.activated(menu, replace(inner, names=()))
        step = {"offer": call} | self.some_of(0.25, prompt=lambda: self.sentence(own)) | self.if_none(own)
        if not scope.me or self.chance(0.4):
            step["by"] = self.player(scope)
        if repeated:
            step["times"] = self.amount(own)
        if step.get("times") == "any":
            fuel = self.fuel()
            for action in actions.values():
                action["when"] = f"{fuel} > 0 and {action.get('when', 'true')}"
                action["do"].insert(0, f"subtract 1 from {fuel}")
        if self.chance(0.25):
            self.trigger(f"{verbs[0]} is taken", Scope(me=True, passes=inner.passes, depth=0))
        return (step,)

    def card_play(self, scope):
        """What real games do with hidden cards: following suit, passing, stealing and shuffling one's own."""
        name, who, own = self.name(), self.player(scope), replace(scope, me=True)
        suit, to, pile = self.suit(scope), self.zone(own), self.pick(["hand", self.zone(own)])
        follow = self.pick(
            [f"prefer(only(hand, {suit}), hand)", f"hand where it.suit == {suit} or not has(hand, {suit})"]
        )
        if self.chance(0.2) and self.afford(4 * len(self.players), scope):
            passing = {"choose": name, "by": "players", "from": "hand", "count": 1, "if_none": "skip"}
            return ([passing, {"each": "players", "do": f"move {name} to left(me).hand"}],)
        if not self.afford(2, scope):
            return None
        steps = self.pick([
            [{"choose": name, "from": follow}, f"move {name} to {to}"],
            [{"choose": name, "from": follow}, f"reveal {name}", f"move {name} to {to}"],
            [{"random": name, "from": "left(me).hand"}, f"move {name} to hand"],
            [{"choose": name, "from": "left(me).hand", "blind": True}, f"move {name} to hand"],
            [f"move top(hand, 2) to {pile}", f"shuffle {pile}", f"deal 1 from {pile} to {to}"],
        ])  # fmt: skip
        needed = "left(me).hand" if "left(me).hand" in str(steps[0]) else "hand"
        return ({"each": f"[{who}]", "do": {"if": f"not empty({needed})", "then": steps}},)

    def near_miss(self, scope):
        """Steps that come close to giving a card away, in combinations that would seldom arise by themselves."""
        one, other, held = self.name(), self.name(), self.pick(["p1.hand", "p1.hand", self.zone(scope)])
        by_face = self.pick([f"{held} sorted by it.v", f"only({held}, red) + {held}", f"{held} where it.v > 1"])
        risky = self.pick([f"first(only({held}, red))", f"2 div (sum(top({held}, 1).v) - 1)"])

        def pick(name, source, **keys):
            return {"choose": name, "from": source, "by": self.player(scope), "if_none": "skip", **keys}

        def use(name):
            return self.use(name, "card", False, scope)

        branches, steps = self.pick([
            (2, lambda: [pick(one, by_face, blind=True), use(one)]),
            (1, lambda: [{"say": f"Mind {{{risky}}}", "to": self.player(scope)}]),
            (2, lambda: [pick(one, held, secret=True, say=f"it is {{{risky}}}"), use(one)]),
            (4, lambda: [pick(one, held), pick(other, held), self.pick([{"say": f"it was {{{one}}}"}, use(one)])]),
            (2, lambda: [pick(one, held), self.handle(f"top({held}, 1)", scope), use(one)]),
        ])  # fmt: skip
        return self.afford(branches, scope) and (steps(),)

    # The whole game

    def setup(self):
        size, top = self.size, Scope()
        kept_out = self.pick({3: [0], 4: [0, 1, 1], 5: [1, 2, 2, 2]}[size])
        steps = [f"deal {kept_out} from deck to {self.pick([self.zone(top), 'players.hand'])}"] * bool(kept_out)
        if self.chance(0.8):
            self.afford(math.factorial(size - kept_out) ** 0.9, top)
            steps.append("shuffle deck")
        deals = ["deal 1 from deck to players.hand", "deal 2 from deck to players.hand", "deal 2 from deck to p1.hand"]
        steps.append(self.pick(deals))
        if self.lays_out:
            steps.insert(-1, f"deal {self.pick('112')} from deck to {self.turning_zone(top)}")
        return steps + [f"deal 1 from deck to {self.targets(top)}"] * self.chance(0.4)

    def winner(self):
        scope = Scope(me=True)
        self.plain = False
        keys = self.random.sample(["most", "fewest", "payoff"], self.pick([1, 1, 2]))
        winner = {key: self.number(scope, 1) for key in keys}
        return winner | self.some_of(0.1, when=lambda: self.flag(scope, 1), team=lambda: "seat(me) mod 2")

    def game(self):
        name, steps, scope = f"{'Plain' if self.plain else 'Wild'} game", self.setup(), Scope()
        setup = self.living_start(steps, Scope(depth=0)) if self.newer else None
        if self.chance(0.25):
            zone = self.pick(list(self.zones))
            inner = Scope((("this", "card", False),), "player" in self.zones[zone].get("per", ""), 2, 0)
            self.trigger(f"card {self.pick(['enters', 'leaves'])} {zone}", inner)
        body = []
        while not body or (self.room > 3 and len(body) < 8):
            body += self.steps(scope, self.pick([2, 3]))
        if self.chance(0.1):
            self.phases["round"] = self.steps(Scope(passes=2, depth=1, ends=("game", "round")))
            body.insert(0, {"repeat": "run round", "times": self.small(scope)})
        steps += [*body, self.pause(scope)] if self.chance(0.7) else body
        winner, own = self.winner(), Scope(me=True)
        extras = self.some_of(
            0.15,
            scoring=lambda: {"pad": {"first_row": self.number(own), "second_row": self.number(own, 1)}},
            invariants=lambda: {"no card is lost": f"count(all_cards) == {self.size}"},
        )
        sections = {
            "name": name,
            "players": len(self.players),
            "teams": self.teams,
            "options": self.options,
            "attributes": self.attributes,
            "cards": self.kinds,
            "zones": self.zones,
            "variables": self.variables,
            "define": self.definitions,
            "actions": self.menus,
            "setup": setup,
            "phases": {"game": steps, **self.phases},
            "triggers": self.triggers,
            "winner": winner,
        }
        return {key: value for key, value in (sections | extras).items() if value}


def game(seed):
    """A game as plain data."""
    return json.loads(json.dumps(Maker(seed).game()))


def rules(seed):
    """The same game as YAML."""
    return yaml.dump(game(seed), Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False, width=10_000)
