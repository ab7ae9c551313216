"""`rules-run test`."""

from __future__ import annotations

import hashlib
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from interpreter.cli import common
from interpreter.errors import SetupError
from interpreter.examples import Outcome, examples_in, examples_of, run_examples
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.play.game import Game
from interpreter.saves.files import Output

if TYPE_CHECKING:
    from interpreter.hunt import Finding, HuntResult

_MOST_FAILURES_SHOWN = 20
_LAST_MOVES_SHOWN = 6


def _show_examples(outcomes: list[Outcome]) -> None:
    failed = [outcome for outcome in outcomes if not outcome.passed]
    for outcome in failed[:_MOST_FAILURES_SHOWN]:
        common.show_diagnostics(outcome.failures)
    if more := failed[_MOST_FAILURES_SHOWN:]:
        common.note(f"... and {len(more):,} more, which --json lists")
    summary = f"{common.counted(len(outcomes) - len(failed), 'example')} passed"
    if failed:
        click.echo(common.styled(f"{summary}, {len(failed):,} failed", "red"))
    else:
        click.echo(common.styled(summary, "green") if outcomes else "no examples")


def _cannot_write(path: Path, error: OSError | SetupError) -> None:
    cause = error.message if isinstance(error, SetupError) else f"cannot write {path}: {error.strerror}"
    common.warn(f"{cause}; name another folder with --failures")


def _check_folder(folder: Path) -> None:
    """Only a warning, since a hunt that finds nothing writes nothing."""
    try:
        Output(folder / "failure.json", parents=True)
    except (OSError, SetupError) as error:
        _cannot_write(folder, error)


def _save_failure(
    finding: Finding, name: str, game: Game, files: Sequence[str], folder: Path
) -> tuple[str | None, str]:
    """Writes the failing game. Gives its file, and the command that shows it."""
    text = finding.recording()
    if text is None:
        return None, common.play_command(name, game, finding.players, finding.seed, None)
    # A name made from the game itself overwrites no other file, and a rerun adds none.
    digest = hashlib.sha256(repr((finding.kind, finding.players, finding.seed, finding.moves)).encode()).hexdigest()[:6]
    path = folder / f"{Path(name).stem}-failure-{digest}.json"
    try:
        Output(path, game, keep=dict.fromkeys(files, "a file of examples"), parents=True).write(text)
    except (OSError, SetupError) as error:
        _cannot_write(path, error)
        return None, ""
    return str(path), shlex.join(["rules-run", "replay", str(path)])


def _show_hunt(result: HuntResult, commands: list[str]) -> None:
    for finding, again in zip(result.findings, commands, strict=True):
        moves = finding.moves
        when = f"after {common.counted(len(moves), 'move')}" if moves else "before the first move"
        notes = [f"{when}, with {common.counted(finding.players, 'player')} and seed {finding.seed}"]
        if moves:
            notes.append("moves: " + "... " * (len(moves) > _LAST_MOVES_SHOWN) + "; ".join(moves[-_LAST_MOVES_SHOWN:]))
        common.show_diagnostics([replace(finding.diagnostic, notes=(*finding.diagnostic.notes, *notes))])
        if again:
            common.note(f"  to see it again: {again}")
    fewest, most = min(result.games), max(result.games)
    counts = common.counted(most, "player") if fewest == most else f"{fewest} to {most} players"
    played = f"{common.counted(sum(result.games.values()), 'random game')} for {counts}"
    if result.findings:
        click.echo(common.styled(f"{played}: {common.counted(len(result.findings), 'fault')}", "red"))
    else:
        click.echo(common.styled(f"{played}: no faults", "green"))
        if result.unfinished:
            common.warn(f"{result.unfinished} of them had not ended after {MOVE_LIMIT:,} moves, or in the time allowed")
    if result.unused:
        click.echo("never used in those games:")
    for unused in result.unused:
        click.echo(common.styled(f"  {unused.span}: {unused.message}"))


def _examples_json(outcomes: list[Outcome]) -> dict[str, Any]:
    failures = [
        {"name": outcome.example.name, "diagnostics": [*map(common.diagnostic_json, outcome.failures)]}
        for outcome in outcomes
        if not outcome.passed
    ]
    return {"passed": len(outcomes) - len(failures), "failed": len(failures), "failures": failures}


def _hunt_json(result: HuntResult, paths: list[str | None]) -> dict[str, Any]:
    findings = [
        {"kind": found.kind, "players": found.players, "seed": found.seed, "moves": found.moves, "recording": path}
        | {"diagnostic": common.diagnostic_json(found.diagnostic)}
        for found, path in zip(result.findings, paths, strict=True)
    ]
    unused = [
        {"kind": each.kind, "file": each.span.source.name, "line": each.span.source.locate(each.span.start)[0]}
        | {"message": each.message}
        for each in result.unused
    ]
    return {
        "games": sum(result.games.values()),
        "unfinished": result.unfinished,
        "findings": findings,
        "unused": unused,
    }


@click.command()
@common.game
@click.argument("files", nargs=-1, metavar="[EXAMPLES]...")
@click.option(
    "--games",
    type=common.WholeNumber(0, 10**9),
    metavar="N",
    help="Random games at each number of players; 0 skips the hunt. Default: up to 1,000, in a few seconds.",
)
@click.option("--players", "-p", type=int, metavar="N", help="Hunt with so many only. Default: every number allowed.")
@common.seed
@common.settings
@click.option(
    "--failures",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="FOLDER",
    help="Where to write failing games. Default: here.",
)
@common.engine
@common.jobs
@common.as_json
def command(
    game: str,
    files: tuple[str, ...],
    games: int | None,
    players: int | None,
    seed: int | None,
    settings: dict[str, str],
    failures: Path,
    engine: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Runs the game's examples, then hunts for faults in random games. With files, runs just their examples."""
    loaded = common.load_game(game, settings)
    counts = None if players is None else [loaded.seats(players)]
    examples = [example for file in files for example in examples_in(file)] if files else examples_of(loaded)
    outcomes = run_examples(loaded, examples)
    report = _examples_json(outcomes) | {"hunt": None}
    if not as_json:
        _show_examples(outcomes)
    failed = not all(outcome.passed for outcome in outcomes)
    if games or (games is None and not files):
        from interpreter.hunt import hunt

        if failures != Path():
            _check_folder(failures)
        result = hunt(loaded, counts, games, seed or 0, engine)
        saved = [_save_failure(finding, game, loaded, files, failures) for finding in result.findings]
        report["hunt"] = _hunt_json(result, [path for path, _ in saved])
        if not as_json:
            _show_hunt(result, [again for _, again in saved])
        failed = failed or bool(result.findings)
    if as_json:
        common.print_json(report)
    if failed:
        raise click.exceptions.Exit(1)
