"""One reply line for each request line, whatever the request holds."""

from __future__ import annotations

import json
import math
from typing import IO, Any, NoReturn

from dsl.diagnostics import RulesError
from interpreter.errors import IllegalMove, PlayError, SampleError, SaveError, SetupError
from interpreter.pipe.requests import BadRequest, UnknownState
from interpreter.pipe.session import Session
from interpreter.savefile.format import number

MOST_BYTES = 64_000_000

# A subclass comes before its base.
_ERRORS: dict[type[Exception], str] = {
    BadRequest: "bad_request",
    UnknownState: "unknown_state",
    IllegalMove: "illegal_move",
    SetupError: "bad_setup",
    SaveError: "bad_save",
    SampleError: "no_sample",
    PlayError: "rule_failed",
    RulesError: "bad_rules",
}


def serve(requests: IO[bytes], replies: IO[bytes], session: Session) -> None:
    """Answers until the requests end. Blank lines are skipped."""
    while line := requests.readline(MOST_BYTES + 1):
        if len(line) > MOST_BYTES:
            while line and not line.endswith(b"\n"):
                line = requests.readline(1 << 20)
            reply = _failure(None, BadRequest(f"a request has at most {MOST_BYTES:,} bytes"))
        elif line.strip():
            reply = answer(session, line)
        else:
            continue
        replies.write(json.dumps(reply, separators=(",", ":")).encode("ascii") + b"\n")
        replies.flush()


def answer(session: Session, line: bytes) -> dict[str, Any]:
    id = None
    try:
        request = _parsed(line)
        written = request.pop("id", None)
        if isinstance(written, list | dict) or (isinstance(written, float) and not math.isfinite(written)):
            raise BadRequest("`id` should be text or a number")
        id = written
        return {"id": id, "ok": True, "result": session.handle(request)}
    except Exception as error:  # one game's failure must not end the others
        return _failure(id, error)


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line.decode("utf-8-sig"), parse_constant=_refuse, parse_float=number)
    except UnicodeDecodeError:
        raise BadRequest("the line is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise BadRequest(f"the line is not valid JSON at character {error.pos + 1}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise BadRequest("a value is too long or too deeply nested") from None
    if not isinstance(request, dict):
        raise BadRequest('a request is a JSON object, such as {"op": "start", "game": "kuhn"}')
    return request


def _refuse(constant: str) -> NoReturn:
    raise BadRequest(f"JSON has no `{constant}`")


def _failure(id: object, error: Exception) -> dict[str, Any]:
    kind = next((name for base, name in _ERRORS.items() if isinstance(error, base)), "internal")
    described: dict[str, Any] = {"type": kind, "message": repr(error) if kind == "internal" else str(error)}
    if isinstance(error, RulesError):
        described["diagnostics"] = [
            {
                "code": found.code,
                "file": found.file,
                "line": found.line,
                "column": found.column,
                "message": found.message,
                "help": found.help,
            }
            for found in error.diagnostics
        ]
    return {"id": id, "ok": False, "error": described}
