"""Reads what a page sends, trusting none of it."""

from __future__ import annotations

import json
import re
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request

from interpreter.web.refusal import Refusal

MOST_BYTES = 16_000
MOST_RECORDING_BYTES = 32_000_000  # a recording of 16 MB, quoted

Body = dict[str, Any]
Field = TypeVar("Field", int, str)


async def body_of(request: Request, most: int = MOST_BYTES) -> Body:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal("Send the request as application/json.", 415)
    too_large = Refusal(f"This request may have at most {most:,} bytes.", 413)
    if whole_number(request.headers.get("content-length", "0"), "Content-Length") > most:
        raise too_large
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > most:
                raise too_large
        body = json.loads(data)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refusal("The request is not valid JSON.") from None
    if not isinstance(body, dict):
        raise Refusal("The request must be a JSON object.")
    return body


def field(body: Body, name: str, kind: type[Field]) -> Field:
    value = body.get(name)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise Refusal(f"`{name}` must be {'text' if kind is str else 'a whole number'}.")
    return value


def texts(body: Body, name: str) -> list[str]:
    value = body.get(name)
    if not (isinstance(value, list) and value and all(isinstance(item, str) for item in value)):
        raise Refusal(f"`{name}` must be a list of texts.")
    return value


def seat_in(body: Body, players: int) -> int:
    seat = field(body, "seat", int)
    if not 0 <= seat < players:
        raise Refusal(f"`seat` must be from 0 to {players - 1}.")
    return seat


def whole_number(text: str, name: str) -> int:
    if not re.fullmatch("-?[0-9]{1,20}", text):
        raise Refusal(f"`{name}` must be a whole number of at most 20 digits.")
    return int(text)
