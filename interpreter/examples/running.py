"""Checks examples against a game, and plays them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dsl import check_rules
from dsl.codes import Code
from dsl.diagnostics import Diagnostic, Report, RulesError, suggest
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.reading import nodes, read_bundle, read_text
from interpreter.backends.python.machine import Failed
from interpreter.errors import IllegalMove, SetupError
from interpreter.examples import explaining
from interpreter.examples.reading import Example, WrittenMove, examples_of, plain
from interpreter.examples.vocabulary import Vocabulary
from interpreter.lowering.entering import CannotEnter
from interpreter.play.compiled import Compiled
from interpreter.play.game import Game
from interpreter.play.naming import seat_name
from interpreter.play.state import State

_MOST_MOVES_LISTED = 12
_MOST_GAMES_KEPT = 8


@dataclass(frozen=True)
class Outcome:
    example: Example
    failures: list[Diagnostic]

    @property
    def passed(self) -> bool:
        return not self.failures


def run_examples(game: Game, examples: Iterable[Example] | None = None) -> list[Outcome]:
    """Runs the examples, by default the game's own."""
    examiner = Examiner(game)
    return [examiner.run(example) for example in (examples_of(game) if examples is None else examples)]


class Examiner:
    """Checks and runs examples for one game, keeping the game as loaded with each example's options."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._with_options: dict[str, Game] = {}
        self._vocabularies: dict[Compiled, Vocabulary] = {}

    def mistakes(self, example: Example) -> list[Diagnostic]:
        """What is wrong with the example itself, as far as that shows without running a step."""
        if example.mistakes:
            return example.mistakes
        try:
            game = self.game_for(example)
            compiled = game.compiled(example.players)
        except (RulesError, SetupError) as error:
            return _diagnostics(error, example)
        found: list[Diagnostic] = []
        try:
            self._start(game, example, None)
        except (RulesError, SetupError) as error:
            found += _diagnostics(error, example)
        try:
            if example.at not in (None, ["game"]) and example.player < compiled.players:
                compiled.lowering.entry(tuple(example.at or ()), example.player)
        except CannotEnter as error:
            found.append(Diagnostic.of(Code.BAD_START, example.place(("start", "at")), str(error), error.help))
        except RulesError as error:
            found += error.diagnostics
        for move in (*example.moves, *example.offered, *example.not_offered):
            found += self._misspelt(move, compiled)
        for node in example.expect:
            try:
                _condition(game, node, compiled.players)
            except RulesError as error:
                found += error.diagnostics
        return found

    def run(self, example: Example) -> Outcome:
        failures = self.mistakes(example)
        if not failures:
            try:
                failures = list(self._failures(example))
            except (RulesError, SetupError) as error:
                failures = _diagnostics(error, example)
        where = f"in the example `{example.name}`"
        return Outcome(example, [_noted(found, where, example) if example.name else found for found in failures])

    def play(self, example: Example) -> State:
        """The state after the example's moves. Raises RulesError or SetupError."""
        state = self._start(self.game_for(example), example, example.at)
        for move in example.moves:
            try:
                state.play(move.text, move.player)
            except IllegalMove as error:
                message, _, help = str(error).partition("; ")
                hint = help if help.startswith("did you mean") else None
                raise RulesError(
                    [Diagnostic.of(Code.ILLEGAL_MOVE, move.span, message, hint, notes=_on_offer(state))]
                ) from None
        return state

    def game_for(self, example: Example) -> Game:
        """The game with the example's options. Raises RulesError."""
        if not example.options:
            return self.game
        report, declared = Report(), self.game.rules.options
        for name, (key, _) in example.options.items():
            if name not in declared and "." not in name:
                report.error(Code.UNKNOWN_OPTION, key.span, f"unknown option `{name}`", suggest(name, declared))
        report.raise_errors()
        own = {name: value for name, (_, value) in example.options.items()}
        texts = self.game.overrides | {name: json.dumps(plain(value)) for name, value in own.items()}
        if (settings := repr(sorted(texts.items()))) not in self._with_options:
            if len(self._with_options) >= _MOST_GAMES_KEPT:
                self._with_options.clear()
                self._vocabularies.clear()
            earlier = {name: read_text(text, f"<option {name}>", report) for name, text in self.game.overrides.items()}
            rules = check_rules(self._tree, report, {name: node for name, node in earlier.items() if node} | own)
            self._with_options[settings] = Game(rules, self.game.files, texts)
        return self._with_options[settings]

    @cached_property
    def _tree(self) -> nodes.Mapping | None:
        return read_bundle(self.game.files.bundle(), Report())

    def _start(self, game: Game, example: Example, at: list[str] | None) -> State:
        return game.start(
            example.players, example.seed, chance=example.chance, given=example.given, at=at, player=example.player
        )

    def _misspelt(self, move: WrittenMove, compiled: Compiled) -> Iterator[Diagnostic]:
        if move.player is not None and move.player >= compiled.players:
            message = f"there is no {seat_name(move.player)} in a game for {compiled.players}"
            yield Diagnostic.of(Code.UNKNOWN_SEAT, move.seat_span, message, "set `players` in the example")
            return
        if compiled not in self._vocabularies:
            self._vocabularies[compiled] = Vocabulary(compiled)
        try:
            self._vocabularies[compiled].check(move.text)
        except SetupError as error:
            yield Diagnostic.of(Code.UNKNOWN_MOVE, move.span, error.message, error.help)

    def _failures(self, example: Example) -> Iterator[Diagnostic]:
        state = self.play(example)
        for move in example.offered:
            if not _is_offered(state, move):
                yield Diagnostic.of(
                    Code.EXAMPLE_FAILED, move.span, f"`{move.text}` is not on offer", notes=_on_offer(state)
                )
        for move in example.not_offered:
            if _is_offered(state, move):
                yield Diagnostic.of(
                    Code.EXAMPLE_FAILED, move.span, f"`{move.text}` is on offer", notes=_on_offer(state)
                )
        compiled, machine = state._compiled, state._machine
        for node in example.expect:
            condition = _condition(state.game, node, state.players)
            try:
                holds = compiled.value(condition, machine)
            except Failed as failure:
                yield compiled.diagnostic(failure)
                continue
            if not holds:
                notes = (*explaining.values_in(condition, compiled, machine), *explaining.pads(compiled, machine))
                yield Diagnostic.of(Code.EXAMPLE_FAILED, condition.body.span, "this does not hold", notes=notes)


def _condition(game: Game, node: nodes.Node, players: int) -> x.Definition:
    condition = game.question(node, players)
    if condition.body.type != t.FLAG:
        message = f"`expect` takes a condition, and this is {condition.body.type}"
        raise RulesError([Diagnostic.of(Code.WRONG_TYPE, node.span, message, "compare it with something, using `==`")])
    return condition


def _diagnostics(error: RulesError | SetupError, example: Example) -> list[Diagnostic]:
    if isinstance(error, RulesError):
        return error.diagnostics
    about_the_name = bool(error.path) and error.message.startswith(f"`{error.path[-1]}` is ")
    return [Diagnostic.of(Code.BAD_START, example.place(error.path, key=about_the_name), error.message, error.help)]


def _noted(found: Diagnostic, where: str, example: Example) -> Diagnostic:
    own = example.node.span
    inside = found.span.source is own.source and own.start <= found.span.start <= own.end
    return replace(found, notes=(where if inside else f"{where}, at {example.span}", *found.notes))


def _is_offered(state: State, move: WrittenMove) -> bool:
    asked = (decision for decision in state.decisions if move.player in (None, decision.player))
    return any(state._compiled.decisions.find(state._machine, decision, move.text) for decision in asked)


def _on_offer(state: State) -> tuple[str, ...]:
    lines = []
    for decision in state.decisions:
        listed = ", ".join(f"`{move}`" for move in decision.moves[:_MOST_MOVES_LISTED])
        more = len(decision.moves) - _MOST_MOVES_LISTED
        lines.append(f"{seat_name(decision.player)} may play {listed}" + (f" and {more} more" if more > 0 else ""))
    return tuple(lines) or ("the game is over",)
