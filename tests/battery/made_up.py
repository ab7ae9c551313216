"""Small random games, which put steps together in ways that no designer would.

Their conditions read only what is public, so anything that a player learns beyond the cards shown is the engine's leak.
"""

import json

from hypothesis import strategies as st

ZONES = ["deck", "pile", "table", "hand", "hand", "left(me).hand", "aside", "brow"]
NUMBERS = ["1", "2", "count(hand)", "pot mod 3", "seat(me)", "sum(table.rank) mod 4", "count(table, red)"]
# Each of these can stop a game with an error.
RISKY = [
    "set pot to pot * 46341 + 3",
    "set pot to 7 div (count(hand) - 2)",
    "set pot to (pot - 9) div (count(table) - 3) + pot mod (1 - count(pile))",
    "move top(pile) to hand",
    "move marked to table",
    "set pot to noted[count(table)]",
    "set pot to max(table.rank)",
    "set noted to noted + noted + (1..pot * 40)",
    "run again(70 * count(table))",
    {"repeat": "add 1 to purse", "until": "count(table) > 1"},
    {"choose": "any_card", "from": "table"},
]


class Maker:
    def __init__(self, pick, risky):
        self.pick, self.risky, self.names = pick, risky, 0
        self.copies = pick([1, 1, 2, 3, 3, 12, 44])

    def name(self):
        self.names += 1
        return f"v{self.names}"

    def condition(self):
        return f"{self.pick(NUMBERS)} {self.pick(['>', '<=', '!='])} {self.pick(NUMBERS)}"

    def cards(self):
        zone, number = self.pick(ZONES), self.pick(NUMBERS)
        return self.pick(
            [
                f"top({zone}, 1)",
                f"top({zone}, {number})",
                f"bottom({zone}, {number})",
                f"cards({zone})",
                f"only({zone}, red)",
                f"first({zone} sorted by it.rank, {number})",
                f"top({zone}, 1) + top({self.pick(ZONES)}, 2)",
            ]
        )

    def use(self, cards):
        zone = self.pick(ZONES)
        uses = [f"move {cards} to {zone}"] * 3 + [f"move {cards} to bottom of {zone}", f"reveal {cards}"]
        return self.pick([*uses, f"reveal {cards} to left(me)", {"say": f"{{me}} points at {{{cards}}}"}])

    def simple(self):
        pick = self.pick
        if self.risky and pick([False, False, False, True]):
            return pick(RISKY)
        others = [
            f"shuffle {pick(ZONES)}",
            f"deal {pick(NUMBERS)} from {pick(ZONES)} to {pick(['players.hand', *ZONES])}",
            f"add {pick(NUMBERS)} to {pick(['pot', 'purse', 'noted'])}",
            # A variable remembers which of two identical cards it was set to, and a sample does not hide that.
            f"set kept to {self.cards()}" if self.copies == 1 or self.risky else "skip",
            "set bid to (bid + 1) mod 3",
        ]
        return self.use(self.cards()) if pick([True, False]) else pick(others)

    def steps(self, depth, calls=()):
        return [step for _ in range(self.pick([1, 2, 2, 3])) for step in self.step(depth, calls)]

    def step(self, depth, calls):
        pick, name = self.pick, self.name()

        def inner():
            return self.steps(depth - 1, calls)

        def meanwhile():
            return inner() if pick([False, True]) else []

        def pick_cards():
            step = {"choose": name, "from": pick([*ZONES, "hand + table", "top(deck, 2)"])}
            step |= pick([{}, {}, {"blind": True}, {"secret": True}, {"count": "0..2"}, {"count": 2, "blind": True}])
            step |= pick([{}, {}, {"by": "left(me)"}, {"by": "players"}]) | {"if_none": "skip"}
            use = self.use(name) if "count" in step else {"if": f"{name} != none", "then": [self.use(name)]}
            return [step, *meanwhile(), {"each": "players", "do": [use]} if step.get("by") == "players" else use]

        def draw_card():
            step = {"random": name, "from": pick(ZONES), "secret": pick([False, True]), "if_none": "skip"}
            return [step, *meanwhile(), {"if": f"{name} != none", "then": [self.use(name)]}]

        def pick_number():
            step = pick([{"choose": name}, {"random": name}, {"choose": name, "by": "players"}])
            use = pick([f"add {name} to purse", f"set bid to {name}"])
            return [step | {"from": "0..2", "secret": pick([False, True])}, *meanwhile(), use]

        def let():
            source = pick([f"top({pick(ZONES)}, 2)", "cards(table)"])
            return [f"let {name} be {source}", *meanwhile(), self.use(name)]

        ways = [
            pick_cards,
            pick_cards,
            pick_cards,
            draw_card,
            pick_number,
            let,
            lambda: [{"if": self.condition(), "then": inner(), "else": inner()}],
            lambda: [{pick(["repeat", "turns"]): inner(), "times": pick(NUMBERS), "until": self.condition()}],
            lambda: [{"each": pick(["players", "others"]), "do": inner()}],
            lambda: [{"for": f"{name} in top({pick(ZONES)}, 2)", "do": [*meanwhile(), self.use(name)]}],
            lambda: [pick(calls) if calls else self.simple()],
            lambda: [pick(calls) if calls else self.simple()],
        ]
        return pick(ways)() if depth and pick([False, True, True]) else [self.simple()]

    def game(self):
        pick = self.pick
        leave = {"if": self.condition(), "then": "end turn"}
        offer = {"offer": "menu", "times": pick([1, "0..2"])}
        event = pick(["card enters table", "card leaves hand", "again starts", "turn ends", "play is taken"])
        return {
            "name": "Made up",
            "players": pick([2, 3]),
            "attributes": {"suit": ["red", "blue"], "rank": "number"},
            "cards": {
                "pip": {"vary": {"suit": "all", "rank": "1..3"}, "copies": self.copies},
                "king": {"suit": "red", "vary": {"rank": "8..9"}} | pick([{}, {}, {"back": "gold"}]),
            },
            "zones": {
                "deck": {"visible": "nobody"},
                "pile": {"visible": "top"},
                "table": {"visible": "all"},
                "hand": {"per": "player"},
                "aside": {"per": "player", "visible": "nobody"},
                "brow": {"per": "player", "visible": "others"},
            },
            "variables": {
                "pot": {"start": 0},
                "purse": {"per": "player"},
                "fuel": {"start": 3},
                "bid": {"per": "player", "visible": "owner", "range": "0..2"},
                "noted": {"type": "numbers", "reset": "turn"},
                "marked": {"type": "card"},
                "kept": {"type": "cards"},
            },
            "define": {"best": "max(hand.rank, 0)", "uppermost": "top(hand, 1)", "reds": "count(aside + pile, red)"},
            "actions": {
                "menu": {
                    "wait": {"do": self.steps(1, [leave])},
                    "play": {"with": {"card": "hand"}, "do": [self.use("card"), *self.steps(1)]},
                    "pair": {"with": {"a": "hand", "b": "hand - a"}, "unordered": True, "do": [self.use("a + b")]},
                }
            },
            "phases": {
                "game": ["shuffle deck", "deal 3 from deck to players.hand", {"turns": "run turn", "times": 5}],
                "turn": [*self.steps(2, ["run again(1)", leave]), offer, *self.steps(1, ["run again(2)"])],
                "again(n)": self.steps(2, [{"if": "n > 0", "then": "run again(n - 1)"}, leave])
                if not self.risky
                else [{"if": "n > 0", "then": "run again(n - 1)"}, self.simple()],
            },
            "triggers": {
                "now and then": {"after": event, "when": "fuel > 0", "do": ["add -1 to fuel", *self.steps(1)]}
            },
            "winner": {"most": ["purse", "count(hand)"]},
        }


def rules(pick, risky=False):
    """`pick` chooses among a list of alternatives, the simplest first."""
    return json.dumps(Maker(pick, risky).game())


@st.composite
def risky_games(draw):
    return rules(lambda options: options[draw(st.integers(0, len(options) - 1))], risky=True)
