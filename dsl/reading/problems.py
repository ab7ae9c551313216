"""How reading fails before there is a place to point at."""

from __future__ import annotations


class Unreadable(Exception):
    """A file cannot be used. Whoever asked for it knows where to say so."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.help = help


def shown(text: str, width: int = 60) -> str:
    """A user's text, short enough to quote in a message."""
    text = " ".join(text[: 4 * width].split())
    return f"`{text}`" if len(text) <= width else f"`{text[: width - 3]}...`"
