"""People at one keyboard. Everything shown to a seat comes from its view and its events."""

from __future__ import annotations

import sys
from collections.abc import Collection
from typing import Any

import click

from interpreter.cli import common
from interpreter.cli.narration import Narrator, paragraph, with_seat_colours
from interpreter.cli.position import move_details, position_rows, unsaid, with_seat_names
from interpreter.cli.teaching import rules_lines
from interpreter.errors import IllegalMove
from interpreter.play.decisions import DONE, Decision, Move
from interpreter.play.game import Game
from interpreter.play.naming import seat_name
from interpreter.play.sentences import spoken
from interpreter.play.state import State

_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the scrollback too, where the last player's cards would stay
_HELP = "Type a move's number or text, `?` to have the cards explained, `rules`, `look` or `quit`."


class Quit(Exception):
    """The person has quit, or their input has ended."""


class Keyboard:
    def __init__(self, game: Game, seats: Collection[int], *, err: bool = False) -> None:
        self._rules, self._unsaid = game.rules, dict[str, str]()
        self.err = err
        self.narrators = {seat: Narrator(seat, err=err) for seat in seats}
        self.shared = len(self.narrators) > 1
        self.public = Narrator(None, err=err) if self.shared else next(iter(self.narrators.values()))
        self.holder: int | None = None  # the seat whose private view is on the screen
        self.has_chosen = False  # whether anybody has typed a move
        self._help_shown = False

    def _say(self, text: str = "") -> None:
        click.echo(text, err=self.err)

    def _read(self, prompt: str) -> str:
        click.echo(prompt, nl=False, err=self.err)
        try:
            line = sys.stdin.readline(10_000) if sys.stdin else ""
        except UnicodeDecodeError:
            line = "\ufffd\n"
        if not line or not sys.stdin.isatty():
            self._say()
        if not line or line.strip().casefold() in ("q", "exit"):
            raise Quit
        return line.strip()

    def show_public(self, state: State) -> None:
        """Hides what only the last player may see, and tells what everyone saw."""
        if self.shared and self.holder is not None:
            self.holder = None
            self._clear()
        self.public.tell(state)

    def _clear(self) -> None:
        if (sys.stderr if self.err else sys.stdout).isatty():
            click.echo(_CLEAR, nl=False, err=self.err)

    def choose(self, state: State, decision: Decision) -> Move:
        """Asks until the answer is a legal move. Raises Quit."""
        seat, moves = decision.player, decision.moves
        if self.shared and self.holder != seat:
            self.show_public(state)
            if self._read(with_seat_colours(f"Pass the keyboard to {seat_name(seat)}, and press Enter. ")) == "quit":
                raise Quit
            self._clear()
            self.holder = seat
        if len(moves) == 1 and moves[0].text == DONE and moves[0].action is None:
            return moves[0]
        self.narrators[seat].tell(state)
        self._unsaid = self._unsaid or unsaid(state.game.cards(state.players))
        view = with_seat_names(state.view(seat), self._rules)
        self._show(view)
        while True:
            entry = self._read(with_seat_colours(f"{seat_name(seat)}> "))
            try:
                move = self._parse_move(entry, state, decision)
            except IllegalMove as error:
                if entry.casefold() == "quit":
                    raise Quit from None
                if entry.casefold() == "look":
                    self._show(view)
                elif entry.casefold() == "rules":
                    self._say("\n".join(rules_lines(state.game, state.players, err=self.err)))
                elif entry.casefold() in ("?", "help"):
                    self._explain(state, view)
                else:
                    self._say(common.styled(str(error), "yellow"))
            else:
                self.has_chosen = True
                return move

    def _parse_move(self, entry: str, state: State, decision: Decision) -> Move:
        moves = decision.moves
        if not entry and len(moves) == 1:
            return moves[0]
        if entry.isdecimal() and len(entry) < 9 and 1 <= int(entry) <= len(moves):
            return moves[int(entry) - 1]
        if entry.isdecimal() or not entry:
            raise IllegalMove(f"type a number from 1 to {len(moves)}, or `?` for help")
        return state._find(entry, decision.player)[0]

    def _show(self, view: dict[str, Any]) -> None:
        self._say()
        rows = list(position_rows(view, self._rules))
        indent = min(24, max((len(label) for label, _ in rows), default=0)) + 4
        for label, text in rows:
            self._say(paragraph(f"  {label:<{indent - 4}}  {text}", indent, err=self.err))
        self._say()
        if not self._help_shown:
            self._help_shown = True
            self._say(common.styled(_HELP, dim=True))
        self._say(common.styled(view["decision"]["prompt"], bold=True))
        for number, move in enumerate(view["decision"]["moves"], 1):
            self._say(
                common.styled(f"{number:>4}", "green")
                + common.styled(f"  {move['text']}{move_details(move, view, self._unsaid)}")
            )

    def _explain(self, state: State, view: dict[str, Any]) -> None:
        zones = view["zones"].values()
        in_sight = {card for zone in zones for card in (*zone["cards"], *zone["known"])}
        texts = {move["action"]: move["help"] for move in view["decision"]["moves"]}
        for card in (card for card in state.game.cards(state.players) if card["id"] in in_sight):
            if more := self._unsaid[card["id"]]:
                name = card["id"] + f" ({card['name']})" * (card["name"] != spoken(card["kind"]))
                texts[name] = ". ".join(filter(None, (more, card["text"])))
            else:
                texts[card["name"]] = card["text"]
        for name, text in texts.items():
            if text:
                self._say(paragraph(f"  {name}: {text}", 4, err=self.err))
        self._say(_HELP)
