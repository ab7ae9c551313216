"""Colours: those that words name, and made-up ones."""

from __future__ import annotations

import colorsys
import re
from dataclasses import dataclass

Hsl = tuple[float, float, float]  # degrees, per cent, per cent

_NAMED: dict[str, Hsl] = {
    "red": (4, 66, 48),
    "orange": (26, 88, 54),
    "yellow": (46, 90, 56),
    "green": (140, 48, 36),
    "blue": (212, 68, 46),
    "purple": (276, 44, 50),
    "pink": (335, 76, 70),
    "brown": (24, 42, 36),
    "black": (220, 14, 17),
    "white": (40, 20, 93),
    "grey": (215, 7, 52),
    "gray": (215, 7, 52),
    "gold": (43, 72, 50),
    "silver": (215, 10, 72),
    "copper": (20, 58, 46),
    "bronze": (32, 52, 40),
    "teal": (178, 60, 33),
    "violet": (268, 56, 60),
    "cyan": (188, 70, 50),
    "magenta": (312, 62, 50),
    "indigo": (244, 46, 44),
    "lime": (84, 60, 50),
}
_SHADES = {"light": 24, "pale": 28, "dark": -17, "deep": -14}
_COLOUR = re.compile(f"(?:({'|'.join(_SHADES)})[_ ]?)?({'|'.join(_NAMED)})")

NEUTRAL: Hsl = (38, 16, 42)
BACK: Hsl = (354, 48, 33)
# For kinds that name no colour. Any two can be told apart across a table.
MADE_UP: tuple[Hsl, ...] = (
    (205, 58, 42),
    (352, 56, 44),
    (128, 38, 36),
    (272, 38, 48),
    (42, 74, 52),
    (176, 58, 30),
    (20, 70, 46),
    (228, 44, 32),
    (76, 46, 50),
    (318, 42, 34),
    (24, 34, 32),
    (338, 62, 70),
    (190, 50, 62),
    (212, 12, 42),
)


@dataclass(frozen=True)
class Paint:
    """Colours as `#rrggbb`."""

    colour: str
    on_colour: str  # for text on `colour`
    deep: str  # for text and lines on paper


def named(word: object) -> Hsl | None:
    """The colour for a word such as `red` or `light_blue`."""
    if not (isinstance(word, str) and (match := _COLOUR.fullmatch(word.lower()))):
        return None
    hue, saturation, lightness = _NAMED[match[2]]
    return hue, saturation, min(lightness + _SHADES.get(match[1], 0), 84)


def paint(colour: Hsl) -> Paint:
    hue, saturation, lightness = colour
    bright = lightness + (14 if 20 < hue < 190 and saturation > 30 else 0) > 60
    deep = (hue, saturation, min(lightness, 36 if bright else 44))
    return Paint(_hex(colour), "#1d1a14" if bright else "#ffffff", _hex(deep))


def _hex(colour: Hsl) -> str:
    hue, saturation, lightness = colour
    parts = colorsys.hls_to_rgb(hue / 360, lightness / 100, saturation / 100)
    return "#" + bytes(round(255 * part) for part in parts).hex()
