"""Actions and picks in English, from nothing but their names and the types of their values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.kernel.questions import telling_name
from interpreter.play.sentences import is_plural, listing, spoken, with_s

_PREPOSITIONS = ("with", "from", "to", "for", "on", "onto", "at", "in", "into", "under", "against", "as", "by")
_NOT_VERBS = {
    *("all", "no", "not", "none", "yes", "nil", "last", "first", "next", "new", "extra", "another", "both", "either"),
    *("high", "low", "higher", "odd", "even", "big", "small", "red", "black", "left", "right", "up", "down", "out"),
    *("a", "an", "the", "one", "two", "three", "i", "my"),
}
_IRREGULAR = {"be": "is", "have": "has"}
# How a verb is joined to a player or zone that comes after another value.
_LINKS = {
    **dict.fromkeys(("give", "pass", "send", "offer", "show", "sell", "pay", "lend", "hand", "return", "move"), "to"),
    **dict.fromkeys(("take", "steal", "rob", "draw", "buy", "borrow", "demand", "collect", "remove"), "from"),
    **dict.fromkeys(("swap", "trade", "exchange", "compare", "share"), "with"),
}
# These are done to a player, and link to the other values.
_DONE_TO = {"ask": "for", "attack": "with", "hit": "with", "strike": "with", "challenge": "with", "accuse": "of"}
PLACING = ("place", "put", "lay", "play", "build")  # With a zone alone, these say where and not what.
_VERB_OF_ZONE = {"played": "play", "trash": "trash", **dict.fromkeys(("discard", "discards", "discarded"), "discard")}


class Value(NamedTuple):
    type: t.Type
    words: str


def verb_for(zone: x.Store) -> str | None:
    """What a player does by putting their cards there, if the zone is named after that."""
    return _VERB_OF_ZONE.get(zone.name.removesuffix("_pile"))


def noun(type: t.Type) -> str:
    return spoken(type.values.name) if type.values else {"flag": "answer", "zone": "pile"}.get(type.sort, type.sort)


def is_verb(word: str) -> bool:
    return word.isalpha() and word.casefold() not in _NOT_VERBS and not is_plural(word)


def bare(name: str, types: Sequence[t.Type]) -> tuple[list[str], str]:
    """An action's words without a last one that its arguments say again, and apart from any that leads up to them."""
    words = spoken(name).split()
    if words[1:] and types and words[-1].removesuffix("s") in {noun(type) for type in types}:
        words = words[: -2 if words[2:] and words[-2] in ("a", "an", "the") else -1]
    return (words[:-1], words[-1]) if words[1:] and types and words[-1] in _PREPOSITIONS else (words, "")


def deed(name: str, values: Sequence[Value], types: Sequence[t.Type]) -> str:
    """What follows the player: `gives a crab to p2`. Cards that are named together are one value."""
    (verb, *rest), link = bare(name, types)
    if not is_verb(verb):
        said = f" with {listing([value.words for value in values])}" if values else ""
        return f'chooses "{spoken(name)}"{said}'
    return " ".join(filter(None, (_IRREGULAR.get(verb, with_s(verb)), *rest, *_objects(verb, link, values))))


def _objects(verb: str, link: str, values: Sequence[Value]) -> list[str]:
    def words(some: Sequence[Value]) -> str:
        return listing([value.words for value in some]) if some else ""

    if verb in PLACING and not link and values and all(value.type == t.ZONE for value in values):
        return ["at", words(values)]
    if not values[1:]:
        return [link, words(values)]
    places = [value for value in values if value.type in (t.PLAYER, t.ZONE)]
    things = [value for value in values if value.type not in (t.PLAYER, t.ZONE)]
    if places and things:
        if link in ("with", "for") and verb not in _LINKS:
            return [words(places), link, words(things)]
        if not link and verb in _DONE_TO:
            return [words(places), _DONE_TO[verb], words(things)]
        return [words(things), link or _LINKS.get(verb, "on"), words(places)]
    if link == "with" and verb not in _LINKS:
        return [words(values[1:]), link, values[0].words]
    if link:
        return [words(values[:-1]), link, values[-1].words]
    if things and values[0].type == t.CARD != values[-1].type:
        return [words(values[:-1]), "for" if values[-1].type == t.NUMBER else "as", values[-1].words]
    return [words(values)]


def role(local: x.Local) -> str:
    """What a pick is for, where its name says: ` as the dealer`, ` as trumps`."""
    name = telling_name(local)
    if not name or name.endswith(("ed", "y", "est")) or (local.type.item or local.type) in (t.CARD, t.ZONE):
        return ""
    return f" as {name}" if is_plural(name) else f" as the {name}"


def state(name: str, holds: bool) -> str:
    """What follows the owner of a flag: `is now out`, `no longer has priority`."""
    verb, _, rest = name.partition(" ")
    when = "now" if holds else "no longer"
    if rest and verb in ("is", "can", "may", "must"):
        return f"{verb} {when} {rest}"
    return f"{when} {name}" if rest and verb in ("has", "holds", "needs", "owes") else f"is {when} {name}"
