"""From a save to a state, under its own rules or under others."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

from dsl.diagnostics import RulesError
from interpreter.errors import IllegalMove, SaveError, SetupError
from interpreter.play.naming import seat_name
from interpreter.play.saving import position
from interpreter.play.state import State
from interpreter.play.worlds.reading import read_world
from interpreter.savefile.format import Save, brief, damaged, field, long_number, of_kind, parse
from interpreter.savefile.positions import difference
from interpreter.savefile.version1 import migrated

if TYPE_CHECKING:
    from interpreter.play.game import Game

# Makes the game for a save's rules and options.
Loader = Callable[[str, tuple[tuple[str, str], ...]], "Game"]
_OWN_RULES = "`interpreter.restore(text)` and `rules-run replay FILE` open it on the rules that it was saved with"


class _Differs(Exception):
    """The save does not play out under some rules as it did. The message says where."""


def restore_on(game: Game, text: str | bytes, load: Loader) -> State:
    save = parse(text)
    if _has_rules_of(game, save):
        return on_own_rules(game, save)
    try:
        return _played(game, save, own_game(save, load) if save.sample is not None else game)
    except _Differs as differs:
        found = _first_difference(game, save, load) or differs
        rules = "these rules" if game.name == save.game else game.name
        raise SaveError(
            f"this save of {brief(save.game)} goes differently under {rules}: {found}", _OWN_RULES
        ) from None


def replayed_on(game: Game, save: Save, load: Loader) -> tuple[State, str | None]:
    try:
        state = _begun(game, save, game if save.sample is None or _has_rules_of(game, save) else own_game(save, load))
    except _Differs as differs:
        raise SaveError(f"this game cannot begin under these rules: {differs}") from None
    try:
        for number in range(len(save.moves)):
            _play(state, save, number)
    except _Differs as differs:
        return state, str(differs)
    return state, None


def from_the_start(state: State) -> State:
    """The state as it was before any move in its history."""
    return State(state.game, state._compiled, state._origin)


def _has_rules_of(game: Game, save: Save) -> bool:
    return save.options == game.overrides and json.dumps(save.rules) == game.bundle


def own_game(save: Save, load: Loader) -> Game:
    try:
        return load(json.dumps(save.rules), tuple(save.options.items()))
    except RulesError as error:
        raise SaveError(f"the rules inside the save cannot be used: {_summary(error)}") from error


def _summary(error: RulesError) -> str:
    return brief(f"{error.diagnostics[0].span}: {error.diagnostics[0].message}", 400)


def on_own_rules(game: Game, save: Save) -> State:
    try:
        return _played(game, save, game)
    except _Differs as differs:
        help = "it has been altered, or was made by a version of rules-run that played these rules differently"
        raise SaveError(f"the save does not agree with its own rules: {differs}", help) from None


def _played(game: Game, save: Save, own: Game) -> State:
    state = _begun(game, save, own)
    for number in range(len(save.moves)):
        _play(state, save, number)
    if found := difference(save.position, position(state)):
        raise _Differs(f"{_after(save, len(save.moves))}, {found}")
    return state


def _begun(game: Game, save: Save, own: Game) -> State:
    """`own` has the rules that it was saved under, which only a sampled world needs."""
    try:
        compiled = game.compiled(save.players)
        if save.start is None:
            assert save.sample is not None
            saved_under = own.compiled(save.players)
            sample = migrated(save.sample, own.rules, save.players) if save.version == 1 else save.sample
            return State(game, compiled, read_world(compiled, sample, saved_under))
        start = {"chance": [], "given": {}, "at": ["game"], "player": 0} | save.start
        at = None if start["at"] is None else [of_kind(n, str, "start.at") for n in field(start, "at", list, "start")]
        if at == []:
            raise damaged("`start.at` is empty")
        return game.start(
            save.players,
            long_number(start, "seed", "start"),
            chance=field(start, "chance", list, "start"),
            given=field(start, "given", dict, "start"),
            at=at,
            player=field(start, "player", int, "start"),
        )
    except SetupError as error:
        raise _Differs(brief(error.message, 400)) from None
    except RulesError as error:
        raise _Differs(f"a rule fails at the start: {_summary(error)}") from None


def _play(state: State, save: Save, number: int) -> None:
    player, text = save.moves[number]
    try:
        state.play(text, player)
    except IllegalMove as error:
        raise _Differs(f"{_move(save, number)} is not legal: {brief(str(error).split('; ')[0], 400)}") from None
    except SetupError as error:
        raise _Differs(f"{_move(save, number)} fails: {brief(error.message, 400)}") from None
    except RulesError as error:
        raise _Differs(f"{_move(save, number)} makes a rule fail: {_summary(error)}") from None


def _move(save: Save, number: int) -> str:
    player, text = save.moves[number]
    return f"move {number + 1} (`{seat_name(player)}: {brief(text)}`)"


def _after(save: Save, moves: int) -> str:
    return f"after {_move(save, moves - 1)}" if moves else "before the first move"


def _first_difference(game: Game, save: Save, load: Loader) -> str | None:
    """Plays the save under its own rules and these, side by side. None if its own rules are of no help."""
    try:
        own = own_game(save, load)
        old = from_the_start(_played(own, save, own))
    except (SaveError, _Differs):
        return None
    try:
        new = _begun(game, save, own)
        for number in range(len(save.moves) + 1):
            if found := difference(position(old), position(new)):
                return f"{_after(save, number)}, {found}"
            if number < len(save.moves):
                _play(old, save, number)
                _play(new, save, number)
    except _Differs as differs:
        return str(differs)
    return None
