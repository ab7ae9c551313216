"""Tells a game as it goes, in sentences joined as a player would join them."""

from __future__ import annotations

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

import click

from interpreter.cli import common
from interpreter.play.events import Event, tell_openly
from interpreter.play.sentences import in_words, listing
from interpreter.play.state import State

# A seat, None for a spectator, or "all" for every card face up.
Viewpoint = int | Literal["all"] | None

_SUBJECT = re.compile(r"(p\d+) (?!and )(\S.*)")
_THING = r"(?:an?|the|two|three|four|five) "
_PLAIN_DEED, _NEXT_THING = re.compile(rf"(\w+s) ({_THING}.+)"), re.compile(rf" and (?={_THING})")
_UNSEEN = {"a card": 1} | {f"{in_words(count)} cards": count for count in range(2, 11)}
_LINKED = re.compile(r" (?:from|to|in|on|under|with|for|as|and has) |[.!?(]")
_POINTED = re.compile(r"(\w+s )card \d+ of their \w+")
_PLACING = re.compile(r"(puts|turns up|turns down) (.+?) ((?:in|on|under|with) .+)")
_SEAT = re.compile(r"\b(p\d+)\b")
_SEAT_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_TOGETHER = {"is dealt ": "are each dealt ", "draws ": "each draw "}
_MOST_CLAUSES, _MOST_CHARACTERS = 4, 120


@dataclass
class Line:
    subject: str  # a seat, or "" if the clause is a whole sentence
    clauses: list[str] = field(default_factory=list)
    heading: bool = False
    closed: bool = False

    def has_room(self, type: str, clause: str) -> bool:
        """An action begins a line where it can, so that it stays with what it leads to."""
        if self.closed or self.clauses[-1].endswith((".", "!", "?")):
            return False
        most = 2 if type == "action" else _MOST_CLAUSES
        return len(self.clauses) < most and sum(map(len, self.clauses)) + len(clause) <= _MOST_CHARACTERS

    def add(self, clause: str) -> None:
        deed, _, place = clause.rpartition(" from ")
        last, this = (_PLAIN_DEED.fullmatch(each) for each in (self.clauses[-1], clause))
        pointed = _POINTED.fullmatch(self.clauses[-1])
        if pointed and clause.startswith(pointed[1]) and not _LINKED.search(clause) and not _POINTED.fullmatch(clause):
            self.clauses[-1] += f" ({clause.removeprefix(pointed[1])})"
        elif last and this and last[1] == this[1] and not _LINKED.search(self.clauses[-1] + clause):
            self.clauses[-1] = f"{this[1]} {_more(last[2], this[2])}"
        else:
            self.clauses.append(f"{deed} from it" if deed and self.clauses[-1].endswith(f" {place}") else clause)

    def __str__(self) -> str:
        *others, last = clauses = _without_repeated_verbs(self.clauses)
        comma = "," if any(" and " in clause for clause in clauses) else ""
        said = f"{', '.join(others)}{comma} and {last}" if others else last
        return f"{self.subject} {said}".lstrip()


def _without_repeated_verbs(clauses: list[str]) -> list[str]:
    joined: list[str] = []
    for before, clause in zip(["", *clauses], clauses, strict=False):
        last, this = _PLACING.fullmatch(before), _PLACING.fullmatch(clause)
        if not (last and this and last[1] == this[1]):
            joined.append(clause)
        elif last[3] == this[3]:
            joined[-1] = f"{joined[-1].removesuffix(this[3])}and {this[2]} {this[3]}"
        else:
            joined[-1] += f" and {this[2]} {this[3]}"
    return joined


def _more(things: str, another: str) -> str:
    """`a boat and a crab` with `a fish`, or `two cards` with `a card`."""
    counts = [_UNSEEN.get(each, 0) for each in (things, another)]
    if all(counts):
        return f"{in_words(sum(counts))} cards"
    return listing([*_NEXT_THING.split(things), *_NEXT_THING.split(another)])


class Story:
    """The events worth telling, with a player's successive deeds in one line."""

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._previous: Event = {"type": ""}
        self._same_turn = False

    def add(self, event: Event) -> None:
        type, sentence, lines, previous = event["type"], event["sentence"], self._lines, self._previous
        self._same_turn = self._same_turn and type != "turn" and bool(lines)
        if event["minor"] or type == "over" or not sentence:
            return
        if type == "round":
            lines.append(Line("", [sentence[0].upper() + sentence[1:].removesuffix(" begins")], heading=True))
        elif lines and (previous["type"], type) == ("gather", "shuffle") and previous["to"] == event["zone"]:
            lines[-1] = Line("", [f"all cards are shuffled into {sentence.removesuffix(' is shuffled')}"])
        elif deed := _SUBJECT.fullmatch(sentence):
            self._add_deed(type, deed[1], deed[2])
        else:
            lines.append(Line("", [sentence]))
        self._same_turn, self._previous = True, event

    def _add_deed(self, type: str, subject: str, clause: str) -> None:
        last = self._lines[-1] if self._same_turn else Line("", [""])
        if last.subject == subject and last.has_room(type, clause):
            last.add(clause)
            return
        # What goes round the table is a line for each player, apart from what they did before and after.
        goes_round = last.subject not in ("", subject) and last.clauses[-1].split()[0] == clause.split()[0]
        if goes_round and last.clauses[1:] and not last.clauses[-1].endswith(" from it"):
            self._lines.append(Line(last.subject, [last.clauses.pop()]))
        self._lines.append(Line(subject, [clause], closed=goes_round))

    def take(self, *, finished_only: bool = False) -> list[Line]:
        """The lines not taken yet, or only those that later events cannot change."""
        lines, count = self._lines, len(self._lines)
        while finished_only and count and lines[count - 1].clauses == lines[-1].clauses and len(lines) - count < 30:
            count -= 1
        self._lines = lines[count:]
        return list(_together(lines[:count]))


def _together(told: list[Line]) -> Iterator[Line]:
    """One line for a deal that looks the same for several players."""
    for clauses, group in groupby(told, lambda line: line.clauses):
        same = list(group)
        subjects = [line.subject for line in same]
        verb = next((verb for verb in _TOGETHER if clauses[0].startswith(verb)), None)
        if verb and len(clauses) == 1 and all(subjects) and len(set(subjects)) == len(same) > 1:
            yield Line("", [f"{listing(subjects)} {_TOGETHER[verb]}{clauses[0].removeprefix(verb)}"])
        else:
            yield from same


def with_seat_colours(text: str) -> str:
    parts = _SEAT.split(text)
    return "".join(
        common.styled(part, _SEAT_COLOURS[(int(part[1:5]) - 1) % len(_SEAT_COLOURS)] if n % 2 else None, bold=n % 2 > 0)
        for n, part in enumerate(parts)
    )


def paragraph(text: str, indent: int, *, err: bool = False) -> str:
    """With seats in colour, and on a terminal, broken between words."""
    if not (sys.stderr if err else sys.stdout).isatty():
        return with_seat_colours(text)
    width = max(indent + 30, shutil.get_terminal_size().columns - 1)
    return "\n".join(map(with_seat_colours, textwrap.wrap(text, width, subsequent_indent=" " * indent)))


class Narrator:
    """Follows one game from one viewpoint, and tells what it has not told yet."""

    def __init__(self, viewpoint: Viewpoint = "all", *, err: bool = False) -> None:
        self.viewpoint, self.err = viewpoint, err
        self._told, self._story, self._begun = 0, Story(), False

    def skip(self, state: State) -> list[Event]:
        """Passes over what has happened since the last telling, and gives it."""
        if self.viewpoint == "all":
            events = tell_openly(state._compiled, state._watch().log, self._told)
        else:
            events = state.events(self.viewpoint, self._told)
        self._told += len(events)
        return events

    def tell(self, state: State, *, more_to_come: bool = False) -> None:
        for event in self.skip(state):
            self._story.add(event)
        told = [
            "\n" + common.styled(str(line), bold=True) if line.heading else paragraph(f"  {line}", 4, err=self.err)
            for line in self._story.take(finished_only=more_to_come)
        ]
        if told and not self._begun and not told[0].startswith("\n"):
            told.insert(0, "")
        if told:
            self._begun = True
            click.echo("\n".join(told), err=self.err)


def introduce(state: State, *, err: bool = False) -> None:
    """The title, and the game's `about` line."""
    game = state.game
    by = ", a traditional game" if game.rules.by == "Traditional" else f", by {game.rules.by}" * bool(game.rules.by)
    click.echo(
        common.styled(game.name, bold=True) + common.styled(f"{by} ({common.counted(state.players, 'player')})"),
        err=err,
    )
    if game.about:
        click.echo(paragraph(game.about, 0, err=err), err=err)
