"""A zipped workbook's tabs. What the XML parsers would have to read is measured first.

python-calamine reads all of these formats, but it gives a cell with an error or an unworked formula as an empty one,
and two cells far apart make it abort the process.
"""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from dsl import limits
from dsl.reading.problems import Unreadable
from dsl.reading.sheets.grid import Tab, Worksheet

_SAVE_AGAIN = "save it again as .xlsx, .ods or .csv"
_ODS_CONTENT = "content.xml"


def read_tabs(data: bytes) -> list[Tab]:
    # The readers are imported only here, since openpyxl is slow to load.
    with _guarded():
        archive = zipfile.ZipFile(io.BytesIO(data))
        if _ODS_CONTENT in archive.namelist():
            from dsl.reading.sheets.ods import ods_tabs

            tabs = ods_tabs(_unpack(archive, [archive.getinfo(_ODS_CONTENT)])[_ODS_CONTENT])
        else:
            parts = _unpack(archive, [part for part in archive.infolist() if not part.filename.startswith("xl/media/")])
            from dsl.reading.sheets.xlsx import xlsx_tabs

            tabs = xlsx_tabs(data, parts)
    return [replace(tab, read=partial(_read, tab.read)) for tab in tabs]


def _read(read: Callable[[], Worksheet]) -> Worksheet:
    with _guarded():
        return read()


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of every feature that it drops
            yield
    except Unreadable:
        raise
    except Exception:  # a damaged workbook fails in zipfile, the XML parser or openpyxl, in any way
        raise Unreadable("it is not an .xlsx or .ods workbook, or it is damaged", _SAVE_AGAIN) from None


def _unpack(archive: zipfile.ZipFile, parts: list[zipfile.ZipInfo]) -> dict[str, bytes]:
    if sum(part.file_size for part in parts) > limits.FILE_BYTES:
        raise Unreadable(f"unpacked, it is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB")
    contents = {part.filename: archive.read(part) for part in parts}
    if any(b"<!DOCTYPE" in content or b"<\0!\0D\0" in content for content in contents.values()):
        raise Unreadable("it declares XML entities, which no spreadsheet does", _SAVE_AGAIN)
    if sum(content.count(b"<") for content in contents.values()) > limits.WORKBOOK_TAGS:
        message = f"it holds too many cells, counting empty ones with a format: over {limits.WORKBOOK_TAGS:,} XML tags"
        raise Unreadable(message, "save the cards' sheet as .csv")
    return contents
