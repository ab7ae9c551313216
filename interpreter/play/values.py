"""Values as they go into events: each card with the mask of those who saw which it was."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from dsl.model import types as t


class Glimpse(NamedTuple):
    face: int
    seen_by: int

    def face_for(self, observer: int) -> int | None:
        return self.face if self.seen_by >> observer & 1 else None


def glimpsed(type: t.Type, value: Any, glimpse: Callable[[int], Any]) -> Any:
    """The value with each card replaced by what `glimpse` makes of it."""
    if type.item:
        return tuple(glimpsed(type.item, item, glimpse) for item in value)
    return glimpse(value) if type == t.CARD and value != t.NO_VALUE else int(value)
