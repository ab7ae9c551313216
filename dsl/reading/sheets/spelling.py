"""Printed names as names of the language, and the ways in which one name may be spelled."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from dsl.format import NAME

FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
# The last two choose between a sign's plain and coloured forms.
_ALIKE = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u2018\u2019\u201c\u201d_", "------''\"\" ", "\ufe0e\ufe0f")
_HYPHEN = re.compile(r"(?<=[^\W\d])(?:-| - )(?=[^\W\d])")
_SIGNS = {
    **{"+": "plus", "-": "minus", "*": "star", "/": "slash", "\u00d7": "times", "&": "and", "@": "at", "#": "hash"},
    **{"?": "question", "!": "exclamation", ".": "dot", "%": "percent", "$": "dollar", "=": "equals", '"': "quote"},
    **{"(": "open", ")": "close", "<": "less", ">": "more", "♠": "spades", "♥": "hearts", "♦": "diamonds"},
    **{"♣": "clubs", "★": "black_star"},
}


def as_name(text: str) -> str:
    """`Silver Coin` as `silver_coin`. Signs are dropped."""
    text = text.translate(FULL_WIDTH)
    if text.isidentifier():
        return text.lower()
    text = re.sub("['\u2019]", "", text.lower())
    return "_".join("".join(c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in text).split())


def spelled_out(text: str) -> str:
    """`Tide +1` as `tide_plus_1`. Only capitals, and what stands between two words, make no difference."""
    text = _HYPHEN.sub(" ", text.translate(FULL_WIDTH).translate(_ALIKE).lower())
    return "_".join("".join(c if c.isspace() or NAME.fullmatch("a" + c) else f" {_word(c)} " for c in text).split())


def _word(sign: str) -> str:
    return _SIGNS.get(sign) or as_name(unicodedata.name(sign, f"u{ord(sign):x}"))


def loose(text: str) -> str:
    """A name as it is compared: `Dark Blue`, `dark-blue` and `DarkBlue` are all `dark_blue`."""
    return as_name(text).replace("_", "").casefold()


class Spellings:
    """Declared names, found however a cell spells them."""

    def __init__(self, names: Iterable[str] = (), *, signs: bool = True) -> None:
        self._signs = signs
        self._exact: set[str] = set()
        self._by_loose: dict[str, str] = {}
        self._by_printed: dict[str, str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str, printed: str | None = None) -> None:
        self._exact.add(name)
        self._by_loose.setdefault(loose(name), name)
        self._by_printed.setdefault(spelled_out(printed or name), name)

    def is_printed(self, text: str) -> bool:
        """Whether a name has this spelling, signs and all."""
        return spelled_out(text) in self._by_printed

    def find(self, text: str) -> str | None:
        if text in self._exact:
            return text
        return (self._signs and self._by_printed.get(spelled_out(text))) or self._by_loose.get(loose(text))
