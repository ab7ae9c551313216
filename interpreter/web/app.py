"""The table's addresses. They serve its own page, and are not an interface for other programs."""

from __future__ import annotations

import asyncio
import contextlib
import json
import mimetypes
import shlex
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from dsl.diagnostics import RulesError
from interpreter.errors import SampleError, SaveError, SetupError
from interpreter.web import catalogue
from interpreter.web.example import example_file
from interpreter.web.refusal import Refusal
from interpreter.web.requests import MOST_BYTES, MOST_RECORDING_BYTES, body_of, field, whole_number
from interpreter.web.seating import Visitor
from interpreter.web.showing import shown
from interpreter.web.table import Table
from interpreter.web.threads import in_thread

STATIC = Path(__file__).parent / "static"
_LONGEST_WAIT = 25  # seconds; proxies drop a quiet request after 30 or more

Body = dict[str, Any]


def _json(content: Body, status: int = 200) -> Response:
    # Starlette's JSONResponse fails on a lone surrogate, which a refusal may quote.
    return Response(json.dumps(content, separators=(",", ":")), status, media_type="application/json")


def _refused(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(str(refusal).encode(errors="replace"), refusal.status)
    return _json({"error": str(refusal)}, refusal.status)


class Site:
    """`address` is where other devices find the table, if they can."""

    def __init__(self, table: Table, address: str | None = None) -> None:
        self.table, self.address = table, address
        self.tools: dict[str, Callable[[Body], Awaitable[Body | None]]] = {
            "undo": lambda body: table.undo(),
            "open": lambda body: table.open_recording(field(body, "text", str)),
            "hint": self._hint,
            "new": self._new,
            "seat": self._seat,
            "recording": self._recording,
            "example": self._example,
        }

    def app(self) -> Starlette:
        mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and modules then fail.
        routes = [
            Route("/", self.root),
            Route("/t/{key}/", self.page),
            Route("/t/{key}/state", self.state),
            Route("/t/{key}/image/{face}", self.image),
            Route("/t/{key}/move", self.move, methods=["POST"]),
            Route("/t/{key}/{tool}", self.tool, methods=["POST"]),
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

    def _viewpoint(self, request: Request) -> Visitor:
        visitor, query = self._visitor(request), request.query_params
        if not visitor.designer:
            if "seat" in query or "open" in query:
                raise Refusal("Only the designer's link can look elsewhere.", 403)
            return visitor
        seat = visitor.seat
        if "seat" in query:
            asked = None if query["seat"] == "none" else whole_number(query["seat"], "seat")
            seat = asked if asked is None or 0 <= asked < self.table.state.players else seat
        return Visitor(seat, designer=True, all_cards=query.get("open") == "1")

    async def state(self, request: Request) -> Response:
        """With `wait=1`, waits until what the page would show differs from what it has, as told by its `stamp`."""
        query = request.query_params
        story, since = query.get("story", ""), max(0, whole_number(query.get("since", "0"), "since"))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                while not self.table.closed:
                    content = shown(self.table, self._viewpoint(request), story, since, self.address)
                    if content["stamp"] != query.get("stamp"):
                        return _json(content)
                    if query.get("wait") != "1":
                        break
                    await self.table.next_change().wait()
        if self.table.closed:
            raise Refusal("The host has closed the table.", 503)
        return _json({})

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

    async def move(self, request: Request) -> Response:
        self._visitor(request)
        body = await body_of(request)
        visitor, seat = self._visitor(request), self._seat_in(body)  # The link may have lapsed during the upload.
        if not visitor.designer and seat != visitor.seat:
            raise Refusal("This link does not play that seat.", 403)
        await self.table.play(seat, field(body, "question", str), field(body, "move", str))
        return _json({})

    async def tool(self, request: Request) -> Response:
        visitor, name = self._visitor(request), request.path_params["tool"]
        if name not in self.tools:
            raise Refusal("There is no such tool.", 404)
        if not visitor.designer:
            raise Refusal("Only the designer's link can do that.", 403)
        body = await body_of(request, MOST_RECORDING_BYTES if name == "open" else MOST_BYTES)
        try:
            return _json(await self.tools[name](body) or {})
        except (RulesError, SetupError, SaveError) as error:
            raise Refusal(str(error), 422) from None
        except SampleError as error:
            raise Refusal(f"The bot cannot imagine the hidden cards: {error}", 422) from None

    def _seat_in(self, body: Body) -> int:
        seat = field(body, "seat", int)
        if not 0 <= seat < self.table.state.players:
            raise Refusal(f"`seat` must be from 0 to {self.table.state.players - 1}.")
        return seat

    async def _hint(self, body: Body) -> Body:
        return {"move": await self.table.hint(self._seat_in(body))}

    async def _new(self, body: Body) -> None:
        seed = field(body, "seed", str)
        await self.table.deal(field(body, "players", int), whole_number(seed, "seed") if seed else None)

    async def _seat(self, body: Body) -> Body:
        self.table.seat(self._seat_in(body), field(body, "occupant", str))
        return {"seats": self.table.seating.occupants, "links": self.table.seating.links}

    async def _recording(self, body: Body) -> Body:
        state = self.table.state.copy()
        return {"name": f"{self.table.rulebook.path.stem}-{state.seed}.json", "text": await in_thread(state.to_json)}

    async def _example(self, body: Body) -> Body:
        state, rulebook = self.table.state.copy(), self.table.rulebook
        if state.game is not rulebook.game:
            raise Refusal("This recording has rules of its own. Save your file to replay it under yours first.", 409)
        name = f"{rulebook.path.stem}-example.yaml"
        command = shlex.join(["rules-run", "test", str(rulebook.path), name])
        return {"name": name, "command": command, "text": await in_thread(lambda: example_file(state))}
