"""Carries the game over to the rules as their files change."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass

from interpreter.errors import SaveError
from interpreter.play.game import Game
from interpreter.play.saving import position
from interpreter.play.sentences import listing
from interpreter.play.state import State
from interpreter.saves import from_the_start, replay_on
from interpreter.web.lines import Line
from interpreter.web.table import News, Problem, Table
from interpreter.web.threads import in_thread

_POLL_SECONDS = 0.15  # between checks of the rules files


@dataclass(frozen=True)
class Carried:
    state: State
    stop: str | None = None  # why it has fewer moves; secret
    same_cards: bool = False  # after every move
    same_position: bool = False


def carried_over(game: Game, old: State) -> Carried:
    try:
        state, stop = replay_on(game, old)
    except SaveError as error:
        nearest = min(game.players, key=lambda players: abs(players - old.players))
        return Carried(game.start(nearest, old.seed), error.message)
    if stop:
        return Carried(state, stop)
    before, after = from_the_start(old), from_the_start(state)
    same_cards = _cards(before) == _cards(after)
    for move in old.history:
        before.play(move.text, move.player)
        after.play(move.text, move.player)
        same_cards = same_cards and _cards(before) == _cards(after)
    return Carried(state, None, same_cards, same_cards and position(old) == position(state))


def _cards(state: State) -> dict[str, list[str]]:
    return {zone: cards for zone, cards in position(state)["zones"].items() if cards}


async def watch_files(table: Table) -> None:
    if table.has_stale_rules:
        await _try_reload(table)
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if table.rulebook.changed():
            await _try_reload(table)


async def _try_reload(table: Table) -> None:
    try:
        written = table.rulebook.overridden
        game = await in_thread(table.rulebook.read)
        edited = [name for name, value in table.rulebook.overridden.items() if written.get(name) != value]
        await replay_under(table, game, [f"`--set {name}={game.overrides[name]}`" for name in edited])
    except Exception as error:
        title = "The saved rules cannot be used, so the game goes on under the old ones."
        # A rule that fails while the cards are dealt may name them.
        table.mistake = Problem(title, str(error) or type(error).__name__, secret=hasattr(error, "seed"))
        table.notify_pages()


async def replay_under(table: Table, game: Game, overriding: list[str]) -> None:
    """`overriding` has the flags that hide what has just been edited."""
    async with table.lock:
        earlier, present = table.before_edit, table.state.copy()
        old = await in_thread(lambda: earlier.state(game)) if earlier else present
        new = await in_thread(lambda: carried_over(game, old))
        notes = [*earlier.notes, *table.notes[len(earlier.notes) :]] if earlier else table.notes
        line = Line.of(old, notes, "before an edit")
        left = None if new.same_position else table.lines.add(line)
        table.rulebook.game, table.mistake = game, None
        table.adopt_rules()
        table.replace(new.state, notes)
        table.before_edit = line if new.stop else None
        text, told = _outcome(new, len(old.history))
        if overriding:
            text += (
                f" But {listing(overriding)} overrides what you edited. Start the table without it to use the file's."
            )
        lasting = bool(overriding or (old.history and not new.same_cards))
        table.news = News(
            text, lasting, f"{new.stop[:1].upper()}{new.stop[1:]}." if new.stop else "", left if lasting else None
        )
        table.company.tell_friends(f"The host has changed the rules{told}.", lasting=not new.same_cards)
        table.commit()


def _outcome(new: Carried, moves: int) -> tuple[str, str]:
    """What the designer is told, and how the sentence for the others ends."""
    if new.stop and moves:
        kept = f"{len(new.state.history)} of {moves} moves"
        return f"Rules reloaded, keeping {kept}. The whole game is kept under Lines.", ", which rewinds the game"
    if new.same_cards:
        return "Rules reloaded. Every move still stands.", ""
    if not moves:
        return "Rules reloaded, and the cards are dealt anew.", ", and the cards are dealt anew"
    text = "Rules reloaded. The moves were made again, but the cards have changed. The old game is kept under Lines."
    return text, ", and with them the cards"
