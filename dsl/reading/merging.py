"""Laying a variant over its base, as the shapes in `dsl.format` direct. No node of either is changed."""

from __future__ import annotations

import re
from dataclasses import replace

from dsl.codes import Code
from dsl.diagnostics import Report, nearest, suggest
from dsl.format import CARD, GAME, WINNER, Leaf, Named, Record, Shape
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.reading.problems import shown

Entries = dict[str, tuple[Scalar, Node]]
_DOUBTED = 50
_RANKINGS = ("most", "fewest")
_MAKE_UP = frozenset({"copies", "vary", "batches", "min_players", "starts_in"})


def is_removal(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.text == "remove"


class Merger:
    """Applies the files of one game in order."""

    def __init__(self, report: Report) -> None:
        self._report = report
        # Two variants of one base may both remove the same thing.
        self._removed: set[tuple[str, ...]] = set()

    def merge_game(self, base: Mapping | None, variant: Mapping) -> Mapping:
        return Mapping(variant.span, self._entries(base.entries if base else {}, variant, GAME, ()))

    def _merge(self, base: Node | None, variant: Node, shape: Shape, path: tuple[str, ...]) -> Node:
        if not (isinstance(shape, Record) or (isinstance(shape, Named) and not shape.whole)):
            return _replacing(base, variant)
        if isinstance(variant, Scalar) and not variant.text and isinstance(base, Mapping):
            return base  # a heading whose lines are all commented out
        if not isinstance(variant, Mapping):
            return _replacing(base, variant)
        if not isinstance(base, Mapping):
            return Mapping(variant.span, self._entries({}, variant, shape, path))
        inherited = base.entries
        if shape is WINNER:
            merged = self._entries(_turned_round(inherited, variant), variant, shape, path)
            return Mapping(base.span, _in_variants_order(merged, variant))
        if shape is CARD:
            inherited, variant = _yield_to_variant(base, variant)
        return Mapping(base.span, self._entries(inherited, variant, shape, path))

    def _entries(self, base: Entries, variant: Mapping, shape: Record | Named, path: tuple[str, ...]) -> Entries:
        by_name = {_bare(text, shape): entry for text, entry in base.items()}
        taken: set[str] = set()
        for text, (key, value) in variant.entries.items():
            name = _bare(text, shape)
            if name in taken:
                name = text + "\n"  # `f(a)` beside `f(a, b)`: both stay, for the checker to report
            taken.add(name)
            old_key, old = by_name.get(name, (key, None))
            if not is_removal(value):
                merged = self._merge(old, value, _shape_of(shape, name), (*path, name))
                by_name[name] = (old_key if old_key.text == text else replace(key, layer=old_key.layer)), merged
            elif by_name.pop(name, None):
                self._removed.add((*path, name))
                if len(path) == 1 or path[:1] == ("scoring",):
                    self._report.removed[name] = key.span, f"{shown(name)} is removed here"
            elif (*path, name) not in self._removed:
                help = suggest(name, by_name) if key.layer else "only a file with `extends` can remove things"
                self._report.error(Code.NOTHING_TO_REMOVE, key.span, f"there is no {shown(name)} here to remove", help)
        if base and isinstance(shape, Named) and path != ("options",):
            self._doubt_new_names(base, variant, shape)
        return {key.text: (key, value) for key, value in by_name.values()}

    def _doubt_new_names(self, base: Entries, variant: Mapping, shape: Named) -> None:
        """A slip in a name adds something new and leaves the old as it was, which nothing else would show."""
        given = {_bare(text, shape): key for text, (key, value) in variant.entries.items()}
        held = dict.fromkeys(_bare(text, shape) for text in base)
        untouched = [name for name in held if name not in given]
        for name in [name for name in given if name not in held][:_DOUBTED]:
            near = nearest(name, untouched, 0.8)
            if near and _is_slip_for(name, near) and not is_removal(variant.get(given[name].text)):
                message = f"{shown(name)} is new, so the base's {shown(near)} stays as it was"
                self._report.warn(
                    Code.SIMILAR_NAME, given[name].span, message, f"to change that one, write {shown(near)}"
                )


def _is_slip_for(name: str, other: str) -> bool:
    return abs(len(name) - len(other)) <= 1 and re.findall(r"\d", name) == re.findall(r"\d", other)


def _replacing(base: Node | None, variant: Node) -> Node:
    return variant if base is None else replace(variant, replaces=base)


def _bare(text: str, shape: Record | Named) -> str:
    return text.partition("(")[0].strip() if isinstance(shape, Named) and shape.parameters else text


def _shape_of(shape: Record | Named, name: str) -> Shape:
    if isinstance(shape, Named):
        return shape.of
    return shape.keys[name].shape if name in shape.keys else Leaf.DATA


def _turned_round(base: Entries, variant: Mapping) -> Entries:
    """A variant's `fewest` takes the place of a lone `most`, and the reverse."""
    given = [name for name in variant.entries if name in _RANKINGS]
    held = [name for name in base if name in _RANKINGS]
    if len(given) == len(held) == 1 and given != held and not is_removal(variant.get(given[0])):
        rest = {name: entry for name, entry in base.items() if name not in held}
        return {given[0]: (variant.entries[given[0]][0], base[held[0]][1]), **rest}
    return base


def _in_variants_order(merged: Entries, variant: Mapping) -> Entries:
    """With both `most` and `fewest`, the one written first counts first."""
    given = [name for name in variant.entries if name in _RANKINGS and name in merged]
    return {name: merged[name] for name in (*given, *merged)} if len(given) == 2 else merged


def _yield_to_variant(base: Mapping, variant: Mapping) -> tuple[Entries, Mapping]:
    """What a variant says of a kind of card wins, whether the base said it for the kind, in `vary` or in batches."""
    kept, stated = dict(base.entries), dict(variant.entries)
    varied = _varied(variant)
    for name in varied - stated.keys():
        kept.pop(name, None)
    if "batches" in stated:
        if "vary" not in stated and _varied(base) & _set_by_batches(variant):
            del kept["vary"]
    elif "vary" in stated and not is_removal(variant.get("vary")) and _unlike(base, varied):
        del kept["batches"]
    elif batches := _batches(base):
        for name in _set_by_batches(base) & stated.keys() - {"vary"}:
            if name not in kept and (is_removal(variant.get(name)) or all(name in each.entries for each in batches)):
                del stated[name]
        key, old = kept["batches"]
        kept["batches"] = key, Sequence(old.span, [_overruled(batch, variant) for batch in batches])
    return kept, Mapping(variant.span, stated)


def _unlike(card: Mapping, varied: set[str]) -> bool:
    """Whether the card's batches already tell its copies apart in the way that a new `vary` does."""
    return bool(_set_by_batches(card) & varied) or any("vary" in batch.entries for batch in _batches(card))


def _overruled(batch: Mapping, variant: Mapping) -> Mapping:
    entries: Entries = {}
    for name, (key, old) in batch.entries.items():
        new = variant.get(name)
        if not is_removal(new):
            entries[name] = key, old if new is None else _replacing(old, new)
    return Mapping(batch.span, entries)


def _batches(card: Mapping) -> list[Mapping]:
    """Empty unless they are well formed, so that the checker gets to see those that are not."""
    node = card.get("batches")
    items = node.items if isinstance(node, Sequence) else []
    batches = [item for item in items if isinstance(item, Mapping)]
    return batches if len(batches) == len(items) else []


def _varied(card: Mapping) -> set[str]:
    vary = card.get("vary")
    return set(vary.entries) if isinstance(vary, Mapping) else set()


def _set_by_batches(card: Mapping) -> set[str]:
    return {name for batch in _batches(card) for name in (*batch.entries, *_varied(batch))}


def new_deck(base: Mapping, sheet: Mapping, keys: dict[str, frozenset[str]], report: Report) -> Mapping:
    """A variant's sheet says which cards there are. For a column that it lacks, a kind keeps what the base says."""
    cards: Entries = {}
    lost: dict[str, Scalar] = {}
    for kind, (key, card) in sheet.entries.items():
        old_key, old = base.entries.get(kind, (key, None))
        columns = keys[kind]
        if isinstance(old, Mapping) and isinstance(card, Mapping):
            kept = {name: entry for name, entry in old.entries.items() if name not in columns | _MAKE_UP}
            own = {name: (at, _replacing(old.get(name), value)) for name, (at, value) in card.entries.items()}
            for name in (_varied(old) | _set_by_batches(old)) - columns - _MAKE_UP:
                lost.setdefault(name, key)
            card = Mapping(card.span, kept | own)
        cards[kind] = replace(key, layer=old_key.layer), card
    if lost:
        listed, first = ", ".join(map(shown, sorted(lost))), min(lost.values(), key=lambda key: key.span.start)
        message = f"the sheet has no column for {listed}, in which the base's copies of a card differ"
        report.doubt(Code.MISSING_COLUMN, first.span, message, "add the column, or these cards go without")
    return Mapping(sheet.span, cards)
