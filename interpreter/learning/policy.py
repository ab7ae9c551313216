"""What a bot has learned, by the rules' own names, and its file."""

from __future__ import annotations

import hashlib
import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, assert_never

from dsl.diagnostics import Report
from dsl.reading import nodes, read_bundle
from interpreter.backends.runner import Runner
from interpreter.errors import SetupError
from interpreter.kernel.trained.network import HIDDEN
from interpreter.kernel.trained.player import COOL, NoPlayer, Player
from interpreter.play.game import Game

KIND, VERSION = "rules-run policy", 1
MOST_BYTES = 64_000_000
JUDGING = 64  # hidden units of the network that judges positions, which only training uses
_BITS, _MOST_EXPONENT = 13, 64
# Each table of weights, with the length of its rows. `units` has the rows that belong to no feature.
WIDTHS = {"position": HIDDEN, "move": HIDDEN, "action": HIDDEN, "units": HIDDEN, "judge": JUDGING + 1}
WIDTHS["judge_units"] = JUDGING + 1
_FACTS = {"game": str, "rules": str, "players": int, "games": int, "decisions": int, "patience": int}
_NOT_PLAYED = ("format", "name", "by", "about", "help", "examples", "metrics")

Table = Mapping[str, list[int]]  # a row is an exponent of 2, and then the whole numbers that it multiplies


class Budget(NamedTuple):
    """Training ends at whichever comes first."""

    games: int | None = 300_000
    seconds: float | None = 60.0


@dataclass(frozen=True, eq=False)
class Policy:
    game: str
    rules: str  # the `fingerprint` of those that it was last trained on
    players: int
    games: int  # of training
    decisions: int
    patience: int  # more moves than a seat makes in an ordinary game
    tables: Mapping[str, Table] = field(repr=False)
    mixes: bool = False  # whether it plays by the chances that it learned, and not nearly always its best move

    def fits(self, game: Game, players: int) -> bool:
        return (self.rules, self.players) == (fingerprint(game), players)

    def rows(self, table: str, names: Iterable[str]) -> list[float]:
        """One after another, with zeros for a name that is new."""
        rows, blank = self.tables[table], [0] * (WIDTHS[table] + 1)
        found = (rows.get(name, blank) for name in names)
        return [math.ldexp(number, exponent) for exponent, *numbers in found for number in numbers]

    def weights(self, player: Player) -> list[float]:
        """As `Network` holds them."""
        shared = self.rows("units", ["reading"])
        scale = COOL if self.mixes else 1.0
        readings = self.rows("action", player.candidates.actions)
        return [
            *self.rows("position", player.position.names.numbers),
            *self.rows("move", player.candidates.names.numbers),
            *self.rows("units", ["bias"]),
            *((own + shared[at % HIDDEN]) * scale for at, own in enumerate(readings)),
        ]

    @cached_property
    def text(self) -> str:
        facts = {name: getattr(self, name) for name in (*_FACTS, "mixes")}
        return json.dumps({"kind": KIND, "version": VERSION, **facts, "weights": self.tables}, separators=(",", ":"))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]


def packed(row: Iterable[float]) -> list[int]:
    numbers = list(row)
    exponent = max(-_MOST_EXPONENT, math.frexp(max(map(abs, numbers)))[1] - _BITS)
    return [exponent, *(round(math.ldexp(number, -exponent)) for number in numbers)]


@lru_cache(maxsize=32)
def fingerprint(game: Game) -> str:
    """Changes with what the rules say, but not with their comments, layout, examples or file names."""
    tree = read_bundle(json.loads(game.bundle), Report())
    assert tree
    played = [(name, _said(node)) for name, (_, node) in tree.entries.items() if name not in _NOT_PLAYED]
    return hashlib.sha256(repr((played, sorted(game.overrides.items()))).encode()).hexdigest()[:32]


def _said(node: nodes.Node | None) -> object:
    match node:
        case None:
            return None
        case nodes.Scalar():
            return node.text, _said(node.replaces)
        case nodes.Sequence():
            return list(map(_said, node.items)), _said(node.replaces)
        case nodes.Mapping():
            return {name: _said(value) for name, (_, value) in node.entries.items()}, _said(node.replaces)
        case _:
            assert_never(node)


def seat_policies(runner: Runner[Any], player: Player | NoPlayer, policies: Sequence[Policy]) -> None:
    """A bot's `strength` is then its policy's place among these."""
    if isinstance(player, Player):
        runner.write(player.network.weights, [weight for policy in policies for weight in policy.weights(player)])
        runner.write(player.patience, [policy.patience for policy in policies])


def read_policy(path: str | os.PathLike[str]) -> Policy:
    """Raises SetupError."""
    name, make = os.fspath(path), "make one with `rules-run train GAME --out FILE`"
    try:
        with Path(path).open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot read the policy `{name}`: {getattr(error, 'strerror', error)}", make) from None
    if len(content) > MOST_BYTES:
        raise SetupError(f"`{name}` is larger than the limit of {MOST_BYTES // 10**6} MB for a policy")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        is_cut = data is None and KIND.encode() in content[:100]
        raise SetupError(f"the policy `{name}` is damaged" if is_cut else f"`{name}` is not a policy", make)
    if type(version := data.get("version")) is int and version > VERSION:
        message = f"the policy `{name}` is in version {version}, and this rules-run reads version {VERSION}"
        raise SetupError(message, "upgrade rules-run, or train again")
    if fault := _fault(data):
        raise SetupError(f"the policy `{name}` is damaged: {fault}", make)
    tables = {table: data["weights"][table] for table in WIDTHS}
    return Policy(**{key: data[key] for key in _FACTS}, tables=tables, mixes=data.get("mixes") is True)


def _fault(data: dict[str, Any]) -> str | None:
    for key, kind in (_FACTS | {"version": int, "weights": dict}).items():
        value: Any = data.get(key)
        if type(value) is not kind or (type(value) is int and not 0 <= value < 2 ** (31 if key == "patience" else 63)):
            return f"`{key}` is missing or wrong"
    for table, width in WIDTHS.items():
        rows = data["weights"].get(table)
        if not isinstance(rows, dict):
            return f"it has no `{table}` weights"
        for name, row in rows.items():
            is_whole = isinstance(row, list) and len(row) == width + 1 and all(type(each) is int for each in row)
            if not is_whole or abs(row[0]) > _MOST_EXPONENT or max(map(abs, row)) > 1 << _BITS:
                return f"the weights of `{name[:60]}` are wrong"
    return None
