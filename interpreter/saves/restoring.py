"""From a save to a state, under its own rules or under others."""

from __future__ import annotations

import json
from functools import lru_cache

from dsl.diagnostics import Report, RulesError
from dsl.reading import Files, read_bundle
from dsl.reading.bundle import unpack
from interpreter.errors import IllegalMove, SaveError, SetupError
from interpreter.play.game import Game
from interpreter.play.loading import checked
from interpreter.play.naming import seat_name
from interpreter.play.state import State
from interpreter.saves.format import Save, brief, damaged, field, long_number, of_kind, parse
from interpreter.saves.positions import difference, position
from interpreter.saves.worlds import outline, read_world
from interpreter.saves.writing import save as written

_OWN_RULES = "`interpreter.restore(text)` and `rules-run replay FILE` open it on the rules that it was saved with"


class _Differs(Exception):
    """The save does not play out under some rules as it did. The message says where."""


def restore(text: str | bytes) -> State:
    """The state that `State.to_json` saved, under the rules inside the save. Raises SaveError."""
    save = parse(text)
    return _on_own_rules(_own_game(save), save)


open_recording = restore


def restore_on(game: Game, text: str | bytes, *, own_rules: bool = False) -> State:
    save = parse(text)
    if own_rules or _has_rules_of(game, save):
        return _on_own_rules(game, save)
    try:
        _check_outline(game, save)
        return _played(game, save)
    except _Differs as differs:
        found = _first_difference(game, save) or differs
        rules = "these rules" if game.name == save.game else game.name
        raise SaveError(
            f"this save of {brief(save.game)} goes differently under {rules}: {found}", _OWN_RULES
        ) from None


def replay_on(game: Game, recording: str | bytes | State) -> tuple[State, str | None]:
    """Replays a game under other rules as far as its moves stay legal, and says what stopped it, if anything did.

    Raises SaveError if the recording cannot be read, or cannot even begin under these rules.
    """
    save = parse(written(recording) if isinstance(recording, State) else recording)
    try:
        if not _has_rules_of(game, save):
            _check_outline(game, save)
        state = _begun(game, save)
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


@lru_cache(maxsize=8)
def stored_game(bundle: str, options: tuple[tuple[str, str], ...]) -> Game:
    """The game for stored rules. Games never change, so the many saves of one can share it. Raises RulesError."""
    report, files, data = Report(), Files(), json.loads(bundle)
    tree = read_bundle(data, report)
    if tree is not None:
        files.begin(unpack(data))
    return checked(tree, files, report, dict(options))


def _has_rules_of(game: Game, save: Save) -> bool:
    return save.options == game.overrides and json.dumps(save.rules) == game.bundle


def _own_game(save: Save) -> Game:
    try:
        return stored_game(json.dumps(save.rules), tuple(save.options.items()))
    except RulesError as error:
        raise SaveError(f"the rules inside the save cannot be used: {_summary(error)}") from error


def _summary(error: RulesError) -> str:
    return brief(f"{error.diagnostics[0].span}: {error.diagnostics[0].message}", 400)


def _on_own_rules(game: Game, save: Save) -> State:
    try:
        return _played(game, save)
    except _Differs as differs:
        help = "it has been altered, or was made by a version of rules-run that played these rules differently"
        raise SaveError(f"the save does not agree with its own rules: {differs}", help) from None


def _played(game: Game, save: Save) -> State:
    state = _begun(game, save)
    for number in range(len(save.moves)):
        _play(state, save, number)
    if found := difference(save.position, position(state)):
        raise _Differs(f"{_after(save, len(save.moves))}, {found}")
    return state


def _begun(game: Game, save: Save) -> State:
    try:
        compiled = game.compiled(save.players)
        if save.start is None:
            assert save.sample is not None
            return State(game, compiled, read_world(compiled, save.sample))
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


def _first_difference(game: Game, save: Save) -> str | None:
    """Plays the save under its own rules and these, side by side. None if its own rules are of no help."""
    try:
        own = _own_game(save)
        old = from_the_start(_played(own, save))
    except (SaveError, _Differs):
        return None
    try:
        _check_outline(game, save)
        new = _begun(game, save)
        for number in range(len(save.moves) + 1):
            if found := difference(position(old), position(new)):
                return f"{_after(save, number)}, {found}"
            if number < len(save.moves):
                _play(old, save, number)
                _play(new, save, number)
    except _Differs as differs:
        return str(differs)
    return None


def _check_outline(game: Game, save: Save) -> None:
    """A sampled world names the step where it rests, and a name can come to mean another once steps are edited."""
    if save.sample is None or save.players not in game.players:
        return
    try:
        before, now = (outline(rules.compiled(save.players)) for rules in (_own_game(save), game))
    except (SetupError, RulesError) as error:
        raise _Differs(brief(str(error), 400)) from None
    if before != now:
        changed = [*(f"{n} is gone" for n in before if n not in now), *(f"{n} is new" for n in now if n not in before)]
        raise _Differs(f"it is a sampled world, and the steps have changed ({(changed or ['their order'])[0]})")
