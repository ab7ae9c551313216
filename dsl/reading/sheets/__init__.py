"""Cards from a spreadsheet, as the nodes that the `cards` section would have had."""

from dsl.reading.sheets.deck import Names, read_deck

__all__ = ["Names", "read_deck"]
