"""A game lowered for one number of players: what a back end compiles, and what its host needs to read the results."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property

from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model.memory import Owner, Part
from dsl.model.types import Type
from dsl.secrecy import Marks, Picker
from interpreter.lowering import ir
from interpreter.lowering.layout import Layout


class Selection(IntEnum):
    """What onlookers can tell about which cards a step moves or shows."""

    BY_POSITION = 0  # they see where each one lay
    UNSEEN = 1
    ALL = 2  # every card of the game, in the order of the rules


class Showing(IntEnum):
    """Why cards are shown."""

    ANNOUNCED = 0  # a variable is set to them
    REVEALED = 1
    OFFERED = 2  # somebody picks among them


@dataclass(frozen=True)
class SentencePart:
    """A value in braces."""

    before: str
    type: Type
    is_placed: bool  # whether everyone knows where its cards lie, so that those who remember them can be told which


@dataclass(frozen=True)
class Sentence:
    owner: s.Step | s.Action
    text: x.Template
    after: str  # what follows its last value
    is_prompt: bool
    line: int | None  # for saying that it cannot be worked out; None if which step is speaking can be a secret


@dataclass(eq=False)
class Site:
    """A step that asks players. A player's options are `stride` numbers a move; `done`, if allowed, comes last.

    A choice has one number a move, the item. An offer has the action's place in its menu, then its arguments.
    """

    index: int
    step: s.Choose | s.Offer
    procedure: s.Procedure
    stride: int
    ask: ir.Label  # works out the options afresh, forgetting any picks so far
    resume: ir.Label
    plain: bool = True  # whether a move's numbers alone give its text, wherever the cards lie
    into_hands: bool = False  # whether a blind pick can point into a hand, whose owner may hold it in any order
    choosers: ir.Slot | None = None  # their mask, where a choice takes more than one answer
    picks: ir.Slot | None = None  # each chooser's answers so far: one cell, or one for each player
    pool: ir.Slot | None = None  # likewise, what is left to pick from
    answers: ir.Slot | None = None  # of a sealed offer: the place of each player's move, or -1
    twins: dict[x.Local, Marks] = field(default_factory=dict)  # the picks at which like cards can be separate moves
    prompt: ir.Function | None = None  # of the player asked; gives the values in the prompt

    @property
    def pickers(self) -> list[Picker]:
        """What a move here can be: the choice, or one of the actions."""
        return [self.step] if isinstance(self.step, s.Choose) else list(self.step.menu.actions)

    @property
    def sealed(self) -> bool:
        step = self.step
        return step.result.local.per_player if isinstance(step, s.Choose) else isinstance(step, s.SealedOffer)

    @property
    def blind(self) -> bool:
        """Of a choice. An offer's arguments each say so for themselves."""
        return isinstance(self.step, s.Choose) and self.step.result.local.blind


@dataclass(frozen=True)
class Mark:
    """A point in the rules that a watcher is told of each time play passes it."""

    what: str  # "starts", "finishes", "then", "else", "if_none", "end" or "win"
    span: Span
    procedure: s.Procedure
    step: s.Step | None = None


@dataclass(eq=False)
class Held:
    """What a slot outside the variables holds, for sampling and saving."""

    type: Type | None  # None for a label's index
    choices: ir.Slot | None = None  # for a secret: who knows it (or -1), then what it could have been
    lasting: bool = False  # whether it matters wherever play rests, belonging to no frame


@dataclass(eq=False)
class Frame:
    """A procedure's share of the state. `back` holds the label to return to, or -1 while it is not running."""

    procedure: s.Procedure
    name: str
    entry: ir.Label
    body: ir.Label  # past resets and start triggers
    exit: ir.Label
    me: ir.Slot
    back: ir.Slot
    parameters: list[list[ir.Slot]] = field(default_factory=list)
    returns: list[ir.Label] = field(default_factory=list)


class Moment(Enum):
    """When a procedure runs another, other than at one of its steps."""

    START = auto()
    END = auto()
    TRIGGER = auto()  # the next that is waiting


Cause = s.Step | Moment


@dataclass(frozen=True)
class Call:
    caller: Frame
    callee: Frame
    cause: Cause
    span: Span


@dataclass(eq=False)
class Program:
    layout: Layout
    faults: list[ir.Fault]
    labels: list[ir.Label] = field(default_factory=list)  # play starts at the first
    blocks: dict[ir.Label, ir.Block] = field(default_factory=dict)  # in a good order to run them
    sites: list[Site] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    # What notes refer to by number.
    picks: list[Picker] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    parts: list[SentencePart] = field(default_factory=list)
    has_exclusions: bool = False
    frames: dict[s.Procedure, Frame] = field(default_factory=dict)
    calls: dict[ir.Label, Call] = field(default_factory=dict)  # by the label that each returns to
    slots: dict[tuple[Owner, Part | x.Local], list[ir.Slot]] = field(default_factory=dict)  # by what they hold
    endings: dict[str, int] = field(default_factory=dict)  # the number, from 1, of each name that a step can `end`
    held: dict[ir.Slot, Held] = field(default_factory=dict)
    # At each place where play can rest (a site's `ask`, or a call's return), the frame's slots that still matter.
    live: dict[ir.Label, set[ir.Slot]] = field(default_factory=dict)
    stacked: dict[ir.Label, list[ir.Slot]] = field(default_factory=dict)  # what a call puts on the stack, by its return
    queue: list[ir.Slot] = field(default_factory=list)  # the triggers that are waiting, their players and their values
    columns: dict[s.Procedure, list[ir.Slot]] = field(default_factory=dict)  # of those, for each trigger's parameters
    actions: ir.Slot | None = None  # how many are running, if a `whenever` needs to know
    next_event: ir.Slot = field(init=False)  # how many of those have begun
    dispatching: ir.Slot = field(init=False)  # whether one is running
    depth: ir.Slot = field(init=False)  # how many calls have put something on the stack

    @cached_property
    def round_marks(self) -> set[int]:
        """The starts of the phases that `game` repeats unconditionally: the game's rounds, whatever it calls them."""
        loops = (step for step in self.layout.rules.procedures[0].steps if type(step) is s.Repeat)
        phases = {step.procedure for loop in loops for step in loop.bodies()[0] if isinstance(step, s.Run)}
        return {n for n, mark in enumerate(self.marks) if mark.what == "starts" and mark.procedure in phases}

    @cached_property
    def setup_marks(self) -> list[int]:
        """The start and the end of the set-up, if there is one."""
        setup = self.layout.rules.setup
        return [n for n, mark in enumerate(self.marks) if mark.procedure is setup and mark.step is None]

    def start_values(self) -> list[int | tuple[int, ...]]:
        """Every cell before play begins."""
        layout = self.layout
        cells: list[int | tuple[int, ...]] = [
            0 if slot.capacity is None else () for slot in layout.slots for _ in range(slot.width)
        ]
        for variable in (*layout.rules.variables.values(), *layout.card_variables):
            slot = layout.slot_of[variable]
            cells[slot.base : slot.base + slot.width] = [variable.start[layout.players]] * slot.width
        for slot in (layout.site, *(frame.back for frame in self.frames.values())):
            cells[slot.base] = -1
        return cells


@dataclass(frozen=True)
class Entry:
    """A way to start play in the middle: a function that sets up the frames, and the label to go on from."""

    prepare: ir.Function
    label: ir.Label
