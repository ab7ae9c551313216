"""`rules-run check`."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

import click

from dsl.codes import Code
from dsl.diagnostics import Diagnostic, Report, RulesError, reporting_doubts
from dsl.reading import Files, nodes, read_game
from interpreter.cli import common
from interpreter.examples import Examiner, examples_in, examples_of
from interpreter.play.game import Game, checked
from interpreter.play.loading import SHIPPED, locate

_SECONDS_BETWEEN_LOOKS = 0.2


@dataclass
class Checked:
    name: str
    diagnostics: list[Diagnostic] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)  # every file that was read, or looked for

    def count(self, severity: str) -> int:
        return sum(found.severity == severity for found in self.diagnostics)


def check_files(names: Sequence[str], settings: Mapping[str, str]) -> list[Checked]:
    """A file of examples is checked against the game named before it."""
    results, game = [], None
    for name in names:
        report, files = Report(), Files(SHIPPED)
        found: list[Diagnostic] = []
        try:
            tree = read_game(locate(name), files, report)
            if _holds_only_examples(tree):
                examples = examples_in(name)
            else:
                game = None
                game = checked(tree, files, report, settings)
                found += [*_lowering_mistakes(game), *game.warnings]
                examples = examples_of(game)
            examiner = Examiner(game) if game else None
            for example in examples:
                found += examiner.mistakes(example) if examiner else example.mistakes
        except RulesError as error:
            found += error.diagnostics
        found += report.doubts  # one may be the cause of the errors
        distinct = {(str(each.span), each.span.start, each.message): each for each in found}.values()
        results.append(Checked(name, sorted(distinct, key=lambda each: each.severity), files.paths))
    return results


def _check(names: Sequence[str], settings: Mapping[str, str], as_json: bool) -> list[Checked]:
    """Standard error gets each doubt once: among the other warnings, unless those go into JSON."""
    with nullcontext() if as_json else reporting_doubts(None):
        return check_files(names, settings)


def _holds_only_examples(tree: nodes.Mapping | None) -> bool:
    return tree is not None and "examples" in tree.entries and set(tree.entries) <= {"examples", "format"}


def _lowering_mistakes(game: Game) -> list[Diagnostic]:
    for players in game.players:
        try:
            compiled = game.compiled(players)
            compiled.invariants  # noqa: B018 - reading it lowers them
            compiled.lowering.estimate()
        except RulesError as error:
            return error.diagnostics
    return []


def _show(results: list[Checked], as_json: bool) -> None:
    if as_json:
        diagnostics = [common.diagnostic_json(found) for result in results for found in result.diagnostics]
        errors, warnings = (sum(result.count(severity) for result in results) for severity in ("error", "warning"))
        common.print_json({"errors": errors, "warnings": warnings, "diagnostics": diagnostics})
        return
    for result in results:
        common.show_diagnostics(result.diagnostics)
        counts = [common.counted(result.count(word), word) for word in ("error", "warning") if result.count(word)]
        colour = "red" if result.count("error") else "yellow" if counts else "green"
        click.echo(common.styled(f"{result.name}: ") + common.styled(", ".join(counts) or "ok", colour))
    shown = (found for result in results for found in result.diagnostics if found.code is not Code.UNKNOWN_CODE)
    if meant := next((found for found in shown if found.severity == "warning"), None):
        common.note(_how_to_silence(meant))


def _how_to_silence(warning: Diagnostic) -> str:
    place = warning.span
    while place.source.named_at:  # a sheet has no comments, and a base may not be the designer's to edit
        place = place.source.named_at[0]
    line = f"line {place.source.locate(place.start)[0]} of {place.source.name}"
    return f"to silence a warning, name it in a comment, such as `# allow: {warning.code}` above {line}"


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _watch(names: Sequence[str], settings: Mapping[str, str], as_json: bool) -> None:
    paths = [locate(name) for name in names]
    while True:
        # Stamps come before the reading, so that a save during a check is not missed.
        before = {path: _stamp(path) for path in paths}
        results = _check(names, settings, as_json)
        paths = [path for result in results for path in result.paths]
        stamps = [before[path] if path in before else _stamp(path) for path in paths]
        if not as_json:
            click.clear()
        _show(results, as_json)
        common.note(f"checked at {time.strftime('%H:%M:%S')}; watching for changes, Ctrl-C stops")
        while stamps == [_stamp(path) for path in paths]:
            time.sleep(_SECONDS_BETWEEN_LOOKS)


@click.command()
@click.argument("games", nargs=-1, required=True, metavar="GAME...")
@common.settings
@click.option("--watch", is_flag=True, help="Check again whenever one of the files, its base or its sheet is saved.")
@common.as_json
def command(games: tuple[str, ...], settings: dict[str, str], watch: bool, as_json: bool) -> None:
    """Reports every mistake in the files, without playing. A file of examples goes after its game."""
    if watch:
        _watch(games, settings, as_json)
    results = _check(games, settings, as_json)
    _show(results, as_json)
    if any(result.count("error") for result in results):
        raise click.exceptions.Exit(1)
