"""A game's files as JSON-ready data, so that a save can be read where the files are not."""

from __future__ import annotations

import base64
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from dsl import limits
from dsl.reading.decoding import SAVE_AS_UTF8, decode, detect
from dsl.reading.problems import Unreadable

VERSION = 1
_SHEET_VERSION = 2


@dataclass(eq=False)
class Document:
    """One file's contents, and the files that its references led to."""

    name: str
    data: bytes | str = field(repr=False)
    path: Path | None = None
    folder: Path | None = None
    refers: dict[str, Document] = field(default_factory=dict, repr=False)
    # Named, or guessed when its text is first wanted.
    encoding: str | None = None
    is_sheet: bool = False
    # A sheet that release 1 stored is read as it was then, right or wrong, or its recording would not play.
    release_1: bool = False

    @property
    def is_zipped(self) -> bool:
        return isinstance(self.data, bytes) and self.data.startswith(b"PK\x03\x04")

    def text(self, help: str = SAVE_AS_UTF8) -> str:
        """Raises Unreadable, with the help given."""
        if self.is_zipped:
            raise Unreadable("it is not plain text but a zipped document, such as .xlsx, .docx or .ods", help)
        if isinstance(self.data, bytes) and self.encoding is None:
            self.encoding = detect(self.data)
        return decode(self.data, self.encoding, help)


def pack(game: Document) -> dict[str, Any]:
    """The game comes first; a reference is the position of the file that it led to."""
    documents = [game]
    for document in documents:
        documents += [other for other in dict.fromkeys(document.refers.values()) if other not in documents]
    return {"version": VERSION, "files": [_pack_one(document, documents) for document in documents]}


def _pack_one(document: Document, documents: list[Document]) -> dict[str, Any]:
    packed: dict[str, Any] = {"name": PurePath(document.name).name or document.name}
    try:
        packed["text"] = document.text()
    except Unreadable:
        assert isinstance(document.data, bytes)
        packed["base64"] = base64.b64encode(document.data).decode("ascii")
    packed["refers"] = {reference: documents.index(other) for reference, other in document.refers.items()}
    if document.is_sheet and not document.release_1:
        packed["sheet"] = _SHEET_VERSION
    return packed


def unpack(bundle: object) -> Document:
    """The game of a bundle that may be anyone's."""
    if not isinstance(bundle, dict) or type(bundle.get("version")) is not int:
        raise _damaged("they have no version")
    if bundle["version"] != VERSION:
        raise Unreadable("they were stored by another version of rules-run", "upgrade rules-run")
    files = bundle.get("files")
    if not isinstance(files, list) or not 0 < len(files) <= 2 * limits.EXTENDS_FILES:
        raise _damaged("the list of files is missing, empty or too long")
    documents = [_unpack_one(packed) for packed in files]
    for document, packed in zip(documents, files, strict=True):
        if packed.get("sheet", _SHEET_VERSION) != _SHEET_VERSION:
            raise Unreadable("a sheet was stored by another version of rules-run", "upgrade rules-run")
        document.is_sheet = "sheet" in packed
        document.release_1 = not document.is_sheet
        refers = packed.get("refers", {})
        if not isinstance(refers, dict) or not all(type(n) is int and 0 <= n < len(files) for n in refers.values()):
            raise _damaged("a file refers to one that is not there")
        document.refers = {reference: documents[index] for reference, index in refers.items()}
    return documents[0]


def _unpack_one(packed: object) -> Document:
    match packed:
        case {"name": str(name), "text": str(text)}:
            return Document(decode(name[:255]), text)
        case {"name": str(name), "base64": str(encoded)}:
            try:
                return Document(decode(name[:255]), base64.b64decode(encoded, validate=True))
            except ValueError:
                raise _damaged("a file is not valid base64") from None
        case _:
            raise _damaged("a file lacks its name or its contents")


def _damaged(why: str) -> Unreadable:
    return Unreadable(f"they are damaged: {why}")
