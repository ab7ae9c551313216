"""What the pages after the cards say: the rules in words, the set-up and the score pads."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from interpreter.looks.counts import players_text
from interpreter.looks.guide import Topic, guide
from interpreter.play.game import Game
from interpreter.play.sentences import spoken
from interpreter.printing.deck import Card, usual_zone

_BLANK_ROWS = 6  # on the pad of a game that has no score rows


@dataclass(frozen=True)
class Section:
    """Its parts come in this order. A table's first row holds its headings."""

    heading: str
    paragraphs: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    steps: Sequence[str] = ()


@dataclass(frozen=True)
class Pad:
    name: str
    rows: Sequence[str]


@dataclass(frozen=True)
class Terms:
    heading: str
    meanings: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Summary:
    name: str
    credits: str
    about: str
    sections: Sequence[Section]
    pads: Sequence[Pad]
    seats: int
    rules: Sequence[Topic] = ()
    terms: Sequence[Terms] = ()


def summary(game: Game, players: int | None, steps: Sequence[str], take_out: Sequence[Card]) -> Summary:
    counts = game.players if players is None else [players]
    credits = [game.rules.by, players_text(counts)]
    credits += [f"{spoken(name)}: {value}" for name, value in game.overrides.items()]
    sections = [_set_up(game, counts, steps)]
    if take_out:
        listed = (f"{count} \N{MULTIPLICATION SIGN} {card.label}" for card, count in Counter(take_out).items())
        sections.insert(0, Section("Take out of the old deck", ["; ".join(listed) + "."]))
    pads = [Pad(_capital(name), [*map(_capital, pad.rows or ())]) for name, pad in game.rules.pads.items()]
    blank = Pad("Round", [str(number + 1) for number in range(_BLANK_ROWS)])
    credit = " · ".join(filter(None, credits))
    return Summary(game.name, credit, game.about, sections, pads or [blank], counts[-1], *_in_words(game, players))


def _in_words(game: Game, players: int | None) -> tuple[Sequence[Topic], Sequence[Terms]]:
    """Only the designer's own words: an outline's formulas are no use without the rules file."""
    if not game.rules.help.rules:
        return (), ()
    words = guide(game, players)
    parts = {
        "On the cards": [*words.attributes.items(), *words.values.items()],
        "On the score pad": [(name, words.scoring[name]) for name in game.rules.help.scoring],
    }
    terms = [Terms(heading, [(_capital(name), text) for name, text in each]) for heading, each in parts.items() if each]
    return words.topics, terms


def _set_up(game: Game, counts: Sequence[int], steps: Sequence[str]) -> Section:
    sizes: dict[str, Counter[int]] = {name: Counter() for name in game.rules.zones}
    for face in game.rules.faces:
        for stock in face.stock:
            sizes[stock.zone.name].update({players: stock.copies[players] for players in counts})
    sizes = {name: size for name, size in sizes.items() if size.total()}
    varies = any(len({face.copies(players) for players in counts}) > 1 for face in game.rules.faces)
    if len(sizes) == 1 and not varies:
        [(name, size)] = sizes.items()
        cards = "the card" if size[counts[0]] == 1 else f"all {size[counts[0]]} cards"
        return Section("Set-up", steps=[f"Put {cards} in the {spoken(name)}.", *steps])

    def row(name: str) -> list[str]:
        facing = " (face up)" if game.rules.zones[name].visible in ("all", "top") else ""
        return [_capital(name) + facing, *(str(sizes[name][players]) for players in counts)]

    first = ["Leave out the cards that are marked for other numbers of players."] * varies
    if len(sizes) > 1:
        usual = usual_zone(game.rules)
        rest = f"; the rest start in the {spoken(usual)}" if usual in sizes else ""
        first.append(f"A card with a place in its bottom right corner starts there{rest}.")
    table = [["Players", *map(str, counts)], *map(row, sizes)]
    return Section("Set-up", [" ".join(first)], table, steps)


def _capital(name: str) -> str:
    return spoken(name[:1].upper() + name[1:])
