"""`rules-run replay FILE`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import click

from dsl.diagnostics import RulesError, printable
from interpreter.cli import common, sitting
from interpreter.cli.narration import Narrator, Viewpoint, introduce
from interpreter.cli.results import result_json, show_result
from interpreter.errors import IllegalMove, PlayError, SaveError, SetupError
from interpreter.hunt import broken_invariants
from interpreter.play.naming import seat_name
from interpreter.play.saving import position
from interpreter.play.sentences import listing
from interpreter.play.state import State
from interpreter.savefile.format import parse
from interpreter.savefile.playtest import Note, Player, Playtest, playtest_in, with_playtest
from interpreter.saves import from_the_start, open_recording, read_save, replay_on
from interpreter.saves.files import Output

_MOST_SHOWN = 5  # of a face-down pile


@click.command()
@click.argument("file", metavar="FILE")
@sitting.viewpoint
@click.option("--to", "stop", type=common.WholeNumber(0, 10**9), metavar="N", help="Stop after the Nth move.")
@click.option("--moves", "listed", is_flag=True, help="List the moves with their numbers, instead of telling the game.")
@click.option("--resume", is_flag=True, help="Play on from there. --human and --bots imply it.")
@sitting.humans
@common.bots
@click.option("--rules", metavar="GAME", help="Make the same moves under these rules, as far as they stay legal.")
@common.settings
@sitting.record
@common.engine
@common.as_json
def command(
    file: str,
    viewpoint: Viewpoint,
    stop: int | None,
    listed: bool,
    resume: bool,
    humans: list[int],
    bots: str | None,
    rules: str | None,
    settings: dict[str, str],
    record: str | None,
    engine: str | None,
    as_json: bool,
) -> None:
    """Retells a game that --record saved, under the rules inside the file, and can play on from any move."""
    resume = resume or bool(humans) or bots is not None
    if settings and not rules:
        raise click.UsageError("--set needs --rules, since a recording has its own options")
    if listed and (resume or as_json or viewpoint != "all"):
        raise click.UsageError("--moves lists everyone's moves as text, so it goes only with --to and --rules")
    state, problem, failing, playtest = _opened(file, rules, settings)
    # A recording may be replaced by its own continuation, which holds all that it did.
    is_whole = not rules and not failing and (stop is None or stop == len(state.history))
    is_whole = is_whole and not (resume and playtest != Playtest())
    keep = {} if is_whole else {file: "the recording with one that holds less, or other rules"}
    if stop is not None and (not problem or stop <= len(state.history)):
        state, problem, failing = _stopped(state, stop), None, None
    playtest = replace(playtest, notes=[note for note in playtest.notes if note.move <= len(state.history)])
    # A note may give away its writer's cards.
    notes = [
        note for note in playtest.notes if viewpoint == "all" or (viewpoint is not None and note.seat == viewpoint)
    ]
    if isinstance(viewpoint, int) and viewpoint >= state.players:
        raise SetupError(f"there is no {seat_name(viewpoint)} in a game for {state.players}")
    if resume and not problem:
        if humans and not record and not state.over:
            common.note("this sitting will not be saved: add --record FILE to keep it")
        sitting.Sitting(humans, bots, viewpoint, record, engine, as_json, keep).play(state)
        return
    if record is not None and not problem:
        Output(record, state.game, keep=keep).write(
            state.to_json() if playtest == Playtest() else with_playtest(state.to_json(), playtest)
        )
    if listed:
        _show_notes(notes, 0)
        for number, move in enumerate(state.history, 1):
            click.echo(common.styled(f"{number:>4}  {seat_name(move.player)}: {move}"))
            _show_notes(notes, number)
    elif as_json:
        seen = {} if viewpoint == "all" else {"view": state.view(viewpoint), "events": state.events(viewpoint)}
        table = {"seats": [*map(asdict, playtest.seats)], "notes": [*map(asdict, notes)]}
        common.print_json(result_json(state) | seen | ({} if playtest == Playtest() else table))
    elif not humans:
        _tell(state, viewpoint, playtest.seats, notes)
    if problem:
        raise SaveError(f"{file}: under these rules, {problem}", f"--to {len(state.history)} stops before it")
    if failing:
        _fail_again(state, *failing)
    elif viewpoint == "all" and not listed and (broken := broken_invariants(state)):
        raise RulesError(broken)


def _opened(
    file: str, rules: str | None, settings: dict[str, str]
) -> tuple[State, str | None, tuple[int, str] | None, Playtest]:
    """The state, why it stops short if it does, the move after it that made a rule fail, and what a table added."""
    text = read_save(file)
    try:
        game = common.load_game(rules, settings) if rules else None
        state, problem = replay_on(game, text) if game else (open_recording(text), None)
        save = parse(text)
        return state, problem, save.fails, playtest_in(save)
    except SaveError as error:
        is_rules = Path(file).suffix.lower() in (".yaml", ".yml")
        raise SaveError(
            f"{file}: {error.message}", f"play it with `rules-run {file}`" if is_rules else error.help
        ) from None


def _stopped(state: State, stop: int) -> State:
    moves = state.history
    if stop > len(moves):
        raise SetupError(f"--to {stop} is past the end: the recording has {common.counted(len(moves), 'move')}")
    state = from_the_start(state)
    for move in moves[:stop]:
        state.play(move)
    return state


def _show_notes(notes: Sequence[Note], move: int) -> None:
    for note in (note for note in notes if note.move == move):
        heading = f"note by {note.by or 'the host'}{', on a move that was taken back' * note.undone}:"
        first, *rest = note.text.splitlines() or [""]
        for line in (f"{heading} {first}", *rest):
            click.echo(common.styled(f"      | {line}", "yellow"))


def _tell(state: State, viewpoint: Viewpoint, seats: Sequence[Player], notes: Sequence[Note]) -> None:
    introduce(state)
    names = [printable(seat.name or seat.occupant) for seat in seats]
    if names:
        click.echo(common.styled(", ".join(f"{seat_name(seat)} is {name}" for seat, name in enumerate(names))))
    narrator, moves, so_far = Narrator(viewpoint), state.history, from_the_start(state)
    for pinned in sorted({note.move for note in notes}):
        for move in moves[len(so_far.history) : pinned]:
            so_far.play(move)
        narrator.tell(so_far)
        _show_notes(notes, pinned)
    narrator.tell(state)
    if state.over:
        show_result(state, names)
        return
    click.echo()
    zones = dict(_zones(state, viewpoint))
    for name, cards in zones.items():
        click.echo(common.styled(f"  {name:<{max(map(len, zones))}}  {cards}"))
    waiting = listing([seat_name(decision.player) for decision in state.decisions])
    stage = f"waiting for {waiting}; --resume or --human SEAT plays on" if state.decisions else "no step is running"
    click.echo(f"\nafter {common.counted(len(state.history), 'move')}, {stage}")


def _zones(state: State, viewpoint: Viewpoint) -> Iterator[tuple[str, str]]:
    """Each zone that holds cards, with those that can be seen, top first."""
    truth = position(state)["zones"] if viewpoint == "all" else None
    for name, zone in state.view(None if viewpoint == "all" else viewpoint)["zones"].items():
        seen = truth[name] if truth else [card for card in (*zone["cards"], *zone["known"]) if card]
        shown = seen[:_MOST_SHOWN] if zone["visible"] == "nobody" else seen
        rest = zone["size"] - len(shown)
        more = [f"{rest} more" if shown else common.counted(rest, "card")] if rest else []
        if zone["size"]:
            yield name, ", ".join((*shown, *more))


def _fail_again(state: State, player: int, move: str) -> None:
    common.note(f"the next move is {seat_name(player)}: {move}")
    try:
        state.play(move, player)
    except PlayError as error:
        error.seed = None  # playing the seed again would not make these moves
        raise
    except IllegalMove:
        common.note("it is not on offer under these rules")
    else:
        common.note("it makes no rule fail now")
