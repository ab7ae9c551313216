"""From a game to real cards: a PDF, PNGs, and a saved object for Tabletop Simulator.

`typesetter`, and the modules that take a `Typesetter`, need the `print` extra.
"""

from pathlib import Path

TEMPLATES = Path(__file__).parent / "templates"


class TemplateError(Exception):
    """A template has a mistake. The message shows where."""
