"""Reads a PDF back with PDFium, which shares nothing with Typst. Lengths are millimetres from the top left corner."""

import math
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

MM = 72 / 25.4


class Box(NamedTuple):
    x: float  # of its centre
    y: float
    width: float
    height: float


class Page:
    def __init__(self, page):
        self.page, self.letters = page, page.get_textpage()
        self.width, self.height = (length / MM for length in page.get_size())

    def _box(self, left, bottom, right, top):
        return Box(
            (left + right) / 2 / MM, self.height - (bottom + top) / 2 / MM, (right - left) / MM, (top - bottom) / MM
        )

    def boxes(self, width, height):
        """The shapes of that size within 0.2 mm, upright or on their side, in the order in which they are drawn."""
        found = (self._box(*shape.get_bounds()) for shape in self.page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
        return [box for box in found if math.dist(sorted(box[2:]), sorted((width, height))) < 0.2]

    def pictures(self):
        return list(self.page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))

    def text(self, box=None):
        x, y, width, height = box or (self.width / 2, self.height / 2, self.width, self.height)
        edges = (x - width / 2, self.height - y - height / 2, x + width / 2, self.height - y + height / 2)
        return " ".join(self.letters.get_text_bounded(*(edge * MM for edge in edges)).replace("\ufe0e", "").split())

    def _first(self, words):
        return self.letters.search(words, match_case=True).get_next()[0]

    def size_of(self, words):
        """In points."""
        return raw.FPDFText_GetFontSize(self.letters, self._first(words))

    def place_of(self, words):
        return self._box(*self.letters.get_charbox(self._first(words)))

    def up_of(self, words):
        """The way that the letters' tops point."""
        angle = raw.FPDFText_GetCharAngle(self.letters, self._first(words))
        return round(math.sin(angle)), -round(math.cos(angle))

    def image(self, pixels_per_mm=2):
        return self.page.render(scale=pixels_per_mm / MM).to_pil().convert("RGB")


def pages(path="cards.pdf"):
    with open(path, "rb") as stream:  # noqa: PTH123
        return [Page(page) for page in pypdfium2.PdfDocument(stream.read())]


POKER = (63.5, 88.9)


def cards_in(path="cards.pdf", size=POKER):
    """The words on each front."""
    return [page.text(box) for page in pages(path) for box in page.boxes(*size)]
