"""Finding a sheet's row of headings, and what each column holds."""

from __future__ import annotations

import re
from dataclasses import dataclass

from dsl.reading.nodes import Node, Scalar, Sequence
from dsl.reading.sheets.cells import Column, Holds, Spellings, loose
from dsl.reading.sheets.grid import Table

TITLE_ROWS = 50
KIND = Column("kind", Holds.TEXT)
_NAME = Column("name", Holds.TEXT)
_COPIES = Column("copies", Holds.SETTING)
_FIXED = {
    "kind": KIND,
    "name": _NAME,
    "copies": _COPIES,
    "minplayers": Column("min_players", Holds.NUMBER),
    "startsin": Column("starts_in", Holds.NAME),
    "back": Column("back", Holds.TEXT),
    "text": Column("text", Holds.TEXT),
    "image": Column("image", Holds.TEXT),
}
# These give way to an attribute of the same name, and to a column with the fixed name.
_ALSO_CALLED = {
    **dict.fromkeys(("card", "cardname", "title"), _NAME),
    **dict.fromkeys(("qty", "quantity", "count"), _COPIES),
    "minimumplayers": _FIXED["minplayers"],
}
# Too vague to read as the count, too like it to ignore when there is none.
COUNT_LIKE = frozenset({"amount", "number", "num", "copy", "n", "cards", "howmany", "numberofcopies", "frequency"})
_TYPES = {"number": Holds.NUMBER, "flag": Holds.FLAG, "formula": Holds.FORMULA, "steps": Holds.STEPS}


@dataclass(frozen=True)
class Headings:
    row: int
    # By position; None for a column that is not the game's.
    columns: list[Column | None]

    @property
    def known(self) -> int:
        return len({column.key for column in self.columns if column})


class Vocabulary:
    """The columns that a sheet of this game may have."""

    def __init__(self, attributes: dict[str, Node], zones: list[str], kinds: Spellings) -> None:
        self._attributes = attributes
        self._kinds = kinds
        self._exact = {name: self._column(name) for name in attributes if name != KIND.key}
        self.columns = _FIXED | {"startsin": Column("starts_in", Holds.NAME, spellings=Spellings(zones))}
        self.columns |= {loose(name): column for name, column in self._exact.items()}
        self._also = dict(_ALSO_CALLED)
        if "colour" in self.columns or "color" in self.columns:
            self._also |= dict.fromkeys(("colour", "color"), self.columns.get("colour") or self.columns["color"])

    def find(self, table: Table) -> Headings | None:
        """The first of the top rows that has a column of kinds and, where one does, the most known columns."""
        rows = list(table.rows.items())[:TITLE_ROWS]
        candidates = [Headings(number, self._match(texts)) for number, texts in rows]
        named = [each for each in candidates if KIND in each.columns or _NAME in each.columns]
        return max(named, key=lambda each: each.known, default=None)

    def _match(self, texts: list[str]) -> list[Column | None]:
        words = [loose(re.sub(r"\(.*\)$", "", text[:100])) for text in texts]
        columns = [self._exact.get(text) or self.columns.get(word) for text, word in zip(texts, words, strict=True)]
        taken = {column.key for column in columns if column}
        for index, word in enumerate(words):
            other = self._also.get(word)
            if columns[index] is None and other and other.key not in taken:
                columns[index] = other
        return columns

    def _column(self, name: str) -> Column:
        declared, many = self._attributes[name], False
        for _ in range(3):
            if not isinstance(declared, Scalar):
                break
            word = declared.text.removeprefix("list of ").strip()
            many = many or word != declared.text or word in ("numbers", "flags", "kinds")
            if word not in _TYPES and isinstance(self._attributes.get(word), Sequence):
                declared = self._attributes[word]
            elif isinstance(self._attributes.get(word.removesuffix("s")), Sequence) and word not in _TYPES:
                declared, many = self._attributes[word.removesuffix("s")], True
            elif re.match(r"-?[0-9]", word):
                return Column(name, Holds.NUMBER)
            elif word in ("kind", "kinds"):
                return Column(name, Holds.NAME, many, self._kinds)
            else:
                return Column(name, _TYPES.get(word) or _TYPES.get(word[:-1], Holds.NAME), many)
        items = declared.items if isinstance(declared, Sequence) else []
        return Column(name, Holds.NAME, many, Spellings(item.text for item in items if isinstance(item, Scalar)))
