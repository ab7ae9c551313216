"""The rules as their files now have them."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from dsl.diagnostics import Report, reporting_doubts
from dsl.reading import Files, nodes, read_game
from interpreter.play.game import Game, checked
from interpreter.play.loading import SHIPPED, locate

Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class _StampedFiles(Files):
    """Notes how each file stood before it was read, so that a save during the reading is not missed."""

    def __init__(self, stamps: dict[Path, Stamp]) -> None:
        super().__init__(SHIPPED)
        self._stamps = stamps

    def _record(self, path: Path) -> None:
        self._stamps.setdefault(path, _stamp(path))
        super()._record(path)


class Rulebook:
    """`game` is the last version that loaded. Raises RulesError if the first does not."""

    def __init__(self, game: str | Path, options: Mapping[str, str] | None = None) -> None:
        self.path, self._options = locate(game), options
        self._read_at: dict[Path, Stamp] = {}
        self._seen: dict[Path, Stamp] = {}
        self.overridden: dict[str, str] = {}  # what the files say of the options that are set otherwise
        with reporting_doubts(None):  # whoever opens the table shows all of its first warnings
            self.game = self.read()

    def read(self) -> Game:
        """Raises RulesError. Either way the files that it tried, missing ones too, are those watched from now on."""
        self._read_at = {}
        report, files = Report(), _StampedFiles(self._read_at)
        tree = read_game(self.path, files, report)
        game, options = checked(tree, files, report, self._options), tree and tree.get("options")
        entries = options.entries.items() if isinstance(options, nodes.Mapping) else ()
        self.overridden = {name: value.span.text for name, (_, value) in entries if name in game.overrides}
        return game

    def changed(self) -> bool:
        """Whether a file differs from what was read, and has kept still since the last look."""
        before, self._seen = self._seen, {path: _stamp(path) for path in self._read_at}
        return self._seen != self._read_at and self._seen == before
