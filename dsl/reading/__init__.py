"""From files to one tree of positioned nodes.

The next stage gets text only, with every character's place known, variants merged and sheets turned into `cards`.
The tree is within the limits on size and depth, but nothing in it has been checked against the format.
"""

from dsl.reading.files import Files
from dsl.reading.game import read_bundle, read_file, read_game, read_game_text, read_text

__all__ = ["Files", "read_bundle", "read_file", "read_game", "read_game_text", "read_text"]
