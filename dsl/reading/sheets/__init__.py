"""Cards from a spreadsheet, as the nodes that the `cards` section would have had."""

from dsl.reading.sheets.deck import read_deck
from dsl.reading.sheets.names import Names

__all__ = ["Names", "read_deck"]
