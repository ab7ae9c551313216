"""A game in words, for the table, the terminal and print: what its `help` says, or else a plain outline."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model.help import OPTION
from dsl.model.rules import Rules
from interpreter.looks.counts import by_players
from interpreter.play.game import Game
from interpreter.play.sentences import listing, spoken

_NUMBERED = re.compile(r"\d+[.)] +(.*)")
_NAMES = re.compile(r"[\w.]+")
_MOST_LINES = 12  # in a part of an outline
_WHO_SEES = {
    "all": "Everyone sees its cards.",
    "owner": "Only its owner sees its cards.",
    "others": "Everyone but its owner sees its cards.",
    "team": "Only its owner's team sees its cards.",
    "top": "Everyone sees its top card.",
    "nobody": "Its cards lie face down.",
}


@dataclass(frozen=True)
class Topic:
    """Its paragraphs come first, then its numbered steps, then the paragraphs `after` them."""

    heading: str
    paragraphs: Sequence[str]
    steps: Sequence[str] = ()
    after: Sequence[str] = ()


@dataclass(frozen=True)
class Guide:
    """The tables give a text for each name. Every zone and score row has one."""

    topics: Sequence[Topic]
    written: bool  # whether the topics are the designer's own words
    attributes: dict[str, str]
    values: dict[str, str]
    zones: dict[str, str]
    variables: dict[str, str]
    scoring: dict[str, str]
    labels: dict[str, str]


def guide(game: Game, players: int | None = None) -> Guide:
    """Without `players`, an option that depends on their number is given for each."""
    rules, help = game.rules, game.rules.help
    options = {count: game.options(count) for count in (game.players if players is None else [players])}

    def option(found: re.Match[str]) -> str:
        if found[1] not in rules.options:
            return found[0]
        return by_players({count: _said(values[found[1]]) for count, values in options.items()})

    def filled(texts: dict[str, str]) -> dict[str, str]:
        return {name: OPTION.sub(option, text) for name, text in texts.items()}

    rows = {name: _formula(row.body) for pad in rules.pads.values() for name, row in (pad.rows or {}).items()}
    return Guide(
        [_topic(*entry) for entry in filled(help.rules).items()] or list(_outline(rules)),
        bool(help.rules),
        filled(help.attributes),
        filled(help.values),
        {name: _who_sees(zone) for name, zone in rules.zones.items()} | filled(help.zones),
        filled(help.variables),
        {name: f"Worked out as {formula}." for name, formula in rows.items()} | filled(help.scoring),
        filled(help.labels),
    )


def _who_sees(zone: x.Zone) -> str:
    seers = "team" if zone.teams and zone.visible == "owner" else zone.visible
    if not zone.facing:
        return _WHO_SEES.get(seers, "")
    hidden = "Nobody sees its cards." if seers == "nobody" else _WHO_SEES[seers]
    return (
        f"Cards arrive face {zone.facing}, and can be turned over. {hidden.replace('its cards', 'the face-down ones')}"
    )


def _said(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_said, value))
    return ("on" if value else "off") if isinstance(value, bool) else spoken(str(value))


def _topic(heading: str, text: str) -> Topic:
    """Each line is a paragraph, and one run of lines that begin with `1.`, `2.` is a list."""
    before: list[str] = []
    steps: list[str] = []
    after: list[str] = []
    for line in filter(str.strip, text.splitlines()):
        if not after and (step := _NUMBERED.fullmatch(line.strip())):
            steps.append(step[1])
        elif steps and not after and line[0].isspace():
            steps[-1] += " " + line.strip()
        else:
            (after if steps else before).append(line.strip())
    return Topic(heading, before, steps, after)


def quantity(expr: x.Expr) -> str:
    """What to call a value that the rules compare: its name, or else its expression."""
    written = " ".join(expr.span.text.split())
    return spoken(written) if _NAMES.fullmatch(written) else _formula(expr)


def _formula(expr: x.Expr) -> str:
    return f"`{' '.join(expr.span.text.split())[:300]}`"


def _outline(rules: Rules) -> Iterator[Topic]:
    steps = [step for procedure in rules.procedures for step in s.walk(procedure.steps)]
    asked = [_question(step) for step in steps if isinstance(step, s.Choose)]
    actions = [
        f"{spoken(action.name).capitalize()}{': ' + action.text if action.text else '.'}"
        for menu in rules.menus
        for action in menu.actions
    ]
    loops = [step for step in rules.procedures[0].steps if isinstance(step, s.Repeat)]
    ends = [f"Play goes on until {_formula(loop.until)}." for loop in loops if loop.until]
    ends += [f"Play goes on while {_formula(loop.while_)}." for loop in loops if loop.while_]
    ends += [
        f"There are at most {quantity(loop.times)} {'turns' if isinstance(loop, s.Turns) else 'rounds'}."
        for loop in loops
        if loop.times
    ]
    parts = {"Goal": _goal(rules), "You may be asked": asked, "Actions": actions, "The end": ends}
    for heading, lines in parts.items():
        if lines:
            yield Topic(heading, list(dict.fromkeys(lines))[:_MOST_LINES])


def _question(step: s.Choose) -> str:
    if step.prompt:
        return "".join(part if isinstance(part, str) else "\N{HORIZONTAL ELLIPSIS}" for part in step.prompt.parts)
    return f"Choose {spoken(step.result.local.name)} from {quantity(step.source)}."


def _goal(rules: Rules) -> list[str]:
    winner, lines = rules.winner, []
    ranks = [f"the {'highest' if rank.highest else 'lowest'} {quantity(rank.key)}" for rank in winner.rankings]
    if ranks:
        lines.append(f"The player with {ranks[0]} wins." + f" Ties go to {listing(ranks[1:])}." * bool(ranks[1:]))
    if winner.condition:
        lines.append(f"To win, a player needs {_formula(winner.condition)}.")
    if winner.payoff:
        lines.append(f"Each player scores {quantity(winner.payoff)}." + " The highest score wins." * (not lines))
    return lines
