"""The shape of a rules file: every fixed key, what it holds and what it is for.

The checker takes the allowed keys from here; overlays, the JSON Schema and the reference page follow the same shapes.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum

VERSION = 1
# A spreadsheet takes a cell that begins with one of these for a formula; an apostrophe before it keeps it text.
FORMULA_STARTS = ("=", "+", "-", "@")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods")
# Scripts whose words hold combining marks, which `\w` leaves out.
SCRIPTS_WITH_MARKS = r"\u0300-\u036f\u0590-\u167f\u1681-\u1fff\u3099\u309a"
NAME = re.compile(rf"[^\W\d][\w{SCRIPTS_WITH_MARKS}]*")


class Leaf(Enum):
    """A value that a variant replaces whole."""

    TEXT = "free text"
    TEMPLATE = "free text with {expressions} in it"
    NAME = "a name"
    NAMES = "a name or a list of names"
    NUMBER = "a whole number"
    FLAG = "true or false"
    RANGE = "a number or a range such as 2..4"
    EXPRESSION = "an expression"
    EXPRESSIONS = "an expression or a list of them"
    SETTING = "one value, or a table of values by number of players"
    STEPS = "a step or a list of steps"
    DATA = "a value"


@dataclass(frozen=True)
class Words:
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Named:
    """A mapping from the designer's names. A variant merges it by name unless it is `whole`."""

    of: Shape
    whole: bool = False
    parameters: bool = False


@dataclass(frozen=True)
class Listed:
    of: Shape


@dataclass(frozen=True)
class Key:
    shape: Shape
    help: str
    required: bool = False


@dataclass(frozen=True)
class Record:
    """A mapping with fixed keys. `open` ones also take the game's attributes as keys."""

    what: str
    keys: dict[str, Key] = field(hash=False)
    open: bool = False


Shape = Leaf | Words | Named | Listed | Record

_DO = Key(Leaf.STEPS, "The steps to run.", required=True)
_UNTIL = Key(Leaf.EXPRESSION, "Stop once this holds; tested after each pass.")
_WHILE = Key(Leaf.EXPRESSION, "Go on only while this holds; tested before each pass.")
_PROMPT = Key(Leaf.TEMPLATE, "The question that the player sees.")
_IF_NONE = Key(Leaf.STEPS, "What happens when there is nothing to pick. Without it, that is an error.")
_SECRET = Key(Leaf.FLAG, "Tell nobody else what was picked.")
_SAY = Key(Leaf.TEMPLATE, "The sentence that tells of it, in place of the automatic one.")
_QUIET = Key(Leaf.FLAG, "Leave it out of the narration. It is no secret.")

STEPS = {
    "say": Record("a `say` step", {
        "say": Key(Leaf.TEMPLATE, "Tell the players something. A card is named only to those who see it."),
        "to": Key(Leaf.EXPRESSION, "Who hears it; everyone by default."),
    }),
    "if": Record("an `if` step", {
        "if": Key(Leaf.EXPRESSION, "The condition."),
        "then": Key(Leaf.STEPS, "The steps to run if it holds.", required=True),
        "else": Key(Leaf.STEPS, "The steps to run if it does not."),
    }),
    "cases": Record("a `cases` step", {
        "cases": Key(Named(Leaf.STEPS, whole=True), "Conditions, each with its steps. The first that holds runs."),
        "else": Key(Leaf.STEPS, "The steps to run if none holds."),
    }),
    "repeat": Record("a `repeat` step", {
        "repeat": Key(Leaf.STEPS, "The steps to run again and again."),
        "times": Key(Leaf.EXPRESSION, "The most passes to make."),
        "until": _UNTIL,
        "while": _WHILE,
    }),
    "for": Record("a `for` step", {
        "for": Key(Leaf.EXPRESSION, "A name for each item in turn, or `NAME in LIST`."),
        "in": Key(Leaf.EXPRESSION, "The list to go through."),
        "do": _DO,
    }),
    "each": Record("an `each` step", {
        "each": Key(Leaf.EXPRESSION, "The players who act, one after another."),
        "do": _DO,
    }),
    "turns": Record("a `turns` step", {
        "turns": Key(Leaf.STEPS, "The steps of one turn."),
        "from": Key(Leaf.EXPRESSION, "Who begins; by default `me`, or the first seat where nobody is acting."),
        "next": Key(Leaf.EXPRESSION, "Who goes after `me`, worked out after each turn; `left(me)` by default."),
        "where": Key(Leaf.EXPRESSION, "Pass over a player for whom this does not hold when their turn comes."),
        "times": Key(Leaf.EXPRESSION, "The most turns to take, all players together."),
        "until": _UNTIL,
        "while": _WHILE,
    }),
    "offer": Record("an `offer` step", {
        "offer": Key(Leaf.EXPRESSION, "The menu to take an action from, with its arguments if it has any."),
        "by": Key(Leaf.EXPRESSION, "Who is asked; `me` by default. A list of players answer at once, sealed."),
        "times": Key(Leaf.EXPRESSION, "How many actions: a number, a range or `any`; 1 by default."),
        "while": Key(Leaf.EXPRESSION, "Go on only while this holds; tested before each question."),
        "prompt": _PROMPT,
        "if_none": _IF_NONE,
    }),
    "react": Record("a `react` step", {
        "react": Key(Leaf.EXPRESSION, "The menu of answers, with its arguments if it has any."),
        "by": Key(Leaf.EXPRESSION, "Who may answer, in order; `others` by default."),
        "times": Key(Leaf.EXPRESSION, "How many answers each may give, such as `0..1`; `any` by default."),
        "while": Key(Leaf.EXPRESSION, "Ask only while this holds; tested before each question."),
        "prompt": _PROMPT,
    }),
    "choose": Record("a `choose` step", {
        "choose": Key(Leaf.NAME, "A name for what is chosen."),
        "from": Key(Leaf.EXPRESSION, "The cards, players, zones, numbers or values to choose among.", required=True),
        "by": Key(Leaf.EXPRESSION, "Who chooses; `me` by default. A list of players choose at once, sealed."),
        "count": Key(Leaf.EXPRESSION, "How many: a number, a range or `any`. The result is then a list."),
        "where": Key(Leaf.EXPRESSION, "What must hold of the choice. Only picks that can lead to that are offered."),
        "blind": Key(Leaf.FLAG, "Choose cards by position, without looking at them."),
        "secret": _SECRET,
        "prompt": _PROMPT,
        "say": _SAY,
        "quiet": _QUIET,
        "if_none": _IF_NONE,
    }),
    "random": Record("a `random` step", {
        "random": Key(Leaf.NAME, "A name for what chance picks."),
        "from": Key(Leaf.EXPRESSION, "The list to pick from, each item equally likely.", required=True),
        "count": Key(Leaf.EXPRESSION, "How many to pick, none of them twice. The result is then a list."),
        "secret": _SECRET,
        "say": _SAY,
        "quiet": _QUIET,
        "if_none": _IF_NONE,
    }),
}  # fmt: skip

_WITH = Key(Named(Leaf.EXPRESSION, whole=True), "Arguments, each from a list. It is offered once for each set.")
_BLIND = Key(Leaf.NAMES, "The arguments that are cards picked by position, without looking at them.")
_UNORDERED = Key(Leaf.FLAG, "Offer the same arguments in one order only.")
_ACTION_TEXT = Key(Leaf.TEXT, "What the action does, for a player choosing among moves.")
_AFTER = Key(
    Leaf.TEXT,
    "`card enters ZONE`, `card leaves ZONE`, `PHASE starts`, `PHASE ends`, `ACTION is taken` or `VARIABLE changes`.",
)
_WHENEVER = Key(Leaf.EXPRESSION, "A condition. The steps run, between actions, for as long as it holds.")

ABILITY = Record("an ability", {
    "in": Key(Leaf.NAMES, "The zone or zones where the card must lie for this to work."),
    "after": _AFTER,
    "whenever": _WHENEVER,
    "action": Key(Leaf.TEXT, "The menu in which it is offered, under the ability's name."),
    "instead": Key(Leaf.TEXT, "The phase whose place it takes. `run base` runs that after all."),
    "modify": Key(Leaf.NAME, "The attribute or definition whose value it changes, or `abilities`."),
    "of": Key(Leaf.EXPRESSION, "The cards or players whose value changes; `this` or `me` by default."),
    "to": Key(Leaf.EXPRESSION, "The new value."),
    "by": Key(Leaf.EXPRESSION, "What is added to the value."),
    "at_least": Key(Leaf.EXPRESSION, "The least that the value can then be."),
    "at_most": Key(Leaf.EXPRESSION, "The most that the value can then be."),
    "when": Key(Leaf.EXPRESSION, "It works only if this holds."),
    "with": _WITH,
    "blind": _BLIND,
    "unordered": _UNORDERED,
    "say": _SAY,
    "quiet": _QUIET,
    "text": _ACTION_TEXT,
    "do": Key(Leaf.STEPS, "The steps to run."),
})  # fmt: skip

_BATCH_KEYS = {
    "copies": Key(Leaf.SETTING, "How many of each; 1 by default."),
    "vary": Key(
        Named(Leaf.DATA, whole=True),
        "One card for each value, or each combination: a list, a range, `all`, or values with their copies.",
    ),
    "min_players": Key(Leaf.NUMBER, "The fewest players with which these cards are used."),
    "starts_in": Key(Leaf.TEXT, "Where they begin: `deck`, `players.deck`, `piles[2]`; the first zone by default."),
    "back": Key(Leaf.TEXT, "What their back looks like. Backs are public."),
    "name": Key(Leaf.TEXT, "What players call the card; its kind by default."),
    "text": Key(Leaf.TEXT, "The rules text printed on the card."),
    "image": Key(Leaf.TEXT, "A picture of the card, as a path inside the game's folder."),
    "abilities": Key(Named(ABILITY), "What the card does by itself, each under a name."),
}
BATCH = Record("a batch of cards", _BATCH_KEYS, open=True)
CARD = Record(
    "a kind of card",
    {**_BATCH_KEYS, "batches": Key(Listed(BATCH), "Unlike copies. Each batch adds to what the kind says.")},
    open=True,
)

SHEET = Record("a sheet of cards", {
    "from": Key(Leaf.NAMES, "A .csv, .xlsx or .ods file, as a path from this one, or a list of them.", required=True),
    "tabs": Key(Leaf.NAMES, "The tabs of a workbook that make up the deck, in order, or `all`."),
    "columns": Key(
        Named(Leaf.NAME, whole=True),
        "The sheet's own headings, each with the key or attribute that it holds, or with `ignore`.",
    ),
    "other_columns": Key(Words(("ignore",)), "Give no warning of the columns that the game does not read."),
    "encoding": Key(Leaf.TEXT, "The encoding of a text file that is not Unicode, such as `windows-1250`."),
})  # fmt: skip

ZONE = Record("a zone", {
    "per": Key(Leaf.NAMES, "One for each `player` or `team`, for each value of an attribute, or both."),
    "count": Key(Leaf.SETTING, "Make this many, numbered from 1."),
    "grid": Key(Leaf.TEXT, "Make a slot for each row and column: `3 x 4`, or `up to 5 x 5` for a grid that grows."),
    "visible": Key(
        Words(("all", "owner", "team", "others", "top", "nobody")),
        "Who sees its cards; by default its `owner`, and `nobody` if it is shared or has a `facing`.",
    ),
    "facing": Key(
        Words(("up", "down")),
        "Lets its cards be turned over, and says how they arrive. `visible` is then for those that are face down.",
    ),
    "spread": Key(Words(("down", "right")), "Show its cards overlapping in their order, the top card last."),
    "quiet": Key(Leaf.FLAG, "Leave the cards that arrive here out of the narration."),
})  # fmt: skip

VARIABLE = Record("a variable", {
    "type": Key(Leaf.NAME, "`number`, `flag`, `player`, `card`, `zone`, `kind`, an attribute, or a plural for a list."),
    "start": Key(Leaf.SETTING, "Its first value; 0, false, `none` or empty by default."),
    "per": Key(Leaf.NAMES, "As for a zone; or one on each `card`."),
    "visible": Key(Words(("all", "owner", "team", "others", "nobody")), "Who sees it; `all` by default."),
    "range": Key(Leaf.RANGE, "The numbers that a hidden variable can hold, so that bots can guess at it."),
    "reset": Key(Leaf.NAME, "The phase at whose start it gets its first value again. On a card, also `never`."),
    "quiet": Key(Leaf.FLAG, "Leave its changes out of the narration."),
})  # fmt: skip

ACTION = Record("an action", {
    "when": Key(Leaf.EXPRESSION, "Offer it only if this holds. It may read the arguments."),
    "with": _WITH,
    "blind": _BLIND,
    "unordered": _UNORDERED,
    "say": _SAY,
    "quiet": _QUIET,
    "text": _ACTION_TEXT,
    "do": Key(Leaf.STEPS, "The steps to run."),
})  # fmt: skip

TRIGGER = Record("a trigger", {
    "after": _AFTER,
    "whenever": _WHENEVER,
    "when": Key(Leaf.EXPRESSION, "Run only if this holds by then."),
    "do": _DO,
})  # fmt: skip

WINNER = Record("the `winner` section", {
    "most": Key(Leaf.EXPRESSIONS, "The highest wins. Later entries break ties, and a tie after them is shared."),
    "fewest": Key(Leaf.EXPRESSIONS, "The lowest wins. With `most` as well, the one written first counts first."),
    "when": Key(Leaf.EXPRESSION, "Only players for whom this holds can win. Alone, all of them do."),
    "team": Key(Leaf.EXPRESSION, "Players with the same value win together; by default those of a team."),
    "payoff": Key(Leaf.EXPRESSION, "Each player's score. Without `most`, `fewest` or `when`, the highest wins."),
})  # fmt: skip

BOTS = Record("the `bots` section", {
    "estimate": Key(Leaf.EXPRESSION, "How well `me` stands, higher being better; the score by default."),
    "horizon": Key(Leaf.NAME, "The phase at whose end a bot stops looking ahead; the game by default."),
})  # fmt: skip

HELP = Record("the `help` section", {
    "rules": Key(Named(Leaf.TEXT), "The rules in words, as a text under each of your own headings."),
    "attributes": Key(Named(Leaf.TEXT), "What each attribute means on a card."),
    "values": Key(Named(Leaf.TEXT), "What each value of an attribute means."),
    "zones": Key(Named(Leaf.TEXT), "What each zone is for."),
    "variables": Key(Named(Leaf.TEXT), "What each variable or definition means. The table shows every one named here."),
    "scoring": Key(Named(Leaf.TEXT), "How each score pad or row is worked out."),
    "labels": Key(Named(Leaf.TEXT), "What the table calls a zone, variable, definition or value, if not by its name."),
})  # fmt: skip

START = Record("an example's `start`", {
    "at": Key(Leaf.NAMES, "The phase or menu where play resumes, or a list of them along the way.", required=True),
    "player": Key(Leaf.NAME, "Who acts there; `p1` by default."),
})  # fmt: skip

EXAMPLE = Record("an example", {
    "name": Key(Leaf.TEXT, "What the example shows.", required=True),
    "players": Key(Leaf.NUMBER, "How many play; the fewest allowed by default."),
    "options": Key(Named(Leaf.DATA), "Options to set."),
    "given": Key(Named(Leaf.DATA), "Zones (top card first) and variables. End a list with `...` to keep the rest."),
    "start": Key(START, "Where play resumes. Without it no step runs, unless there are `moves`."),
    "seed": Key(Leaf.NUMBER, "The seed for chance; 0 by default."),
    "chance": Key(Leaf.DATA, "Fixed outcomes: the top cards of a zone after a shuffle, or what a `random` picks."),
    "moves": Key(Listed(Leaf.DATA), "Moves to play, each as `p1: text`."),
    "offered": Key(Listed(Leaf.DATA), "Moves that must be on offer afterwards."),
    "not_offered": Key(Listed(Leaf.DATA), "Moves that must not be."),
    "expect": Key(Leaf.EXPRESSIONS, "Conditions that must hold afterwards."),
})  # fmt: skip

_EXAMPLES = Key(Listed(EXAMPLE), "Positions and plays with their expected outcome, run by `rules-run test`.")
_FORMAT = Key(Leaf.NUMBER, f"The version of the rules language: {VERSION}.")
EXAMPLES_FILE = Record("a file of examples", {"format": _FORMAT, "examples": _EXAMPLES})

GAME = Record("a game", {
    "format": _FORMAT,
    "extends": Key(Leaf.NAMES, "The game that this one changes: a shipped game's name, or a path from this file."),
    "name": Key(Leaf.TEXT, "The game's title.", required=True),
    "by": Key(Leaf.TEXT, "Who designed it."),
    "about": Key(Leaf.TEXT, "A line that players see when a game begins."),
    "help": Key(HELP, "The rules in words, and what the game's names mean."),
    "players": Key(Leaf.RANGE, "How many can play.", required=True),
    "teams": Key(Leaf.SETTING, "How many teams the seats are dealt round to, or a list with each seat's team."),
    "options": Key(Named(Leaf.SETTING), "Numbers, switches and lists of numbers that `--set` may change."),
    "attributes": Key(
        Named(Leaf.DATA),
        "What cards may carry: a list of values, `number`, `flag`, `kind`, another attribute's name, "
        "`numbers`, `kinds`, `list of ATTRIBUTE`, `formula` or `steps`.",
    ),
    "cards": Key(Named(CARD), "The kinds of card, or the .csv, .xlsx or .ods files that list them.", required=True),
    "zones": Key(Named(ZONE), "The ordered piles where cards lie.", required=True),
    "variables": Key(Named(VARIABLE), "What the game remembers besides cards."),
    "define": Key(Named(Leaf.EXPRESSION, parameters=True), "Named expressions."),
    "scoring": Key(Named(Named(Leaf.EXPRESSION)), "Score pads, each the sum of its rows."),
    "actions": Key(Named(Named(ACTION), parameters=True), "Menus of named actions, for `offer`."),
    "setup": Key(Leaf.STEPS, "Steps that run before `game`, and are told in one line."),
    "phases": Key(Named(Leaf.STEPS, parameters=True), "Named lists of steps. Play begins at `game`.", required=True),
    "triggers": Key(Named(TRIGGER), "Steps that run after an event, or whenever a condition holds."),
    "abilities": Key(Named(ABILITY), "Abilities that no card carries, and that always work."),
    "winner": Key(WINNER, "Who wins when the `game` phase ends."),
    "invariants": Key(Named(Leaf.EXPRESSION), "Conditions that hold at every decision."),
    "bots": Key(BOTS, "Hints for bots that look ahead."),
    "metrics": Key(Named(Leaf.EXPRESSION), "Numbers or conditions that `simulate` measures at the end of each game."),
    "examples": _EXAMPLES,
})  # fmt: skip
