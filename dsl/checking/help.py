"""Checks the `help` section: the rules in words, and a text for each name that players meet."""

from __future__ import annotations

from collections.abc import Collection

from dsl import format
from dsl.checking.shapes import Shapes
from dsl.codes import Code
from dsl.diagnostics import Span, suggest
from dsl.model.help import OPTION, Help
from dsl.model.rules import Rules
from dsl.reading.nodes import Node, Scalar


def check_help(shapes: Shapes, section: Node, rules: Rules) -> Help:
    """A base's text about something that the variant no longer has is dropped without a word."""
    values = [
        value for found in rules.attributes.values() if found.type.values for value in found.type.values.positions
    ]
    rows = [row for pad in rules.pads.values() for row in pad.rows or ()]
    variables = [*rules.variables, *rules.card_variables, *rules.definitions]
    subjects: dict[str, tuple[str, Collection[str]]] = {
        "attributes": ("attribute", rules.attributes),
        "values": ("value", values),
        "zones": ("zone", rules.zones),
        "variables": ("variable or definition", variables),
        "scoring": ("score pad or row", [*rules.pads, *rows]),
        "labels": ("zone, variable, definition or value", [*rules.zones, *variables, *values]),
    }

    def complain(code: Code, span: Span, what: str, name: str, known: Collection[str]) -> None:
        if span.source is rules.span.source:
            shapes.report.error(code, span, f"the game has no {what} `{name}`", suggest(name, known))

    texts: dict[str, dict[str, str]] = {}
    for part, entries in shapes.record(section, format.HELP).items():
        for key, node in shapes.entries(
            entries, "a text for each heading" if part == "rules" else "a text for each name"
        ):
            text = shapes.text(node)
            if part in subjects and key.text not in subjects[part][1]:
                complain(Code.UNKNOWN_NAME, key.span, subjects[part][0], key.text, subjects[part][1])
            elif text and isinstance(node, Scalar):
                texts.setdefault(part, {})[key.text] = text
                for found in OPTION.finditer(node.text):
                    if found[1] not in rules.options:
                        complain(Code.UNKNOWN_OPTION, node.part(*found.span(1)), "option", found[1], rules.options)
    return Help(**texts)
