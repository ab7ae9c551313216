"""The rules language: from the text of a game to checked, typed rules."""

from __future__ import annotations

from dsl.checking.game import GameChecker
from dsl.codes import Code
from dsl.diagnostics import Diagnostic, Report, RulesError
from dsl.model.rules import Rules
from dsl.reading.nodes import Mapping, Node
from dsl.reading.settings import with_card_settings
from dsl.sheet_writer import cards_csv

__all__ = ["Diagnostic", "Rules", "RulesError", "cards_csv", "check_rules"]


def check_rules(root: Mapping | None, report: Report, options: dict[str, Node] | None = None) -> Rules:
    """Checks what `dsl.reading` read, with some options set. Raises RulesError with every mistake of both stages."""
    rules = None
    if root is not None:
        of_cards = {name: node for name, node in (options or {}).items() if "." in name}
        plain = {name: node for name, node in (options or {}).items() if name not in of_cards}
        try:
            rules = GameChecker(with_card_settings(root, of_cards, report), report).check(plain)
        except RecursionError:
            report.error(Code.NESTED_TOO_DEEP, root.span, "the steps and expressions in this file nest too deeply")
    report.raise_errors()
    assert rules is not None
    return rules
