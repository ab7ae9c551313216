"""Finding a sheet's row of headings, and what each column holds."""

from __future__ import annotations

import re
from dataclasses import dataclass

from dsl.codes import Code
from dsl.diagnostics import Report, suggest
from dsl.reading.nodes import Scalar, Sequence
from dsl.reading.problems import shown
from dsl.reading.sheet_list import IGNORE, SheetRequest, as_yaml
from dsl.reading.sheets.cells import Column, Holds
from dsl.reading.sheets.grid import Worksheet
from dsl.reading.sheets.names import Names
from dsl.reading.sheets.spelling import Spellings, loose, spelled_out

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
# These give way to every other heading, and count only if all the cells below them fit the pattern.
_LIKELY = {
    **dict.fromkeys(
        ("amount", "howmany", "numberofcopies", "numberofcards", "numcopies", "cardcount"),
        (_COPIES, r"[x\u00d7]? ?[0-9]{1,4}(?:[.,]0{1,2})? ?[x\u00d7]?"),
    ),
    **dict.fromkeys(("description", "rulestext", "cardtext", "rules"), (_FIXED["text"], r"(?s).*")),
    **dict.fromkeys(("players", "playercount"), (_FIXED["minplayers"], r"[0-9]{1,2} ?\+")),
}
# Under these headings many sheets have words for players, so a column is rules only if it is empty or has their keys.
_ABILITIES, _ABILITY = ("abilities", "ability"), Column("abilities", Holds.STEPS)
_ABILITY_KEYS = [re.compile(rf"\b(?:{keys}):") for keys in ("after|whenever|action|instead|modify", "in|do")]
_TYPES = {"number": Holds.NUMBER, "flag": Holds.FLAG, "formula": Holds.FORMULA, "steps": Holds.STEPS}


@dataclass(frozen=True)
class Headings:
    row: int
    # By position; None for a column that is not the game's.
    columns: list[Column | None]

    @property
    def known(self) -> int:
        return len({column.key for column in self.columns if column})

    @property
    def named(self) -> bool:
        return KIND in self.columns or _NAME in self.columns


class Vocabulary:
    """The columns that one sheet of this game may have. Unless it is `lenient`, one of them must name the cards."""

    def __init__(self, names: Names, kinds: Spellings, request: SheetRequest, report: Report, *, lenient: bool) -> None:
        self._attributes = names.attributes
        self._kinds = kinds
        self._lenient = lenient
        self._exact = {name: self._column(name) for name in self._attributes if name != KIND.key}
        zones = Spellings(names.zones, signs=lenient)
        self.columns = _FIXED | {"startsin": Column("starts_in", Holds.NAME, spellings=zones)}
        self.columns |= {loose(name): column for name, column in self._exact.items()}
        self._also = dict(_ALSO_CALLED)
        if "colour" in self.columns or "color" in self.columns:
            self._also |= dict.fromkeys(("colour", "color"), self.columns.get("colour") or self.columns["color"])
        # The game's own headings, spelled out; None for those that it ignores.
        self._mapped = {spelled_out(key.text): self._target(key, value, report) for key, value in request.columns}

    def _target(self, heading: Scalar, holds: Scalar, report: Report) -> Column | None:
        column = self._plain(holds.text) or self._also.get(loose(holds.text))
        column = column or (_ABILITY if holds.text == _ABILITY.key else None)
        if column is None and holds.text != IGNORE:
            help = suggest(holds.text, [*(each.key for each in self.columns.values()), IGNORE])
            if self._plain(heading.text):
                help = f"the sheet's heading comes first: write `{as_yaml(holds.text)}: {heading.text}`"
            report.error(Code.UNKNOWN_ATTRIBUTE, holds.span, f"cards have no {shown(holds.text)}", help)
        return column

    def _plain(self, heading: str) -> Column | None:
        return self._exact.get(heading) or self.columns.get(_word(heading))

    def is_mapped(self, heading: str) -> bool:
        return bool(self._mapped) and spelled_out(heading[:200]) in self._mapped

    def knows(self, heading: str) -> bool:
        return bool(self._plain(heading)) or _word(heading) in self._also or self.is_mapped(heading)

    def find(self, table: Worksheet) -> Headings | None:
        """The first of the top rows with the most known headings. One that names the cards wins a tie."""
        rows = list(table.rows.items())[:TITLE_ROWS]
        candidates = [Headings(number, self._match(texts)) for number, texts in rows]
        named = max((each for each in candidates if each.named), key=lambda each: each.known, default=None)
        if not self._lenient:
            return named
        # Below a row that names the cards, what looks like a heading is a card's value.
        above = [each for each in candidates if self._tells_apart(each) and not (named and named.row <= each.row)]
        return max([named, *above] if named else above, key=lambda each: each.known, default=None)

    def _tells_apart(self, headings: Headings) -> bool:
        keys = {column.key for column in headings.columns if column}
        return bool(keys & {*self._exact, "text", "image"})

    def _match(self, texts: list[str]) -> list[Column | None]:
        mapped = {n: self._mapped[spelled_out(text[:200])] for n, text in enumerate(texts) if self.is_mapped(text)}
        claimed = {column.key for column in mapped.values() if column}
        columns = [self._plain(text) for text in texts]
        columns = [mapped.get(n, None if each and each.key in claimed else each) for n, each in enumerate(columns)]
        taken = {column.key for column in columns if column}
        for index, text in enumerate(texts):
            other = self._also.get(_word(text))
            if columns[index] is None and index not in mapped and other and other.key not in taken:
                columns[index] = other
        return columns

    def likely(self, heading: str, cells: list[str]) -> Column | None:
        """What a column that is not otherwise known holds, to judge by its heading and its filled cells."""
        if _word(heading) in _ABILITIES and "abilities" not in self._attributes and not self.is_mapped(heading):
            is_rules = not cells or any(all(key.search(cell) for key in _ABILITY_KEYS) for cell in cells)
            return _ABILITY if is_rules else None
        column, pattern = _LIKELY.get(_word(heading), (None, ""))
        if not self._lenient or column is None or column.key in self._attributes or self.is_mapped(heading):
            return None
        return column if cells and all(re.fullmatch(pattern, cell) for cell in cells) else None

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
        values = (item.text for item in items if isinstance(item, Scalar))
        return Column(name, Holds.NAME, many, Spellings(values, signs=self._lenient))


def _word(heading: str) -> str:
    return loose(re.sub(r"\(.*\)$", "", heading[:100]))
