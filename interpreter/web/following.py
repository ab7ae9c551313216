"""Keeps a page up to date, over a WebSocket or, where a proxy lets none through, by long polling."""

from __future__ import annotations

import asyncio
import contextlib
import json
from collections.abc import Iterator, Sequence

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

from interpreter.play.naming import seat_name
from interpreter.web.refusal import Refusal
from interpreter.web.requests import Body, whole_number
from interpreter.web.seat_tools import SeatTools
from interpreter.web.seating import Visitor
from interpreter.web.showing import shown
from interpreter.web.table import Table

_QUIET_SECONDS = 25  # Proxies drop a quiet connection after 30 or more.
_CLOSED = "The host has closed the table."


def compact(content: Body) -> str:
    """As ASCII, since a refusal or a note may hold a lone surrogate."""
    return json.dumps(content, separators=(",", ":"))


class Following:
    """`addresses` are where other devices find the table, the likeliest first."""

    def __init__(self, table: Table, people: SeatTools, addresses: Sequence[str]) -> None:
        self.table, self._people, self._addresses = table, people, addresses
        self._last_look: tuple[object, ...] = ()

    def viewpoint(self, request: HTTPConnection) -> Visitor:
        """The designer may ask for another seat's or for all cards, and the other people are then told."""
        table, query = self.table, request.query_params
        visitor = table.seating.visitor(request.path_params["key"])
        if not visitor.designer:
            if "seat" in query or "open" in query:
                raise Refusal("Only the designer's link can look elsewhere.", 403)
            return visitor
        seat = visitor.seat
        if "seat" in query:
            asked = None if query["seat"] == "none" else whole_number(query["seat"], "seat")
            seat = asked if asked is None or 0 <= asked < table.state.players else seat
        visitor = Visitor(seat, designer=True, all_cards=query.get("open") == "1")
        if self._is_prying(visitor):
            self._confess(visitor)
        return visitor

    def _is_prying(self, visitor: Visitor) -> bool:
        seating = self.table.seating
        looks_elsewhere = visitor.all_cards or visitor.seat not in (None, seating.host)
        return visitor.designer and looks_elsewhere and bool(seating.friends)

    def _confess(self, visitor: Visitor) -> None:
        """Once for a page that keeps looking, since the others see that it does. Otherwise once for each position."""
        table = self.table
        what = "all cards" if visitor.all_cards or visitor.seat is None else f"{seat_name(visitor.seat)}'s cards"
        look = (what, table.edition, len(table.state.history))
        compared = 2 if table.company.host_looking else 3
        is_new = look[:compared] != self._last_look[:compared]
        self._last_look = look
        if is_new and not table.state.over:
            table.company.announce(f"The host has looked at {what}.", lasting=True)
            table.commit()

    @contextlib.contextmanager
    def _attending(self, request: HTTPConnection) -> Iterator[None]:
        self._people.arrive(self.viewpoint(request))
        with self.table.company.attending(request.path_params["key"]):
            yield

    async def poll(self, request: HTTPConnection) -> Body:
        """With `wait=1`, waits until what the page would show differs from what it has, as told by its `stamp`."""
        query, waits = request.query_params, request.query_params.get("wait") == "1"
        story, since = query.get("story", ""), max(0, whole_number(query.get("since", "0"), "since"))
        with self._attending(request) if waits else contextlib.nullcontext(), contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_QUIET_SECONDS):
                while not self.table.closed:
                    content = shown(self.table, self.viewpoint(request), story, since, self._addresses)
                    if content["stamp"] != query.get("stamp"):
                        return content
                    if not waits:
                        break
                    await self.table.next_change().wait()
        if self.table.closed:
            raise Refusal(_CLOSED, 503)
        return {}

    async def socket(self, socket: WebSocket) -> None:
        """Sends what `poll` would answer, again and again. A page sends nothing: its moves are requests."""
        await socket.accept()
        sending = asyncio.create_task(self._send(socket))
        try:
            await socket.receive()
        finally:
            sending.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await sending

    async def _send(self, socket: WebSocket) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):  # the page has gone
            try:
                with self._attending(socket):
                    await self._send_changes(socket)
            except Refusal as refusal:
                await socket.send_text(compact({"error": str(refusal)}))
            finally:
                await socket.close()

    async def _send_changes(self, socket: WebSocket) -> None:
        query, clock = socket.query_params, asyncio.get_running_loop().time
        story, since = query.get("story", ""), max(0, whole_number(query.get("since", "0"), "since"))
        stamp, is_prying, beat = None, False, clock()
        with contextlib.ExitStack() as prying:
            while not self.table.closed:
                visitor = self.viewpoint(socket)
                if is_prying != (is_prying := self._is_prying(visitor)):
                    prying.enter_context(self.table.company.looking()) if is_prying else prying.close()
                change, content = self.table.next_change(), shown(self.table, visitor, story, since, self._addresses)
                if content["stamp"] != stamp:
                    stamp, story, since = content["stamp"], content["story"], content["since"] + len(content["events"])
                    await socket.send_text(compact(content))
                # The beat keeps its own time, or it would tell of changes that the seat cannot see.
                while not change.is_set():
                    try:
                        await asyncio.wait_for(change.wait(), beat + _QUIET_SECONDS - clock())
                    except TimeoutError:
                        beat = clock()
                        await socket.send_text("{}")
        raise Refusal(_CLOSED, 503)
