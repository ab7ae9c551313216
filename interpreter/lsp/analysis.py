"""What the checker knows of a file that is being edited, mistakes and all."""

from __future__ import annotations

import contextlib
import re
from collections import abc
from dataclasses import dataclass, field
from pathlib import Path

from dsl.checking.game import GameChecker
from dsl.checking.names import Value, Written
from dsl.diagnostics import Diagnostic, Report, RulesError, Span
from dsl.format import EXAMPLES_FILE
from dsl.model import expressions as x
from dsl.reading import Files, read_game_text, read_text
from dsl.reading.nodes import Mapping, Node, Scalar
from interpreter.examples import Examiner, examples_of
from interpreter.examples.reading import examples_from
from interpreter.play.game import Game

_GAME_SECTION = re.compile(r"^\ufeff?(?:extends|players|cards|zones|phases) *:", re.MULTILINE)
_EXAMPLES_SECTION = re.compile(r"^examples *:", re.MULTILINE)


@dataclass(frozen=True)
class Symbol:
    name: str
    # "zone", "variable", "option", "definition", "pad", "row", "value", "attribute", "phase", "menu", "action"
    # or "local"
    role: str
    span: Span
    about: str
    per_player: bool = False
    # The attribute that a value is of, or the pad that a row is in.
    within: str = ""
    per_card: bool = False


@dataclass
class Analysis:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    # None if the text could not be read as a game.
    root: Mapping | None = None
    symbols: list[Symbol] = field(default_factory=list)
    uses: list[tuple[Span, Symbol]] = field(default_factory=list)

    def with_role(self, *roles: str) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.role in roles]


def analyse(text: str, name: str, folder: Path | None, shipped: Path, unsaved: abc.Mapping[str, str]) -> Analysis:
    """An editor may send any YAML file; one that is neither a game nor examples gets an empty analysis."""
    report, files = Report(), Files(shipped, overrides=unsaved)
    found, checker, rules, examples = Analysis(files=files.paths), None, None, None
    with contextlib.suppress(RulesError, RecursionError):
        if _GAME_SECTION.search(text):
            found.root = read_game_text(text, name, folder, files, report)
        elif _EXAMPLES_SECTION.search(text):
            examples = read_text(text, name, report)
        if found.root is not None:
            checker = GameChecker(found.root, report)
            rules = checker.check({})
    found.diagnostics = list(report.diagnostics)
    if checker:
        _collect(checker, found)
    if not report.errors:
        with contextlib.suppress(RecursionError):
            mistakes = _in_own_examples(Game(rules, files, {})) if rules else _in_file_of_examples(examples)
            found.diagnostics += {(str(each.span), each.message): each for each in mistakes}.values()
    return found


def _in_own_examples(game: Game) -> list[Diagnostic]:
    examiner = Examiner(game)
    return [mistake for example in examples_of(game) for mistake in examiner.mistakes(example)]


def _in_file_of_examples(root: Node | None) -> list[Diagnostic]:
    """Such a file does not name its game, so only the examples' shape can be checked."""
    if not isinstance(root, Mapping) or not root.entries.keys() <= EXAMPLES_FILE.keys.keys():
        return []
    try:
        return [mistake for example in examples_from(root, Report()) for mistake in example.mistakes]
    except RulesError as error:
        return error.diagnostics


def _collect(game: GameChecker, found: Analysis) -> None:
    names = game.checker.names
    types = {id(written): str(checked.body.type) for written, checked in game.checker.definitions.instances()}
    for meaning in names.meanings.values():
        found.symbols += _declared(meaning, types.get(id(meaning)), game)
    for attribute in game.checker.attributes.values():
        holds = {"formula": "a formula", "steps": "steps"}.get(attribute.form, str(attribute.type))
        found.symbols.append(Symbol(attribute.name, "attribute", attribute.span, f"an attribute of cards: {holds}"))
    for role, table in (("phase", game.procedures.written_phases), ("menu", game.procedures.written_menus)):
        found.symbols += [Symbol(each.name, role, each.span, f"a {role}{_takes(each)}") for each in table.values()]
    menus = [menu.node for menu in game.procedures.written_menus.values() if isinstance(menu.node, Mapping)]
    actions = [key for menu in menus for key, _ in menu.entries.values()] + [a.key for a in game.procedures.activated]
    found.symbols += [Symbol(key.text, "action", key.span, "an action") for key in actions]
    locals_ = [used for used in names.used if isinstance(used, x.Local)]
    by_place = {local.span: Symbol(local.name, "local", local.span, _typed(local)) for local in locals_}
    by_place |= {symbol.span: symbol for symbol in found.symbols}
    found.uses = [(use, by_place[declared]) for use, declared in names.references if declared in by_place]


def _typed(local: x.Local) -> str:
    return "a name given by a step" if local.type.is_unknown else str(local.type)


def _takes(written: Written) -> str:
    return f" that takes {', '.join(parameter.text for parameter in written.parameters)}" if written.parameters else ""


def _declared(meaning: object, type: str | None, game: GameChecker) -> list[Symbol]:
    match meaning:
        case Value(name, span, [first, *_]):
            about = _card(name, game) if first.name == "kind" else f"a value of {first.name}"
            return [Symbol(name, "value", span, about, within=values.name) for values in meaning.within]
        case x.Zone():
            about = f"a zone{_for_each(meaning)}, visible to {meaning.visible}"
            return [Symbol(meaning.name, "zone", meaning.span, about, meaning.per_player)]
        case x.Variable():
            about = f"a variable{' on each card' if meaning.per_card else _for_each(meaning)}: {meaning.type}"
            return [
                Symbol(meaning.name, "variable", meaning.span, about, meaning.per_player, per_card=meaning.per_card)
            ]
        case x.Option():
            section = game.sections.get("options")
            node = section.get(meaning.name) if isinstance(section, Mapping) else None
            return [Symbol(meaning.name, "option", meaning.span, f"an option: {node.span.text[:200] if node else ''}")]
        case Written(is_pad=True):
            rows = meaning.node.entries.values() if isinstance(meaning.node, Mapping) else ()
            pad = Symbol(meaning.name, "pad", meaning.span, "a score pad: the sum of its rows", True)
            return [
                pad,
                *(Symbol(k.text, "row", k.span, f"a row: {v.span.text[:400]}", within=pad.name) for k, v in rows),
            ]
        case Written():
            gives = f", giving {type}" if type and "unknown" not in type else ""
            about = f"a definition{_takes(meaning)}{gives}: {meaning.node.span.text[:400]}"
            return [Symbol(meaning.name, "definition", meaning.span, about, True)]
        case _:
            return []


def _for_each(store: x.Store) -> str:
    owners = ["team" if store.teams else "player"] * store.per_player + (
        [store.per_value.name] if store.per_value else []
    )
    return f" for each {' and '.join(owners)}" if owners else ""


def _card(kind: str, game: GameChecker) -> str:
    cards = game.sections.get("cards")
    card = cards.get(kind) if isinstance(cards, Mapping) else None
    text = card.get("text") if isinstance(card, Mapping) else None
    return "a kind of card" + (f": {text.text[:400]}" if isinstance(text, Scalar) else "")
