"""Bytes to text, however an editor or a spreadsheet saved them."""

from __future__ import annotations

import codecs
import re
import unicodedata

from dsl.reading.problems import Unreadable

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zipped document, such as .xlsx, .docx or .ods",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
}
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f\ud800-\udfff]")
# Normalising takes quadratic time in a run of accents, so it is done a stretch at a time.
_STRETCH = re.compile(r".?[^\x00-\x7f]{1,200}")
_LINE_END = re.compile("\r+\n|\r")
# Western words do not hold four accented letters in a row, nor a symbol or capital between two small letters.
_NOT_WESTERN = re.compile("[\u00c0-\u00ff]{4}|[a-z][\u0160\u0152\u017d\u0178\u02c6\u2020\u2021\u2030\u0192\u201a][a-z]")
_SAVE_AS_UTF8 = "save it as plain text in UTF-8"


def decode(data: bytes | str) -> str:
    """The text with `\\n` line ends, accents in one spelling, and no invisible marks."""
    text = data if isinstance(data, str) else _guess(data)
    if "\r" in text:
        text = _LINE_END.sub("\n", text) if "\r\r\r" not in text else text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
        if not unicodedata.is_normalized("NFC", text):
            text = _STRETCH.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return text.removesuffix("\x1a")


def _guess(data: bytes) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Unreadable(f"it is not plain text but {what}", _SAVE_AS_UTF8)
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise Unreadable(f"it looks like {wide.upper()} but is damaged or cut short", _SAVE_AS_UTF8) from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _western(data)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) > len(data[:200]) // 4 and min(even, odd) * 4 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _western(data: bytes) -> str:
    """Windows-1252, unless the result shows that the file is in some other old encoding."""
    valid_part = data.decode("utf-8", "ignore")
    text = data.decode("cp1252", "replace")
    if not valid_part.isascii() or "\ufffd" in text or _NOT_WESTERN.search(text):
        first = data.decode("utf-8", "replace").index("\ufffd")
        line = data.decode("utf-8", "replace").count("\n", 0, first) + 1
        raise Unreadable(f"its encoding is neither UTF-8, UTF-16 nor Windows-1252 (see line {line})", _SAVE_AS_UTF8)
    return text
