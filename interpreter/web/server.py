"""Listens for browsers."""

from __future__ import annotations

import asyncio
import contextlib
import errno
import logging
import signal
import socket
import threading
from collections.abc import Iterator, Sequence

import uvicorn
from starlette.middleware.gzip import GZipMiddleware

from interpreter.web.app import Site
from interpreter.web.editing import watch_files
from interpreter.web.guard import Guard, is_loopback
from interpreter.web.table import Table

USUAL_PORT = 8765
_EVERYWHERE = ("0.0.0.0", "::")
_CLOSING_SECONDS = 0.3  # for requests that are still being answered


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, takes the usual one, or any if that is busy. Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is not None or error.errno != errno.EADDRINUSE:
            raise
        return listen(host, 0)
    # Connections inherit this. Without it each small answer waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _own_name() -> str:
    """How other devices are likeliest to reach this one."""
    name = socket.gethostname()
    with contextlib.suppress(OSError, UnicodeError):
        return next(found for found in [*socket.gethostbyname_ex(name)[2], _local(name)] if not is_loopback(found))
    return _local(name)


def _local(name: str) -> str:
    return name if "." in name else f"{name}.local"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server(uvicorn.Server):
    """`here` is the table's address on this computer, and `elsewhere` on others, if they can reach it."""

    def __init__(self, table: Table, host: str, port: int | None, names: Sequence[str] = ()) -> None:
        self.table, self.listener = table, listen(host, port)
        port, shared = self.listener.getsockname()[1], not is_loopback(host)
        outside = _own_name() if host in _EVERYWHERE else host
        self.here = _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
        self.elsewhere = _url(outside, port) if shared else None
        # A name of its own is usually a tunnel's, which speaks HTTPS; on a network, it may just name this computer.
        self.addresses = [*filter(None, [self.elsewhere]), *(f"https://{name}" for name in names)]
        self.addresses += [_url(name, port) for name in names if shared and ":" not in name]
        app = Guard(GZipMiddleware(Site(table, self.addresses).app(), compresslevel=4), [outside, *names], shared)
        self._watcher: asyncio.Task[None] | None = None
        super().__init__(
            uvicorn.Config(
                app,
                ws="websockets-sansio",
                ws_max_size=1_000,  # A page sends nothing.
                lifespan="off",
                log_level="error",
                access_log=False,  # The paths are secret.
                server_header=False,
                proxy_headers=False,
                limit_concurrency=500,
                timeout_graceful_shutdown=_CLOSING_SECONDS,  # type: ignore[arg-type]
            )
        )

    def run_table(self) -> None:
        """Returns when `should_exit` is set. Ctrl-C raises KeyboardInterrupt once the table has closed."""
        self.run([self.listener])

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn closes in good order on SIGINT and SIGTERM, and then raises them again. This adds SIGHUP."""
        with super().capture_signals(), contextlib.ExitStack() as stack:
            is_main = threading.current_thread() is threading.main_thread()
            if is_main and hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
                stack.callback(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, self.handle_exit))
            yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.table.open()
        self._watcher = asyncio.create_task(watch_files(self.table))
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.table.close()
        if self._watcher:
            self._watcher.cancel()
        await asyncio.sleep(0.02)  # Pages are told before their sockets are closed.
        # Uvicorn logs a traceback for each request that it has to cut short.
        log = logging.getLogger("uvicorn.error")
        was_disabled, log.disabled = log.disabled, True
        try:
            await super().shutdown(sockets)
            await asyncio.gather(*self.server_state.tasks, return_exceptions=True)
        finally:
            log.disabled = was_disabled
