"""What a bot written in Python must do, and how one is found and called."""

from __future__ import annotations

import contextlib
import importlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from dsl.diagnostics import suggest
from interpreter.bots import parameters
from interpreter.errors import SetupError
from interpreter.play.decisions import Decision, Move
from interpreter.play.state import State

# Each call gives a new world that the bot's seat cannot tell from the true one. It is the bot's own to play on.
Sample = Callable[[], State]


class Bot(Protocol):
    """A class that takes the parameters in the bot's name, if any. One is made for each seat in each game."""

    def choose(self, view: dict[str, Any], decision: Decision, sample: Sample) -> Move | str:
        """One of `decision.moves`, or its text. Forced moves are played without asking."""


class BotError(SetupError):
    """A user's bot cannot be loaded, has raised an exception, or has chosen an illegal move."""


@contextlib.contextmanager
def _blamed(name: str, doing: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        ours = (f"{Path(__file__).parents[1]}{os.sep}", "<", importlib.__file__, contextlib.__file__)
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
        place = f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")[:300]
        raise BotError(f"bot `{name}` failed {doing}{place}: {cause}") from error


def find_class(name: str) -> Callable[[], Bot]:
    """Imports `module:Class`, from the current folder too. What it gives passes on any parameters in the name."""
    name, values = parameters.read(name)
    module_name, _, class_name = name.partition(":")
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)  # Last, so that no file there can stand in for a library.
    importlib.invalidate_caches()
    module = None
    with _blamed(name, "while being imported"):
        try:
            module = importlib.import_module(module_name)
        except ModuleNotFoundError as error:
            if not f"{module_name}.".startswith(f"{error.name}."):
                raise
    if module is None:
        file = module_name.replace(".", "/") + ".py"
        raise BotError(f"there is no module `{module_name}` for bot `{name}`", f"put `{file}` in the current folder")
    found = getattr(module, class_name, None)
    if not isinstance(found, type):
        classes = [key for key, value in vars(module).items() if isinstance(value, type) and hasattr(value, "choose")]
        raise BotError(f"module `{module_name}` has no class `{class_name}`", suggest(class_name, classes))
    if not callable(getattr(found, "choose", None)):
        raise BotError(f"bot `{name}` has no `choose` method", "write `def choose(self, view, decision, sample)`")
    parameters.check(name, found, values)
    return partial(found, **values) if values else found


def make(name: str) -> Bot:
    found = find_class(name)
    with _blamed(name, "while being made"):
        return found()


def ask(name: str, bot: Bot, view: dict[str, Any], decision: Decision, sample: Sample) -> Move:
    """The bot's answer, as the very move that is on offer."""
    seat, moves = f"p{decision.player + 1}", decision.moves
    with _blamed(name, f"as {seat}"):
        answer = bot.choose(view, decision, sample)
    if not isinstance(answer, Move | str):
        raise BotError(f"bot `{name}` gave {answer!r:.80} as {seat}", "return one of `decision.moves`, or its text")
    for move in moves:
        if answer in (move, move.text):
            return move
    offered = suggest(str(answer), [move.text for move in moves])
    raise BotError(f"bot `{name}` chose `{answer!s:.80}`, which {seat} cannot play now", offered)
