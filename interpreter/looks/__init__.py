"""How cards look, worked out from what their file says. The table and the printer both draw from it."""

from interpreter.looks.cards import Look, looks
from interpreter.looks.pictures import IMAGE_TYPES, image_file

__all__ = ["IMAGE_TYPES", "Look", "image_file", "looks"]
