"""What a game's YAML declares and mentions. It says what a sheet's columns hold, and how its cards may be called."""

from __future__ import annotations

import re
from collections.abc import Iterator

from dsl.builtins import BUILTINS, RESERVED
from dsl.reading.merging import is_removal
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.reading.sheet_list import names_sheets
from dsl.reading.slips import FREE_TEXT_KEYS

# Places where a kind of card cannot stand: `players.hand`, `for p in others`, `count(players)`, `each: players`.
_NO_PLACE_FOR_A_KIND = re.compile(
    r"(?<![\w.])(\w++)(?:\.\w|\[| +where\b| +sorted\b)"
    r"|(?:\b(?:in|as) +|\bcount\( *|^(?:each|by|from|in|to): )(\w++)(?![.(]| +if\b)",
    re.MULTILINE,
)


class Names:
    """For a sheet that the file at `layer` names, among all the files of a game."""

    def __init__(self, trees: list[Mapping], layer: int) -> None:
        self.attributes = _declared(trees, "attributes")
        self.options = list(_declared(trees, "options"))
        self.zones = list(_declared(trees, "zones"))
        self.kinds = _declared([tree for tree in trees if not names_sheets(tree.get("cards"))], "cards").keys()
        lines = [set(_lines(tree)) for tree in trees]
        # Every word of the rules, free text aside.
        self.words = set(re.findall(r"\w+", " ".join(text for each in lines for _, text in each)))
        sections = ("options", "zones", "variables", "define", "scoring")
        self.stores = {name.partition("(")[0].strip() for section in sections for name in _declared(trees, section)}
        lists = [node.items for node in self.attributes.values() if isinstance(node, Sequence)]
        self._taken = {*RESERVED, *self.stores, *(v.text for items in lists for v in items if isinstance(v, Scalar))}
        # A kind hides a built-in only from its own file on, and a seat or an attribute's values everywhere.
        for number, each in enumerate(lines):
            for word in _used_as_no_kind(each):
                if number >= layer if word in BUILTINS else word in self.attributes or re.fullmatch(r"p\d+", word):
                    self._taken.add(word)

    def mentions(self, name: str) -> bool:
        return name in self.kinds or name in self.words

    def is_free(self, name: str) -> bool:
        """Whether a kind of card can have this name."""
        return name in self.kinds or name not in self._taken


def _declared(trees: list[Mapping], section: str) -> dict[str, Node]:
    """The names of a section in the finished game."""
    sections = [tree.get(section) for tree in trees]
    entries = [entry for each in sections if isinstance(each, Mapping) for entry in each.entries.values()]
    latest = {key.text: value for key, value in entries}
    return {name: value for name, value in latest.items() if not is_removal(value)}


def _lines(tree: Mapping) -> Iterator[tuple[str, str]]:
    """Each value that is not free text, with the key that it stands right after."""
    # A sheet's own keys are no rules: naming a tab must not change how a card is called.
    skipped = {*FREE_TEXT_KEYS, "help", *(["cards"] if names_sheets(cards := tree.get("cards")) else [])}
    waiting = [(name, value) for name, (_, value) in tree.entries.items() if name not in skipped]
    waiting += [("cards", cards)] if isinstance(cards, Scalar) else []
    while waiting:
        match waiting.pop():
            case key, Scalar(text=text):
                yield key, text
            case _, Sequence(items=items):
                waiting += (("", item) for item in items)
            case _, Mapping(entries=entries):
                waiting += ((name, value) for name, (_, value) in entries.items() if name not in FREE_TEXT_KEYS)


def _used_as_no_kind(lines: set[tuple[str, str]]) -> set[str]:
    text = "\n".join(f"{key}: {text}" for key, text in lines if key != "cards")
    return {found[1] or found[2] for found in _NO_PLACE_FOR_A_KIND.finditer(text)}
