"""What to say of the columns that a game does not read."""

from __future__ import annotations

import re

from dsl.builtins import RESERVED
from dsl.codes import Code
from dsl.diagnostics import Report, nearest
from dsl.format import CARD, NAME
from dsl.reading.problems import shown
from dsl.reading.sheet_list import IGNORE
from dsl.reading.sheets.cells import is_flag, whole_number
from dsl.reading.sheets.names import Names
from dsl.reading.sheets.page import Page
from dsl.reading.sheets.spelling import as_name, loose

# Too vague to read as the count, too like it to pass over when there is none.
_COUNT_WORD = re.compile(
    r"(?:^|_)(?:copies|copy|count|qty|qnt|quantity|amount|num|number|n|x|cards|freq|frequency|many|deck"
    r"|anzahl|menge|stück|aantal|antal|quantité|nombre|cantidad|quantidade|quantità|ilość|liczba|počet)(?:$|_)"
)
_OTHER_NUMBER = re.compile(
    r"(?:^|_)(?:id|cost|price|value|points?|vp|score|power|attack|atk|defen[cs]e|def|health|hp|damage|strength"
    r"|level|tier|age|rank|mana|gold|coins?|speed|range|players)(?:$|_)"
)
_LETTER = re.compile(r"[^\W\d]")
_MOST_VALUES = 12


def mention_unused(page: Page, rows: list[int], names: Names, report: Report) -> None:
    """One doubt for each column that would change the deck, and one warning for the rest."""
    cells = {index: page.cells(index, rows) for index in page.unused()[:200]}
    for key, what, index in (*_suspects(page, cells, rows), *_misspelt(page, cells, names)):
        if cells.pop(index, None) is not None:
            title, advice = page.titles[index], page.request.column_advice
            message = f"the column {shown(title)} is not used by the game, but may {what}"
            help = f"if it does, {advice(title, key)}; if not, {advice(title, IGNORE)}"
            report.doubt(Code.SUSPECT_COLUMN, page.place(page.headings.row, index), message, help)
    if not page.labels and not page.request.ignores_others:
        _doubt_merged(page, rows, list(cells), names, report)
    if not cells or page.request.ignores_others:
        return
    titles = [page.titles[index] for index in cells]
    listed = ", ".join(map(shown, titles[:20])) + ", ..." * (len(titles) > 20)
    message = f"the column {listed} is" if len(titles) == 1 else f"the columns {listed} are"
    ways = (_way_to_use(page, page.titles[index], texts, names) for index, texts in list(cells.items())[:20])
    ignoring = page.request.advice("other_columns", IGNORE)
    leave = f"to leave {'it' if len(titles) == 1 else 'them'} out, {ignoring}"
    help = "; ".join(filter(None, (next(filter(None, ways), None), leave)))
    report.warn(Code.UNUSED_COLUMN, page.place(page.headings.row, min(cells)), f"{message} not used by the game", help)


def _doubt_merged(page: Page, rows: list[int], unused: list[int], names: Names, report: Report) -> None:
    """Without names, rows that agree in every column that is read become copies of one card."""
    read = [index for key, (index, _) in page.columns.items() if key != "copies"]
    telling = [index for index in unused if "id" not in as_name(page.titles[index][:100]).split("_")]
    firsts: dict[tuple[str, ...], int] = {}
    for row in rows:
        first = firsts.setdefault(tuple(page.text(row, index) for index in read), row)
        index = next((index for index in telling if page.text(row, index) != page.text(first, index)), None)
        if index is not None:
            message = f"rows {first} and {row} are read as the same card, since {shown(page.titles[index])} is not used"
            use = _way_to_use(page, page.titles[index], page.cells(index, rows), names)
            help = "; ".join(filter(None, (use, f"if they are, {page.request.advice('other_columns', IGNORE)}")))
            report.doubt(Code.ROWS_MERGED, page.place(row, index), message, help)
            return


def _suspects(page: Page, cells: dict[int, list[str]], rows: list[int]) -> list[tuple[str, str, int]]:
    """For each key that the sheet lacks, the likeliest column, and what it may do."""
    words = {index: as_name(page.titles[index][:100]) for index in cells}
    counts = [index for index in cells if _could_be_counts(cells[index])]
    players = [
        index
        for index, texts in cells.items()
        if texts and all(re.fullmatch(r"[0-9]{1,2} ?\+" + "?" * ("player" in words[index]), text) for text in texts)
    ]
    found = {
        ("copies", "say how many there are of each card"): [
            *(n for n in cells if n not in players and _is_count_heading(page.titles[n], words[n], cells[n])),
            *(n for n in counts if len(cells[n]) == len(rows) and not _OTHER_NUMBER.search(words[n])),
        ],
        ("min_players", "say with how many players each card is used"): players,
        ("name", "hold the cards' names"): [
            index
            for index, texts in cells.items()
            if not page.labels and len(texts) == len(rows) <= 2 * len(set(texts)) and all(map(_LETTER.search, texts))
        ],
    }
    return [(key, what, indexes[0]) for (key, what), indexes in found.items() if indexes and key not in page.columns]


def _misspelt(page: Page, cells: dict[int, list[str]], names: Names) -> list[tuple[str, str, int]]:
    absent = _absent(page)
    attributes = [key for key in absent if key in names.attributes]
    words = {index: as_name(page.titles[index][:100]) for index, texts in list(cells.items())[:50] if texts}
    near = {index: nearest(word, attributes) or nearest(word, absent, 0.8) for index, word in words.items()}
    return [(key, f"mean `{key}`", index) for index, key in near.items() if key]


def _absent(page: Page) -> list[str]:
    return [column.key for column in page.vocabulary.columns.values() if column.key not in page.columns]


def _is_count_heading(title: str, word: str, texts: list[str]) -> bool:
    headed = title == "#" or _COUNT_WORD.search(word) or nearest(word, ("copies", "quantity"), 0.8)
    numbers = [text for text in texts if re.search(r"\d", text)]
    return bool(headed and numbers) and set(numbers) != {"1"} and not _is_serial(texts)


def _could_be_counts(texts: list[str]) -> bool:
    numbers = [int(number) for text in texts if (number := whole_number(text[:20]))]
    small = len(numbers) == len(texts) and all(0 < number < 100 for number in numbers)
    return small and max(numbers, default=0) > 1 and not _is_serial(texts)


def _is_serial(texts: list[str]) -> bool:
    return len(texts) > 3 and any(texts == [str(n) for n in range(first, first + len(texts))] for first in (0, 1))


def _way_to_use(page: Page, title: str, texts: list[str], names: Names) -> str | None:
    absent, name = _absent(page), as_name(title[:100])
    if not texts or _is_serial(texts) or any(loose(name) == loose(key) for key in page.columns):
        return None
    declarable = NAME.fullmatch(name) and name not in {*RESERVED, *CARD.keys, "kind"} and "(" not in title
    if declarable and (type := _type_of(texts, names)):
        return f"to use {shown(title)}, declare `{name}: {type}` under `attributes`"
    if "image" in absent and all(re.search(r"(?i)\.(?:png|jpe?g|svg|webp|gif)$", text) for text in texts):
        return f"to show {shown(title)} on the cards, head it `image`"
    if "text" in absent and any(len(text.split()) > 2 for text in texts):
        return f"to print {shown(title)} on the cards, head it `text`"
    return None


def _type_of(texts: list[str], names: Names) -> str | None:
    """The attribute that would take all of these cells."""
    texts = [text for text in dict.fromkeys(texts) if text not in ("-", "\u2013", "\u2014")]
    if all((number := whole_number(text)) and len(number) < 10 for text in texts):
        return "number"
    if all(map(is_flag, texts)):
        return "flag"
    if len(texts) > _MOST_VALUES or not all(re.fullmatch(r"[^\W\d]\w{0,20}(?:[ -]\w{1,20})?", text) for text in texts):
        return None
    values = dict.fromkeys(map(as_name, texts))
    free = not any(value in RESERVED or value in names.stores or names.mentions(value) for value in values)
    return f"[{', '.join(values)}]" if free else None
