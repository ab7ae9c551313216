"""A name for each kind of mistake. Each has an entry in `docs/errors.md`.

Programs and `# allow:` comments rely on these names, so one that has been released is never changed or reused.
"""

from __future__ import annotations

from enum import StrEnum, unique


@unique
class Code(StrEnum):
    # Files
    UNREADABLE_FILE = "unreadable-file"
    WRONG_FILE = "wrong-file"
    NEWER_FORMAT = "newer-format"
    CONTROL_CHARACTER = "control-character"
    OVER_LIMIT = "over-limit"
    NESTED_TOO_DEEP = "nested-too-deep"
    TOO_COMPLEX = "too-complex"

    # YAML
    YAML_INDENTATION = "yaml-indentation"
    YAML_COLON = "yaml-colon"
    YAML_LIST = "yaml-list"
    NEEDS_QUOTES = "needs-quotes"
    UNCLOSED_QUOTE = "unclosed-quote"
    BAD_ANCHOR = "bad-anchor"
    YAML_SYNTAX = "yaml-syntax"

    # Sections and keys
    UNKNOWN_KEY = "unknown-key"
    MISSING_KEY = "missing-key"
    MISSING_VALUE = "missing-value"
    UNKNOWN_VALUE = "unknown-value"
    WRONG_SHAPE = "wrong-shape"
    GIVEN_TWICE = "given-twice"
    CONFLICTING_KEYS = "conflicting-keys"
    BAD_NAME = "bad-name"
    NAME_TAKEN = "name-taken"
    OUT_OF_RANGE = "out-of-range"
    BACKWARDS_RANGE = "backwards-range"
    BAD_PLAYER_TABLE = "bad-player-table"
    NOT_FIXED = "not-fixed"
    NO_CARDS = "no-cards"
    BAD_STARTING_ZONE = "bad-starting-zone"
    NO_GAME_PHASE = "no-game-phase"
    UNKNOWN_EVENT = "unknown-event"

    # Expressions
    BAD_EXPRESSION = "bad-expression"
    BAD_NUMBER = "bad-number"
    UNKNOWN_SIGN = "unknown-sign"
    UNMATCHED_BRACKET = "unmatched-bracket"
    DASH_SUBTRACTS = "dash-subtracts"
    UNKNOWN_NAME = "unknown-name"
    UNKNOWN_FUNCTION = "unknown-function"
    UNKNOWN_ATTRIBUTE = "unknown-attribute"
    UNKNOWN_PART = "unknown-part"
    UNKNOWN_OPTION = "unknown-option"
    UNKNOWN_SEAT = "unknown-seat"
    BAD_CALL = "bad-call"
    WRONG_TYPE = "wrong-type"
    AMBIGUOUS_VALUE = "ambiguous-value"
    NEVER_TRUE = "never-true"
    NEEDS_CARD = "needs-card"
    NEEDS_PLAYER = "needs-player"
    NOT_AVAILABLE_HERE = "not-available-here"
    CIRCULAR_DEFINITION = "circular-definition"
    CIRCULAR_MODIFIER = "circular-modifier"
    NOT_MODIFIABLE = "not-modifiable"

    # Steps
    UNKNOWN_STEP = "unknown-step"
    BAD_STEP = "bad-step"
    NOT_A_VARIABLE = "not-a-variable"
    PHASE_NOT_RUNNING = "phase-not-running"
    NO_FACING = "no-facing"

    # Variants
    BAD_EXTENDS = "bad-extends"
    NOTHING_TO_REMOVE = "nothing-to-remove"
    REMOVED_BUT_USED = "removed-but-used"

    # Sheets
    UNREADABLE_SHEET = "unreadable-sheet"
    UNKNOWN_TAB = "unknown-tab"
    UNKNOWN_COLUMN = "unknown-column"
    BAD_CELL = "bad-cell"
    UNCLEAR_ROW = "unclear-row"
    EXTRA_CELLS = "extra-cells"

    # Examples and play
    POINTLESS_EXAMPLE = "pointless-example"
    BAD_START = "bad-start"
    UNKNOWN_MOVE = "unknown-move"
    ILLEGAL_MOVE = "illegal-move"
    EXAMPLE_FAILED = "example-failed"
    RULE_FAILED = "rule-failed"
    BROKEN_INVARIANT = "broken-invariant"
    ENDLESS_GAME = "endless-game"

    # Warnings about rules
    UNUSED_ZONE = "unused-zone"
    UNUSED_VARIABLE = "unused-variable"
    UNUSED_OPTION = "unused-option"
    UNUSED_CHOICE = "unused-choice"
    UNUSED_PHASE = "unused-phase"
    UNUSED_MENU = "unused-menu"
    UNREACHABLE_STEP = "unreachable-step"
    NO_STEPS = "no-steps"
    SIMILAR_NAME = "similar-name"
    COPIES_MULTIPLIED = "copies-multiplied"
    TEXT_CUT_SHORT = "text-cut-short"
    UNUSED_ANCHOR = "unused-anchor"
    HIDDEN_NUMBER_RANGE = "hidden-number-range"
    SECRET_GIVEN_AWAY = "secret-given-away"
    OWNER_SHOWN_HAND = "owner-shown-hand"
    FACE_DOWN_SHOWN = "face-down-shown"
    UNSHUFFLED_HAND = "unshuffled-hand"
    UNKNOWN_CODE = "unknown-code"
    GUESSED_ENCODING = "guessed-encoding"

    # Warnings about sheets
    UNUSED_COLUMN = "unused-column"
    SUSPECT_COLUMN = "suspect-column"
    MISSING_COLUMN = "missing-column"
    UNUSED_TAB = "unused-tab"
    ROW_TAKEN_FOR_NOTE = "row-taken-for-note"
    ROW_TAKEN_FOR_TOTAL = "row-taken-for-total"
    ROW_TAKEN_FOR_CARD = "row-taken-for-card"
    ROW_WITHOUT_COUNT = "row-without-count"
    ROW_WITHOUT_NAME = "row-without-name"
    ROWS_MERGED = "rows-merged"
    SIMILAR_CARDS = "similar-cards"
    SIGN_DROPPED = "sign-dropped"

    # Warnings about printing
    TEXT_OVERFLOWS = "text-overflows"
    MISSING_FONT = "missing-font"
    UNUSABLE_PICTURE = "unusable-picture"
    SET_UP_FAILED = "set-up-failed"


# Every other code is an error.
WARNINGS = frozenset(
    {
        Code.UNUSED_ZONE,
        Code.UNUSED_VARIABLE,
        Code.UNUSED_OPTION,
        Code.UNUSED_CHOICE,
        Code.UNUSED_PHASE,
        Code.UNUSED_MENU,
        Code.UNREACHABLE_STEP,
        Code.NO_STEPS,
        Code.SIMILAR_NAME,
        Code.COPIES_MULTIPLIED,
        Code.TEXT_CUT_SHORT,
        Code.UNUSED_ANCHOR,
        Code.HIDDEN_NUMBER_RANGE,
        Code.SECRET_GIVEN_AWAY,
        Code.OWNER_SHOWN_HAND,
        Code.FACE_DOWN_SHOWN,
        Code.UNSHUFFLED_HAND,
        Code.UNKNOWN_CODE,
        Code.GUESSED_ENCODING,
        Code.UNUSED_COLUMN,
        Code.SUSPECT_COLUMN,
        Code.MISSING_COLUMN,
        Code.UNUSED_TAB,
        Code.ROW_TAKEN_FOR_NOTE,
        Code.ROW_TAKEN_FOR_TOTAL,
        Code.ROW_TAKEN_FOR_CARD,
        Code.ROW_WITHOUT_COUNT,
        Code.ROW_WITHOUT_NAME,
        Code.ROWS_MERGED,
        Code.SIMILAR_CARDS,
        Code.SIGN_DROPPED,
        Code.TEXT_OVERFLOWS,
        Code.MISSING_FONT,
        Code.UNUSABLE_PICTURE,
        Code.SET_UP_FAILED,
    }
)
