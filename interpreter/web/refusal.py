"""The error that the table's routes answer with."""

from __future__ import annotations


class Refusal(Exception):
    """A request that changed nothing. The message is safe to show to whoever made it."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status
