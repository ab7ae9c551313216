"""The games that one client has open, and what each request does to them."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import re
import sys
from collections import OrderedDict
from pathlib import Path
from typing import Any

from interpreter.bots import DEFAULT_BOT, choose
from interpreter.pipe.requests import OPS, BadRequest, UnknownState, checked
from interpreter.play.game import Game
from interpreter.play.loading import load, loads, locate, shipped_games
from interpreter.play.state import State
from interpreter.saves import restore

PROTOCOL = 1
_MOST_GAMES_KEPT = 32

Reply = dict[str, Any]


class Session:
    """`root` confines the files that requests can name to one folder and the shipped games."""

    def __init__(self, root: Path | None = None) -> None:
        self._root = root
        self._states: dict[int, State] = {}
        self._numbers = itertools.count(1)
        self._games: OrderedDict[str, tuple[Game, list[object]]] = OrderedDict()

    def handle(self, request: dict[str, Any]) -> Reply:
        op, fields = checked(request)
        if "state" in fields:
            if fields["state"] not in self._states:
                raise UnknownState(f"state {fields['state']} is not open")
            seats = self._states[fields["state"]].players
            for seat in (fields.get("player"), fields.get("sample_for")):
                if seat is not None and not 0 <= seat < seats:
                    raise BadRequest(f"there is no seat {seat}: seats run from 0 to {seats - 1}")
        if isinstance(fields.get("seed"), str):
            if not re.fullmatch("-?[0-9]{1,20}", fields["seed"]):
                raise BadRequest("`seed` should be a whole number, or its digits as text")
            fields["seed"] = int(fields["seed"])
        reply: Reply = getattr(self, f"_{op}")(**fields)
        return reply

    def _game(self, game: str | None = None, rules: str | None = None, options: dict[str, Any] | None = None) -> Game:
        """The rules that a request names, loaded again only if a file of theirs has changed."""
        if (game is None) == (rules is None):
            raise BadRequest("give either `game`, a path or a shipped game's name, or `rules`, the text of a game")
        key = json.dumps([game, rules, options])
        loaded, versions = self._games.pop(key, (None, []))
        if loaded is None or _file_versions(loaded) != versions:
            loaded = loads(rules or "", options, root=self._root) if game is None else self._load(game, options)
            versions = _file_versions(loaded)
        self._games[key] = loaded, versions
        if len(self._games) > _MOST_GAMES_KEPT:
            self._games.popitem(last=False)
        return loaded

    def _load(self, game: str, options: dict[str, Any] | None) -> Game:
        if re.search("[\ud800-\udfff]", game):
            raise BadRequest("`game` holds half of a surrogate pair, so it names no file")
        path = locate(game, self._root)
        # Reading a pipe, such as the one that the requests come through, would stall every game.
        if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110 - it never raises
            raise BadRequest("`game` should name an ordinary file")
        return load(game, options, root=self._root)

    def _add_state(self, state: State) -> Reply:
        self._states[number := next(self._numbers)] = state
        return self._status(number)

    # One method for each op in OPS, which `handle` finds by name.

    def _hello(self) -> Reply:
        return {"protocol": PROTOCOL, "ops": list(OPS), "games": list(shipped_games())}

    def _describe(self, players: int | None = None, **rules: Any) -> Reply:
        game = self._game(**rules)
        return {
            "name": game.name,
            "about": game.about,
            "players": list(game.players),
            "options": game.options(players),
            "cards": game.cards(players),
        }

    def _start(self, players: int | None = None, seed: int | None = None, **rules: Any) -> Reply:
        return self._add_state(self._game(**rules).start(players, seed))

    def _status(self, state: int) -> Reply:
        found = self._states[state]
        result = found.result
        return {
            "state": state,
            "players": found.players,
            "waiting": [decision.player for decision in found.decisions],
            "over": found.over,
            "result": result and {"scores": result.scores, "winners": result.winners},
        }

    def _view(self, state: int, player: int | None) -> Reply:
        return self._states[state].view(player)

    def _moves(self, state: int, player: int) -> Reply:
        decision = self._states[state].decision(player)
        return {"prompt": decision and decision.prompt, "moves": [m.text for m in decision.moves] if decision else []}

    def _play(self, state: int, player: int, move: str) -> Reply:
        self._states[state].play(move, player)
        return self._status(state)

    def _events(self, state: int, player: int | None, since: int = 0) -> Reply:
        if since < 0:
            raise BadRequest("`since` cannot be negative")
        events = self._states[state].events(player, since)
        return {"events": events, "next": since + len(events)}

    def _undo(self, state: int) -> Reply:
        self._states[state].undo()
        return self._status(state)

    def _copy(self, state: int) -> Reply:
        return self._add_state(self._states[state].copy())

    def _sample(self, state: int, player: int, seed: int) -> Reply:
        return self._add_state(self._states[state].sample(player, seed))

    def _choose(self, state: int, player: int, bot: str = DEFAULT_BOT, seed: int = 0) -> Reply:
        if self._root and not re.fullmatch(r"[^:]*|\s*search:[0-9]*\s*", bot):
            raise BadRequest("with `--root`, a bot cannot name a module or a file")
        with contextlib.redirect_stdout(sys.stderr):  # What a user's bot prints must not pass for a reply.
            return {"move": choose(self._states[state], player, bot, seed).text}

    def _playouts(self, state: int, count: int, seed: int, sample_for: int | None = None) -> Reply:
        outlook = self._states[state].playouts(count, seed, sample_for=sample_for)
        return vars(outlook) if outlook.finished else {"scores": None, "win_shares": None, "finished": 0}

    def _key(self, state: int, player: int | None) -> Reply:
        return {"key": self._states[state].key(player).hex()}

    def _estimate(self, state: int, player: int) -> Reply:
        return {"estimate": self._states[state].estimate(player)}

    def _evaluate(self, state: int, expression: str) -> Reply:
        return {"value": self._states[state].evaluate(expression)}

    def _save(self, state: int) -> Reply:
        return {"save": self._states[state].to_json()}

    def _restore(self, save: str, **rules: Any) -> Reply:
        return self._add_state(self._game(**rules).restore(save) if rules else restore(save))

    def _close(self, state: int) -> Reply:
        del self._states[state]
        return {}


def _file_versions(game: Game) -> list[object]:
    """Differs once any file of the game has been saved again."""
    versions: list[object] = []
    for path in game.files.paths:
        try:
            found = path.stat()
            versions.append((found.st_mtime_ns, found.st_size))
        except OSError:
            versions.append(None)
    return versions
