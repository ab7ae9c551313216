"""Any game as an OpenSpiel game. Needs the `openspiel` extra."""

from interpreter.errors import without_extra

try:
    from interpreter.openspiel.adapter import register
except ModuleNotFoundError as missing:
    if missing.name != "pyspiel":
        raise
    raise without_extra(missing, "openspiel") from None

__all__ = ["register"]
