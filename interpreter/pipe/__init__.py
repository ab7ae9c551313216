"""The Python API as JSON Lines, for programs in other languages."""

from interpreter.pipe.lines import serve
from interpreter.pipe.session import Session

__all__ = ["Session", "serve"]
