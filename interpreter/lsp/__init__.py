"""The language server: diagnostics, completion, hover and go-to-definition for rules files."""

from __future__ import annotations

import sys
import threading
from typing import BinaryIO


def serve(requests: BinaryIO | None = None, replies: BinaryIO | None = None) -> int:
    """Speaks the Language Server Protocol, by default on standard input and output, until the editor hangs up.

    Gives the exit status that the protocol asks for: 1 after `exit` without `shutdown`.
    """
    from pygls.io_ import run

    from interpreter.lsp.server import create_server

    server = create_server()
    server.protocol.set_writer(_Replies(replies or sys.stdout.buffer))
    # pygls's `start_io` drops the exit status, and reads in a thread that no signal can stop.
    try:
        run(threading.Event(), requests or sys.stdin.buffer, server.protocol, error_handler=server.report_server_error)
    except SystemExit as leaving:
        return 1 if leaving.code else 0
    return 0


class _Replies:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def write(self, data: bytes) -> None:
        try:
            self._stream.write(data)
            self._stream.flush()
        except BrokenPipeError:
            raise SystemExit from None  # The editor has gone. pygls would log any other exception, and read on.

    def close(self) -> None:
        """The stream is its owner's to close."""
