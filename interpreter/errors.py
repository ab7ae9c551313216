"""What can go wrong when a game is started, played or restored."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.diagnostics import Diagnostic, RulesError


class IllegalMove(ValueError):
    """The move is not on offer. Nothing has changed, and the message is safe to show to the player who tried it."""


class SetupError(ValueError):
    """A game cannot start as asked. `path` leads to the faulty value: `("given", "p1.hand", 2)`."""

    def __init__(self, message: str, help: str | None = None, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(message, help, path)
        self.message, self.help, self.path = message, help, path

    def __str__(self) -> str:
        return f"{self.message}; {self.help}" if self.help else self.message


class PlayError(RulesError):
    """A rule failed during play. The state is as it was before the move. The message may give secrets away."""

    def __init__(self, diagnostics: Sequence[Diagnostic], seed: int | None = None, players: int | None = None) -> None:
        super().__init__(diagnostics)
        self.args = (self.diagnostics, seed, players)
        self.seed, self.players = seed, players


class SampleError(RuntimeError):
    """No world could be drawn that agrees with what the player knows."""


class SaveError(ValueError):
    """A save is damaged, of another kind or too new, or does not fit the rules. The message may give secrets away."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message, help)
        self.message, self.help = message, help

    def __str__(self) -> str:
        return f"{self.message}; {self.help}" if self.help else self.message


def without_extra(missing: ModuleNotFoundError, extra: str) -> ModuleNotFoundError:
    """The same error, with the way to install what is missing."""
    advice = f"install it with `pip install '.[{extra}]'` in the folder of rules-run"
    return ModuleNotFoundError(f"{missing}: {advice}", name=missing.name)
