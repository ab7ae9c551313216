"""The rules in words, in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter.cli import common
from interpreter.cli.narration import paragraph
from interpreter.looks.guide import guide
from interpreter.play.game import Game
from interpreter.play.sentences import spoken


def rules_lines(game: Game, players: int, *, err: bool = False) -> Iterator[str]:
    words = guide(game, players)
    for topic in words.topics:
        yield "\n" + common.styled(topic.heading, bold=True)
        yield from (paragraph(f"  {text}", 2, err=err) for text in topic.paragraphs)
        yield from (paragraph(f"  {number}. {text}", 5, err=err) for number, text in enumerate(topic.steps, 1))
        yield from (paragraph(f"  {text}", 2, err=err) for text in topic.after)
    glossary = {
        "On the cards": [*words.attributes.items(), *words.values.items()],
        "On the table": [*words.zones.items(), *words.variables.items()],
        "On the score pad": [*words.scoring.items()],
    }
    for heading, terms in glossary.items():
        if terms:
            yield "\n" + common.styled(heading, bold=True)
            yield from (paragraph(f"  {spoken(name)}: {text}", 4, err=err) for name, text in terms)
    yield ""
