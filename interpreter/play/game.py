"""A game's rules, loaded and ready to play."""

from __future__ import annotations

import copy
import json
import os
import threading
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from dsl import check_rules
from dsl.codes import Code
from dsl.diagnostics import Diagnostic, Report, Source, Span
from dsl.model import expressions as x
from dsl.model.rules import Rules
from dsl.reading import Files, nodes, read_bundle, read_text
from dsl.reading.bundle import unpack
from dsl.reading.nodes import Node, Scalar
from interpreter.errors import SetupError
from interpreter.play.compiled import Compiled
from interpreter.play.naming import Naming
from interpreter.play.origins import SEEDS as SEEDS
from interpreter.play.origins import Start, as_seed, whole
from interpreter.play.restoring import on_own_rules, restore_on
from interpreter.play.script import Chance, as_list
from interpreter.play.sentences import spoken
from interpreter.play.state import State
from interpreter.savefile.format import parse

_MOST_QUESTIONS_KEPT = 2_000


class Game:
    """Made by `load` or `loads`. It never changes, so any number of states and threads can share it.

    `rules`, `files`, `overrides`, `bundle`, `seats`, `compiled`, `question` and `restore_own` serve rules-run's own
    layers. They are not part of the API, and may change in any release.
    """

    def __init__(self, rules: Rules, files: Files, overrides: Mapping[str, str]) -> None:
        self.rules = rules
        self.files = files
        self.overrides = dict(overrides)  # the options that were set, as YAML text
        self._compiled: dict[int, Compiled] = {}
        self._questions: dict[tuple[str | Node, int], x.Definition] = {}
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def about(self) -> str:
        return self.rules.about

    @property
    def players(self) -> range:
        """The numbers of players that it allows."""
        return self.rules.players

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self.rules.warnings)

    def options(self, players: int | None = None) -> dict[str, Any]:
        """The value of each option with this many players, as JSON-ready data."""
        compiled = self.compiled(players)
        return {
            name: compiled.naming.plain(option.type, option.values[compiled.players])
            for name, option in self.rules.options.items()
        }

    @cached_property
    def bundle(self) -> str:
        """The text of the rules and of every file that they rest on, as JSON."""
        return json.dumps(self.files.bundle())

    def seats(self, players: int | None = None) -> int:
        """The number of players, the fewest by default. Raises SetupError if the game is not for that many."""
        allowed = self.players
        if players is None:
            return allowed.start
        if (count := whole(players)) is None or count not in allowed:
            counts = (
                f"{allowed.start} to {allowed[-1]} players"
                if allowed[1:]
                else f"{allowed.start} player{'s' * (allowed.start > 1)}"
            )
            raise SetupError(f"{self.name} is for {counts}, not {players!r}", path=("players",))
        return count

    def compiled(self, players: int | None = None) -> Compiled:
        players = self.seats(players)
        if players not in self._compiled:
            with self._lock:
                self._compiled[players] = self._compiled.get(players) or Compiled(self.rules, players)
        return self._compiled[players]

    def start(
        self,
        players: int | None = None,
        seed: int | None = None,
        *,
        chance: Chance | None = None,
        given: Mapping[str, Any] | None = None,
        at: str | Sequence[str] | None = "game",
        player: int = 0,
    ) -> State:
        """Starts a game, with an unguessable seed unless one is given. Raises SetupError, or PlayError if a rule fails.

        `chance` fixes outcomes: a zone maps to the cards on top after its next shuffle, and a `random` step's name to
        its pick; a list of such mappings fixes successive ones. `given`, `at` and `player` start from a position, as
        an example does; with `at=None` no step runs.
        """
        compiled = self.compiled(players)
        if seed is None:
            seed = int.from_bytes(os.urandom(8)) >> 11  # 53 bits survive any JSON reader
        if (seat := whole(player)) is None or not 0 <= seat < compiled.players:
            raise SetupError(f"there is no seat {player!r} in a game for {compiled.players}", path=("start", "player"))
        if given is not None and not isinstance(given, Mapping):
            raise SetupError("`given` must map zones and variables to what they hold", path=("given",))
        way = None if at is None else (at,) if isinstance(at, str) else tuple(at) or ("game",)
        origin = Start(as_seed(seed), as_list(chance), copy.deepcopy(dict(given)) if given else None, way, seat)
        return State(self, compiled, origin)

    def restore(self, text: str | bytes) -> State:
        """The state that `State.to_json` saved, under these rules.

        The rules may have been edited since, if the game so far is the same under them. Raises SaveError.
        """
        return restore_on(self, text, stored_game)

    def restore_own(self, text: str | bytes) -> State:
        """A save that was made under these very rules, whether or not it holds them."""
        return on_own_rules(self, parse(text))

    def question(self, expression: str | Node, players: int) -> x.Definition:
        """An expression, checked for a game in play. Raises RulesError."""
        key = (expression, players)
        with self._lock:
            if key not in self._questions:
                node = expression
                if isinstance(node, str):
                    node = Scalar(Span(Source("<expression>", node), 0, len(node)), node, layer=2**30)
                if len(self._questions) >= _MOST_QUESTIONS_KEPT:
                    self._questions.clear()
                self._questions[key] = self.rules.question(node, players)
            return self._questions[key]

    def cards(self, players: int | None = None) -> list[dict[str, Any]]:
        """The different cards used with this many players. Views, events and moves name each by its `id`."""
        naming: Naming = self.compiled(players).naming
        return [
            {
                "id": face.text,
                "kind": face.kind,
                "name": face.name or spoken(face.kind),
                "marks": list(face.marks),
                "copies": face.copies(naming.layout.players),
                "attributes": {
                    name: naming.plain(self.rules.attributes[name].type, value)
                    for name, value in face.data.items()
                    if name != "kind"
                },
                "text": face.rules_text,
                "image": face.image,
                "back": face.back,
            }
            for face in naming.layout.faces
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return stored_game, (self.bundle, tuple(self.overrides.items()))

    def __copy__(self) -> Game:
        return self

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        first, last = self.players.start, self.players[-1]
        return f"<Game {self.name}, {first if first == last else f'{first}..{last}'} player{'s' * (last > 1)}>"


@lru_cache(maxsize=8)
def stored_game(bundle: str, options: tuple[tuple[str, str], ...]) -> Game:
    """The game for stored rules. Games never change, so the many saves of one can share it. Raises RulesError.

    Pickles name this function, so it must stay here.
    """
    report, files, data = Report(), Files(), json.loads(bundle)
    tree = read_bundle(data, report)
    if tree is not None:
        files.begin(unpack(data))
    return checked(tree, files, report, dict(options))


def checked(tree: nodes.Mapping | None, files: Files, report: Report, options: Mapping[str, Any] | None) -> Game:
    """The game for what `dsl.reading` has read."""
    texts = {str(name): _yaml(value) for name, value in (options or {}).items()}
    overrides: dict[str, nodes.Node] = {}
    for name, text in texts.items():
        if not text.strip():
            report.error(
                Code.MISSING_VALUE,
                Span(Source(f"<option {name}>", text), 0, 0),
                f"the option `{name}` is given no value",
            )
        elif node := read_text(text, f"<option {name}>", report):
            overrides[name] = node
    return Game(check_rules(tree, report, overrides), files, texts)


def _yaml(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str, skipkeys=True)
