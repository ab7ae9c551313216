"""What people do at a table besides moving: arrive, name themselves, take notes, step away, play again."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from interpreter.play.naming import seat_name
from interpreter.savefile.playtest import Note
from interpreter.web.host_tools import deal
from interpreter.web.refusal import Refusal
from interpreter.web.requests import Body, field, seat_in
from interpreter.web.seating import Visitor
from interpreter.web.sight import moves_before
from interpreter.web.table import News, Table

LONGEST_NOTE, MOST_NOTES = 1_000, 200  # the latter for each seat in a game


class SeatTools:
    def __init__(self, table: Table) -> None:
        self.table, self.seating, self.company = table, table.seating, table.company
        self.by_name: dict[str, Callable[[Visitor, Body], Awaitable[Body | None]]] = {
            "name": self.rename,
            "note": self.note,
            "stand-in": self.stand_in,
            "rematch": self.rematch,
        }

    def arrive(self, visitor: Visitor) -> None:
        """The first page to open a seat's link takes the seat. If it was the host's, it may be a friend's now."""
        if visitor.designer or visitor.seat is None or self.seating.seats[visitor.seat].taken:
            return
        self.seating.seats[visitor.seat].taken = True
        if visitor.seat == self.seating.host:
            self.seating.host_seat = None
            text = f"The link of {seat_name(visitor.seat)} has been opened, so this page no longer shows that hand."
            self.table.news = News(f"{text} Choose your own seat under Seats.", lasting=True)
        self.table.commit()

    def join(self, body: Body) -> Body:
        seat = seat_in(body, self.table.state.players)
        link = self.seating.claim(seat, field(body, "name", str))
        self.company.announce(f"{seat_name(seat)} has taken seat {seat + 1}.")
        self.table.restart_bots()
        self.table.commit()
        return {"link": link}

    def _own(self, visitor: Visitor) -> int:
        if visitor.seat is None:
            raise Refusal("Only somebody with a seat can do that.", 403)
        return visitor.seat

    async def rename(self, visitor: Visitor, body: Body) -> None:
        self.seating.rename(self._own(visitor), field(body, "name", str))
        self.table.commit()

    async def note(self, visitor: Visitor, body: Body) -> None:
        """Pinned to the move that led to `event` in the writer's log, or else to the last move."""
        table, seat = self.table, visitor.seat if visitor.designer else self._own(visitor)
        text = field(body, "text", str).strip()
        if not 1 <= len(text) <= LONGEST_NOTE:
            raise Refusal(f"A note has from 1 to {LONGEST_NOTE:,} characters.")
        if sum(note.seat == seat for note in table.notes) >= MOST_NOTES:
            raise Refusal(f"A player can pin at most {MOST_NOTES} notes to one game.", 409)
        async with table.lock:
            state = table.state
            if seat is not None and seat >= state.players:
                raise Refusal("The game has moved on, so that note was not pinned.", 409)
            seen, move = len(state.events(seat)), len(state.history)
            if "event" in body:
                seen = min(seen, max(0, field(body, "event", int)) + 1)
                move = moves_before(state, seat, seen - 1)
            by = "the host" if seat is None else self.seating.seats[seat].name or seat_name(seat)
            table.notes.append(Note(move, seat, by, text, seen))
            table.commit(finished=True)

    async def stand_in(self, visitor: Visitor, body: Body) -> None:
        """Anyone at the table may start a bot for somebody who has gone, since it may be the host who has."""
        seat, wanted = seat_in(body, self.table.state.players), body.get("on") is not False
        if seat not in self.seating.people:
            raise Refusal(f"A bot plays {seat_name(seat)} already.", 409)
        if not (visitor.designer or seat == self._own(visitor) or (wanted and not self.company.is_present(seat))):
            raise Refusal(f"Only {seat_name(seat)} or the host can do that now.", 403)
        if wanted != self.seating.seats[seat].stand_in:
            self.seating.seats[seat].stand_in = wanted
            self.company.announce(
                f"A bot stands in for {seat_name(seat)}." if wanted else f"{seat_name(seat)} is back."
            )
            self.table.restart_bots()
            self.table.commit()

    async def rematch(self, visitor: Visitor, body: Body) -> None:
        """Deals again once everyone who is present has asked."""
        table, asked = self.table, self.company.rematch
        if not table.state.over:
            raise Refusal("This game is not over yet.", 409)
        if visitor.seat is not None or not visitor.designer:
            asked.add(self._own(visitor))
        if any(
            self.company.is_present(seat) and not self.seating.bot_at(seat) for seat in set(self.seating.people) - asked
        ):
            table.notify_pages()
        else:
            allowed, players = table.rulebook.game.players, table.state.players
            await deal(table, min(allowed, key=lambda count: abs(count - players)), None, "The rematch is dealt.")
