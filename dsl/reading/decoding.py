"""Bytes to text, however an editor or a spreadsheet saved them."""

from __future__ import annotations

import re
import unicodedata
from itertools import islice

from dsl.codes import Code
from dsl.diagnostics import Report, Source, Span
from dsl.reading.problems import Unreadable, shown

WESTERN = "cp1252"
SAVE_AS_UTF8 = "save it as plain text in UTF-8"
# Among more than these, a short Western file is often taken for something else.
_GUESSED = ("ascii", "utf-8", "utf-8-sig", WESTERN, *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f\ud800-\udfff]")
# Normalising takes quadratic time in a run of accents, so it is done a stretch at a time.
_STRETCH = re.compile(r".?[^\x00-\x7f]{1,200}")
_LINE_END = re.compile("\r+\n|\r")
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-\x40\x5b-\x60\x7b-\x7f]{0,20}")


def detect(data: bytes) -> str:
    """The name of the codec for a file that names none."""
    import chardet  # slow to load, and the shipped games need no guess

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_GUESSED, compat_names=False, prefer_superset=False
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes | str, encoding: str | None = None, help: str = SAVE_AS_UTF8) -> str:
    """The text with `\\n` line ends, accents in one spelling, and no invisible marks."""
    try:
        text = data if isinstance(data, str) else data.decode(encoding := encoding or detect(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding or "ascii", "replace").count("\n") + 1
        name = "Windows-1252" if encoding == WESTERN else str(encoding).upper()
        raise Unreadable(f"line {line} is not text in the encoding {name}", help) from None
    if "\r" in text:
        text = _LINE_END.sub("\n", text) if "\r\r\r" not in text else text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
        if not unicodedata.is_normalized("NFC", text):
            text = _STRETCH.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return text.removesuffix("\x1a")


def doubt_encoding(source: Source, report: Report, why: str, help: str) -> None:
    """Shows, of the first words beyond ASCII, the one that a wrong encoding would spoil most."""
    words = islice(_FOREIGN_WORD.finditer(source.text), 20)
    if word := max(words, key=lambda found: sum(not char.isascii() for char in found[0]), default=None):
        report.doubt(Code.GUESSED_ENCODING, Span(source, *word.span()), f"{why}, which gives {shown(word[0])}", help)


def doubt_western(source: Source, report: Report, help: str = SAVE_AS_UTF8) -> None:
    doubt_encoding(source, report, "this file is not Unicode, so it is read as Windows-1252", help)
