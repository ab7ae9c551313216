"""The kind that each printed name stands for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import count

from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.format import NAME
from dsl.reading.problems import shown
from dsl.reading.sheets.names import Names
from dsl.reading.sheets.spelling import Spellings, as_name, spelled_out

UNNAMED = "card"
_SMALL_PRINT = re.compile("[\\s_'\u2019.,-]")


@dataclass(frozen=True)
class Title:
    """A card's name or kind as a sheet has it, and where it first stands."""

    text: str
    span: Span
    # Whether a `name` column stands beside the `kind` column that this is from.
    beside_names: bool


def name_kinds(titles: list[Title], names: Names, report: Report, *, signs: bool) -> dict[str, str]:
    """Each title's kind. Signs are spelled out only where that is needed, so that most kinds stay short."""
    kinds: dict[str, str] = {}
    taken: set[str] = set()
    renamed: list[tuple[str, list[Title]]] = []
    for short, group in _by_short_name(titles, names).items():
        apart = _told_apart(short, group, names) if signs else {short: group}
        _doubt_slips([alike[0] for alike in apart.values()], report)
        for full, alike in apart.items():
            wanted = _choose(short, full, names, alone=len(apart) == 1) if signs else short
            if wanted == short and short not in taken and names.is_free(short):
                taken.add(short)
                kinds |= {title.text: short for title in alike}
            else:
                renamed.append((wanted, alike))
    for wanted, alike in renamed:
        taken.add(kind := _unused(wanted, taken, names))
        kinds |= {title.text: kind for title in alike}
    return kinds


def _by_short_name(titles: list[Title], names: Names) -> dict[str, list[Title]]:
    """`Silver Coin` is `silver_coin`. Capitals stay where the rules use them, or a `name` column stands beside."""
    known = Spellings(names.kinds, signs=False)
    first_titles: dict[str, str] = {}
    groups: dict[str, list[Title]] = {}
    for title in titles:
        text, name = title.text, as_name(title.text)
        capitals = name not in names.words and (text in names.words or title.beside_names)
        if text.isidentifier() and text.lower() == name and capitals:
            name = text
        name = _not_a_number(name)
        found = known.find(name)
        if found is None or (text == name != found and first_titles.get(found) == found):
            known.add(name)
            first_titles[name], found = text, name
        groups.setdefault(found, []).append(title)
    return groups


def _not_a_number(name: str) -> str:
    return f"{UNNAMED}_{name}" if name[:1].isdigit() else name


def _told_apart(short: str, titles: list[Title], names: Names) -> dict[str, list[Title]]:
    """The titles by their full names. A kind that the game declares takes in its near spellings."""
    apart: dict[str, list[Title]] = {}
    for title in titles:
        full = spelled_out(title.text)
        if title.text == short and re.match(f"{UNNAMED}_[0-9]", short):
            full = full.removeprefix(f"{UNNAMED}_")
        elif short in names.kinds and _letters(title.text) == _letters(short):
            full = short
        apart.setdefault(full, []).append(title)
    return apart


def _letters(text: str) -> str:
    """Without spaces and punctuation, unless there is a number whose meaning they could change."""
    return text.casefold() if re.search(r"\d", text) else _SMALL_PRINT.sub("", text.casefold())


def _doubt_slips(titles: list[Title], report: Report) -> None:
    first: dict[str, Title] = {}
    for title in titles:
        other = first.setdefault(_letters(title.text), title)
        if other is not title:
            message = f"{shown(title.text)} and {shown(other.text)} are read as different cards"
            report.doubt(
                Code.SIMILAR_CARDS, title.span, message, "if they are one, spell them alike; if not, rename one"
            )


def _choose(short: str, full: str, names: Names, *, alone: bool) -> str:
    full = _not_a_number(full or UNNAMED)
    if full == short.lower():
        return short
    asked_for = names.mentions(full) and not names.mentions(short)
    return short if alone and NAME.fullmatch(short) and not asked_for else full


def _unused(wanted: str, taken: set[str], names: Names) -> str:
    stem = wanted if names.is_free(wanted) else f"{UNNAMED}_{wanted}"
    numbered = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(kind for kind in numbered if kind not in taken and names.is_free(kind))
