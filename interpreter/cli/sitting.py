"""Plays a game on to its end, for `play` and `replay`: who sits where, the loop, the recording."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import click

from dsl.diagnostics import printable
from interpreter.bots import DEFAULT_BOT, Seats, parse_bots, split_names
from interpreter.cli import common, signals
from interpreter.cli.keyboard import Keyboard, Quit
from interpreter.cli.narration import Narrator, Viewpoint, introduce
from interpreter.cli.results import result_json, show_result
from interpreter.errors import PlayError, SetupError
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.play.naming import seat_name
from interpreter.play.state import State
from interpreter.saves.files import Output


def _seat(text: str) -> int:
    if not (found := re.fullmatch(r"[pP]?([1-9][0-9]{0,3})", text.strip())):
        raise click.BadParameter(f"`{printable(text[:40])}` is not a seat; seats count from 1")
    return int(found[1]) - 1


def _humans(ctx: click.Context, param: click.Parameter, written: tuple[str, ...]) -> list[int]:
    return sorted({_seat(text) for texts in written for text in texts.split(",")})


def _viewpoint(ctx: click.Context, param: click.Parameter, written: str) -> Viewpoint:
    if written in ("all", "public"):
        return "all" if written == "all" else None
    if not written[-1:].isdecimal():
        raise click.BadParameter("give `all`, `public` or a seat's number")
    return _seat(written)


humans = click.option(
    "--human", "humans", multiple=True, metavar="SEATS", callback=_humans, help="Seats for people, as in 1 or 1,2."
)
viewpoint = click.option(
    "--view",
    "viewpoint",
    default="all",
    metavar="WHOSE",
    callback=_viewpoint,
    help="Tell a game between bots with `all` cards shown (the default), as the `public` sees it, or as one seat does.",
)
record = click.option("--record", metavar="FILE", help="Save the game there, also if it is cut short.")


class _Recorder:
    """Saves the game, but replaces an older file only once a move has been made, by a person if one is playing."""

    def __init__(self, output: Output | None) -> None:
        self._output = output
        self.may_overwrite = output is not None and not output.has_contents
        self.saved = False

    def save(self, state: State) -> None:
        # A pipe takes one recording, so it gets only the finished game.
        if self._output and (state.over or (self.may_overwrite and not self._output.is_stream)):
            self._output.write(state.to_json())
            self.saved = True


@dataclass
class Sitting:
    """How a game is to be played and told. `humans` are seats from 0. `keep` is what `record` may not overwrite."""

    humans: Sequence[int] = ()
    bots: str | None = None
    viewpoint: Viewpoint = "all"
    record: str | None = None
    engine: str | None = None
    as_json: bool = False
    keep: Mapping[str, str] = field(default_factory=dict)

    def play(self, state: State) -> None:
        """Tells the game so far, plays it to its end, and shows the result."""
        seats = self._seats(state)
        recorder = _Recorder(None if self.record is None else Output(self.record, state.game, keep=self.keep))
        keyboard = Keyboard(state.game, self.humans, err=self.as_json) if self.humans else None
        narrator = keyboard.public if keyboard else None if self.as_json else Narrator(self.viewpoint)
        if narrator:
            introduce(state, err=self.as_json)
        try:
            try:
                self._play_moves(state, seats, keyboard, narrator, recorder)
            finally:
                recorder.save(state)
                if keyboard:
                    keyboard.show_public(state)
                elif narrator:
                    narrator.tell(state)
        except (Quit, KeyboardInterrupt) as leaving:
            self._leave(state, recorder.saved, interrupted=isinstance(leaving, KeyboardInterrupt))
            return
        except PlayError as error:
            if self.humans:
                again = f"rules-run replay {shlex.quote(self.record)}" if self.record and recorder.saved else None
                error.add_note(f"{again or f'use --seed {state.seed}'}, and make the same moves")
            raise
        if self.as_json:
            common.print_json(result_json(state))
        else:
            names = ["human" if seat in self.humans else spec.name for seat, spec in enumerate(seats.specs)]
            show_result(state, names)

    def _seats(self, state: State) -> Seats:
        for seat in (*self.humans, self.viewpoint):
            if isinstance(seat, int) and seat >= state.players:
                raise SetupError(f"there is no {seat_name(seat)} in a game for {state.players}", "set --players")
        names = split_names(DEFAULT_BOT if self.bots is None else self.bots)
        if 1 < len(names) == state.players - len(self.humans):
            rest = iter(names)
            names = ["random" if seat in self.humans else next(rest) for seat in range(state.players)]
        return Seats(state.game, state.players, parse_bots(",".join(names), state.players), state.seed, self.engine)

    def _play_moves(
        self, state: State, seats: Seats, keyboard: Keyboard | None, narrator: Narrator | None, recorder: _Recorder
    ) -> None:
        for _ in range(MOVE_LIMIT):
            if not state.decisions:
                return
            decision = state.decisions[0]
            if keyboard and decision.player in self.humans:
                recorder.save(state)  # A process that is killed has no chance to save later.
                state.play(keyboard.choose(state, decision))
            else:
                if narrator and not (keyboard and keyboard.shared):
                    narrator.tell(state, more_to_come=True)
                state.play(seats.choose(state, decision.player))
            recorder.may_overwrite |= keyboard is None or keyboard.has_chosen
        if state.decisions:
            from interpreter.hunt.findings import endless

            found = endless(state, f"the game has not ended after {MOVE_LIMIT:,} moves, and is still asking this")
            raise PlayError([found], state.seed, state.players)

    def _leave(self, state: State, saved: bool, *, interrupted: bool) -> None:
        common.note("")
        common.note(f"stopped after {common.counted(len(state.history), 'move')}; seed {state.seed}")
        if self.record and saved:
            seats = ",".join(str(seat + 1) for seat in self.humans)
            words = ["rules-run", "replay", self.record, *(["--human", seats] if seats else ["--resume"])]
            words += [*(["--bots", self.bots] if self.bots else []), "--record", self.record]
            common.note(f"it is saved; to play on: {shlex.join(words)}")
        elif self.record:
            common.note(f"it is not saved: {self.record} is left as it was")
        if self.as_json:
            common.print_json(result_json(state))
        if interrupted:
            raise click.exceptions.Exit(signals.exit_status())
