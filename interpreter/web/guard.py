"""Turns away requests that another site makes through a player's browser, and marks every answer as private."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _name_in(host: str) -> str:
    """Without its port."""
    return match[1] or match[2] if (match := _HOST.fullmatch(host)) else ""


class Guard:
    """Answers to loopback and to `names`; with `shared`, to any IP address too, since DNS rebinding needs a name."""

    def __init__(self, app: ASGIApp, names: Collection[str], shared: bool) -> None:
        self.app, self.sites, self.shared = app, {name.lower() for name in names}, shared
        self.names = {_name_in(site) or site for site in self.sites}

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _name_in(host)
        if not (is_loopback(name) or name in self.names or (self.shared and _is_address(name))):
            return "The table does not answer to this host name. Its host can allow it with --allow-host."
        # A tunnel may pass the browser's Origin on under a Host of its own.
        allowed = {f"{scheme}://{site}" for scheme in ("http", "https") for site in (host, *self.sites)}
        if origin is not None and origin.lower() not in allowed:
            return "The table takes no requests from other sites."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.app
        if objection := self._objection(Headers(scope=scope)):
            app = JSONResponse({"error": objection}, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_marked)
