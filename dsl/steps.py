"""One record for each kind of step that a rules file can write.

A record points to the classes that the checker makes of the step. Their fields are what it reads, their `does` is what
it writes, and `interpreter/lowering/flow.py` has a case for each.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from dsl import format
from dsl.model import steps as s


@dataclass(frozen=True)
class Form:
    makes: tuple[type[s.Step], ...]
    ways: dict[str, str]  # each way to write it, with what that does


class LineStep(Enum):
    """Each has the rule of the same name in `syntax/grammar.lark`."""

    MOVE = Form((s.Move, s.Group), {
        "move CARDS to ZONE":
            "Puts the cards on top one at a time, so the last ends up topmost. `CARDS` is a card, a list or a zone. "
            "With `it` in `ZONE`, each goes its own way",
    })  # fmt: skip
    MOVE_UNDER = Form((s.Move, s.Group), {"move CARDS to bottom of ZONE": "The same underneath"})
    MOVE_INTO = Form((s.Move, s.Group), {
        "move CARDS to position NUMBER of ZONE": "The same at a place, from 1 at the top. Past the end is the bottom",
    })  # fmt: skip
    DEAL = Form((s.Deal,), {
        "deal NUMBER from ZONE to ZONES":
            "Gives each zone so many cards from the top, going round one card at a time. Stops if the source runs out",
    })  # fmt: skip
    TURN = Form((s.Turn,), {
        "turn CARDS face up": "Turns cards over where they lie. Their zone must have a `facing`",
        "turn CARDS face down": "The opposite. `move` and `deal` may end in `face up` or `face down` too",
    })  # fmt: skip
    SHUFFLE = Form((s.Shuffle,), {"shuffle ZONE": "Shuffles a zone, or each of several"})
    REVEAL = Form((s.Reveal,), {
        "reveal CARDS": "Shows the cards once. They stay where they are",
        "reveal CARDS to PLAYERS": "The same, to these players alone",
    })  # fmt: skip
    TELL = Form((s.Tell,), {
        "tell PLAYERS which of CARDS are VALUE": "Points out the cards that have the value, without showing them",
        "tell PLAYERS which of CARDS have CONDITION": "The same for any test of what is printed on `it`",
    })  # fmt: skip
    MAKE = Form((s.Move,), {
        "make KIND in ZONE": "Brings a card out of the reserve, if one is left",
        "make NUMBER KIND in ZONE": "The same for several",
    })  # fmt: skip
    DESTROY = Form((s.Move,), {"destroy CARDS": "Puts the cards in the reserve"})
    SET = Form((s.Set, s.Group), {"set VARIABLE to VALUE": "Changes a variable"})
    ADD = Form((s.Set, s.Group), {"add NUMBER to VARIABLE": "Raises it. On a list variable, adds items"})
    SUBTRACT = Form((s.Set, s.Group), {"subtract NUMBER from VARIABLE": "Lowers it. On a list variable, removes items"})
    MODIFY = Form((s.Group,), {
        "modify ATTRIBUTE of CARDS by NUMBER until PHASE ends":
            "Adds to a value for a time. The time may be `until PHASE starts`, `until my PHASE starts`, or left out",
        "modify DEFINITION of PLAYERS by NUMBER until PHASE ends": "The same. A shared definition needs no `of`",
    })  # fmt: skip
    MODIFY_TO = Form((s.Group,), {"modify ATTRIBUTE of CARDS to VALUE until PHASE ends": "Sets a value for a time"})
    LET = Form((s.Let,), {
        "let NAME be VALUE":
            "Names a value for the steps that follow. "
            "A zone stays the zone, and `cards(zone)` or any other list is a snapshot",
    })  # fmt: skip
    RUN = Form((s.Run, s.RunEffect, s.Group, s.For, s.If), {
        "run PHASE": "Runs a phase, then carries on. Arguments go in brackets, and a phase may run itself",
        "run PHASE as PLAYER": "The same, with that player acting",
        "run CARD.ATTRIBUTE": "Runs a card's steps. `as PLAYER` may follow",
    })  # fmt: skip
    LET_RUN = Form((s.Group,), {
        "let NAME be run PHASE": "Runs a phase or a card's steps, and names the result. `as PLAYER` may follow",
    })  # fmt: skip
    END = Form((s.End,), {
        "end PHASE":
            "Leaves the innermost running phase or `steps` attribute of that name, from however deep inside it. "
            "`check` makes sure that one is always running. `end game` gives the result that `winner` describes",
    })  # fmt: skip
    END_WITH = Form((s.End, s.Group), {
        "end PHASE with VALUE": "The same, giving a result. Ending in another way gives `none`, 0 or nothing",
    })  # fmt: skip
    SKIP = Form((s.Group,), {"skip": "Nothing"})
    WIN = Form((s.Win,), {
        "win PLAYERS": "Ends the game at once with these winners: `win me`, `win [p1, p3]`, `win none`",
    })  # fmt: skip

    def __init__(self, form: Form) -> None:
        self.makes, self.ways = form.makes, form.ways
        self.word = next(iter(form.ways)).split()[0]


class KeyedStep(Enum):
    """Each has its keys, with their shapes and help, under the same word in `format.STEPS`."""

    SAY = "say", s.Say
    IF = "if", s.If
    CASES = "cases", s.If
    REPEAT = "repeat", s.Repeat
    FOR = "for", s.For
    EACH = "each", s.For
    TURNS = "turns", s.Turns
    OFFER = "offer", s.Offer, s.Group
    REACT = "react", s.For
    CHOOSE = "choose", s.Choose
    RANDOM = "random", s.Random

    def __init__(self, word: str, *makes: type[s.Step]) -> None:
        self.word, self.makes, self.keys = word, makes, format.STEPS[word]


KEYED_STEPS = {word: KeyedStep[word.upper()] for word in format.STEPS}
