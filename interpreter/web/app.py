"""The table's addresses. They serve its own page, and are not an interface for other programs."""

from __future__ import annotations

import contextlib
import io
import mimetypes
from collections.abc import Iterator, Sequence
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from dsl.diagnostics import RulesError
from interpreter.errors import IllegalMove, SampleError, SaveError, SetupError
from interpreter.play.naming import seat_name
from interpreter.web import catalogue, picking
from interpreter.web.following import Following, compact
from interpreter.web.host_tools import HostTools
from interpreter.web.refusal import Refusal
from interpreter.web.requests import (
    MOST_BYTES,
    MOST_RECORDING_BYTES,
    Body,
    body_of,
    field,
    seat_in,
    texts,
    whole_number,
)
from interpreter.web.seat_tools import SeatTools
from interpreter.web.seating import Visitor, link
from interpreter.web.showing import invitation, working_shown
from interpreter.web.table import Table

STATIC = Path(__file__).parent / "static"
_LONGEST_ADDRESS = 300


def _json(content: Body, status: int = 200) -> Response:
    return Response(compact(content), status, media_type="application/json")


def _refused(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(str(refusal).encode(errors="replace"), refusal.status)
    return _json({"error": str(refusal)}, refusal.status)


@contextlib.contextmanager
def _explained(visitor: Visitor) -> Iterator[None]:
    try:
        yield
    except (RulesError, SetupError, SaveError) as error:
        raise Refusal(
            str(error) if visitor.designer else "A rule failed. The host can try it, and see why.", 422
        ) from None
    except SampleError as error:
        raise Refusal(f"The bot cannot imagine the hidden cards: {error}", 422) from None


class Site:
    """`addresses` are where other devices find the table, if they can."""

    def __init__(self, table: Table, addresses: Sequence[str] = ()) -> None:
        self.table, self.host_tools, self.seat_tools = table, HostTools(table), SeatTools(table)
        self.following = Following(table, self.seat_tools, addresses)

    def app(self) -> Starlette:
        mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and modules then fail.
        routes = [
            Route("/", self.root),
            Route("/t/{key}/", self.page),
            Route("/t/{key}/state", self.state),
            WebSocketRoute("/t/{key}/live", self.following.socket),
            Route("/t/{key}/working", self.working),
            Route("/t/{key}/image/{face}", self.image),
            Route("/t/{key}/qr", self.qr_code),
            Route("/t/{key}/move", self.move, methods=["POST"]),
            Route("/t/{key}/try", self.try_picks, methods=["POST"]),
            Route("/t/{key}/{tool}", self.tool, methods=["POST"]),
            Route("/join/{key}/", self.invitation_page),
            Route("/join/{key}/seats", self.invitation_seats),
            Route("/join/{key}/sit", self.sit, methods=["POST"]),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
        return Starlette(routes=routes, exception_handlers={Refusal: _refused})

    def _visitor(self, request: Request) -> Visitor:
        return self.table.seating.visitor(request.path_params["key"])

    async def root(self, request: Request) -> Response:
        raise Refusal("This is a rules-run table. Open the link that its host gave you.", 404)

    async def page(self, request: Request) -> Response:
        self._visitor(request)
        return FileResponse(STATIC / "index.html")

    async def state(self, request: Request) -> Response:
        return _json(await self.following.poll(request))

    async def working(self, request: Request) -> Response:
        """With `round`, as the table lay before that event of the visitor's log."""
        written = request.query_params.get("round")
        event = None if written is None else max(0, whole_number(written, "round"))
        return _json(working_shown(self.table.state, self.following.viewpoint(request).seat, event))

    async def image(self, request: Request) -> Response:
        self._visitor(request)
        state, number = self.table.state, whole_number(request.path_params["face"], "image")
        faces = state.game.compiled(state.players).layout.faces
        name = faces[number].image if 0 <= number < len(faces) else ""
        path = catalogue.image_file(name, self.table.rulebook.path.parent)
        if path is None:
            raise Refusal("There is no such picture in the game's folder.", 404)
        # An SVG opened by itself could otherwise run a script with the visitor's link.
        policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
        headers = {"Content-Security-Policy": policy, "Cache-Control": "private, max-age=10"}
        return FileResponse(path, media_type=catalogue.IMAGE_TYPES[path.suffix.lower()], headers=headers)

    async def qr_code(self, request: Request) -> Response:
        """Of the invitation, at the `address` that the designer's page has chosen."""
        if not self._visitor(request).designer:
            raise Refusal("Only the designer's link can do that.", 403)
        address, picture = request.query_params.get("address", "")[:_LONGEST_ADDRESS], io.BytesIO()
        segno.make_qr(address + self.table.seating.invitation).save(picture, kind="svg", scale=6, light="#fff")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _answer(self, request: Request) -> tuple[Visitor, int, str, list[str]]:
        self._visitor(request)
        body = await body_of(request)
        visitor = self._visitor(request)  # The link may have lapsed during the upload.
        seat = seat_in(body, self.table.state.players)
        if not visitor.designer and seat != visitor.seat:
            raise Refusal("This link does not play that seat.", 403)
        moves = texts(body, "moves") if "moves" in body else [field(body, "move", str)]
        return visitor, seat, field(body, "question", str), moves

    async def move(self, request: Request) -> Response:
        visitor, seat, question, moves = await self._answer(request)
        await self.table.play(seat, question, *moves)
        if seat != visitor.seat and self.table.seating.seats[seat].taken:
            self.table.company.announce(f"The host has made a move for {seat_name(seat)}.")
            self.table.commit()
        return _json({})

    async def try_picks(self, request: Request) -> Response:
        _, seat, question, moves = await self._answer(request)
        if seat != self.following.viewpoint(request).seat:
            raise Refusal("This page does not show that seat.", 403)
        self.table.check_question(seat, question)
        try:
            return _json({"decision": picking.tried(self.table.state, seat, moves)})
        except IllegalMove as error:
            raise Refusal(str(error), 409) from None

    async def tool(self, request: Request) -> Response:
        visitor, name = self._visitor(request), request.path_params["tool"]
        if name in self.seat_tools.by_name:
            body = await body_of(request)
            with _explained(visitor):
                return _json(await self.seat_tools.by_name[name](self._visitor(request), body) or {})
        if name not in self.host_tools.by_name:
            raise Refusal("There is no such tool.", 404)
        if not visitor.designer:
            raise Refusal("Only the designer's link can do that.", 403)
        body = await body_of(request, MOST_RECORDING_BYTES if name == "open" else MOST_BYTES)
        with _explained(visitor):
            return _json(await self.host_tools.by_name[name](body) or {})

    async def invitation_page(self, request: Request) -> Response:
        self.table.seating.check_invitation(request.path_params["key"])
        return FileResponse(STATIC / "join.html")

    async def invitation_seats(self, request: Request) -> Response:
        self.table.seating.check_invitation(request.path_params["key"])
        return _json(invitation(self.table) | {"onlooker": link(self.table.seating.onlooker_key)})

    async def sit(self, request: Request) -> Response:
        self.table.seating.check_invitation(request.path_params["key"])
        body = await body_of(request)
        self.table.seating.check_invitation(request.path_params["key"])
        return _json(self.seat_tools.join(body))
