"""Runs Typst. Whatever a game says reaches it as JSON, and so is never markup."""

from __future__ import annotations

import json
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import typst

from interpreter.printing import TEMPLATES, TemplateError
from interpreter.printing.deck import Card
from interpreter.printing.paper import INCH, Size
from interpreter.printing.pictures import Unusable, prepared

_OWN = "rules-run"  # the folder in which a template finds our files; it exists only in memory
_MANIFEST = b'[package]\nname = "data"\nversion = "0.0.0"\nentrypoint = "data.typ"\n'
_OVERFLOW = re.compile(r"font family: overflow (\d+) (.*)")  # as kit.typ raises it
_WORDS = ("name", "text", "back", "symbols", "details")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Style:
    size: Size
    bleed: float = 0
    save_ink: bool = False
    template: Path | None = None
    fonts: Path | None = None  # a folder of them, besides the installed ones
    dpi: int = 300  # the least to which a picture is scaled down


class Typesetter:
    """Draws the cards that it was made for, and notes what goes wrong.

    `folder` is the game's. `scratch` is an empty one, which must last as long as the typesetter is used.
    """

    def __init__(self, cards: Iterable[Card], folder: Path, style: Style, scratch: Path) -> None:
        self.style, self._scratch = style, scratch
        # Typst reads nothing outside the template's folder but packages, so the data and pictures become one.
        self._package = scratch / "local" / "data" / "0.0.0"
        self._package.mkdir(parents=True)
        (self._package / "typst.toml").write_bytes(_MANIFEST)
        shutil.copyfile(TEMPLATES / "data.typ", self._package / "data.typ")
        self.numbers = {card: number for number, card in enumerate(dict.fromkeys(cards))}
        self.unusable: dict[str, Unusable] = {}  # by the picture's name
        self.overflows: dict[tuple[Card, str], None] = {}  # the parts, such as `text`, that have had to be cut off
        self.remarks: dict[str, None] = {}  # Typst's warnings about the template
        self._fonts = typst.Fonts(font_paths=[style.fonts] if style.fonts else [])
        self._files = {f"{_OWN}/{path.name}": path.read_bytes() for path in TEMPLATES.glob("*.typ")}
        names = dict.fromkeys(card.look.image for card in self.numbers if card.look.image)
        pictures = {name: self._picture(name, folder, number) for number, name in enumerate(names)}
        described = [self._described(card, pictures.get(card.look.image)) for card in self.numbers]
        (self._package / "cards.json").write_bytes(_json(described))

    def _picture(self, name: str, folder: Path, number: int) -> str | None:
        try:
            data = prepared(name, folder, round(min(self.style.size) / INCH * self.style.dpi), self._try_svg)
        except Unusable as why:
            self.unusable[name] = why
            return None
        (self._package / f"{number}.svg").write_bytes(data)
        return f"{number}.svg"

    def _try_svg(self, data: bytes) -> None:
        (self._scratch / "trial.svg").write_bytes(data)
        try:
            typst.Compiler(b'#image("trial.svg")', root=self._scratch, font_paths=self._fonts).compile(format="pdf")
        except typst.TypstError as error:
            if "linked image" in error.message:
                raise Unusable("links to another file", "embed that picture in the SVG") from None
            raise Unusable(f"cannot be drawn: {error.message}") from None

    def _described(self, card: Card, picture: str | None) -> dict[str, Any]:
        # No card holds more than a letter to the square millimetre, and setting much more is slow.
        most = round(self.style.size.width * self.style.size.height)
        own = {"number": self.numbers[card], "players": card.players, "starts_in": card.starts_in}
        look = asdict(card.look)
        return look | {key: _cut(look[key], most) for key in _WORDS} | own | {"image": picture}

    def _compiler(self, document: str, job: dict[str, Any]) -> typst.Compiler:
        """Good for one use, after which it forgets the files in memory."""
        style, template = self.style, self.style.template
        shared = {"size": style.size, "bleed": style.bleed, "save_ink": style.save_ink}
        (self._package / "job.json").write_bytes(_json(shared | job))
        files: Any = self._files | {"main": f'#include "/{_OWN}/{document}.typ"'.encode()}
        inputs = {"template": f"/{template.name}" if template else f"/{_OWN}/cards.typ"}
        root = template.parent if template else TEMPLATES
        return typst.Compiler(files, root=root, font_paths=self._fonts, sys_inputs=inputs, package_path=self._scratch)

    def _compiled(self, document: str, job: dict[str, Any], **options: Any) -> Any:
        with _explained():
            made, warnings = self._compiler(document, job).compile_with_warnings(**options)
        cards = list(self.numbers)
        for warning in warnings:
            if match := _OVERFLOW.search(warning.message):
                self.overflows[cards[int(match[1])], match[2]] = None
            else:
                self.remarks[warning.message] = None
        return made

    def pdf(self, job: dict[str, Any]) -> bytes:
        return bytes(self._compiled("sheets", job, format="pdf", pdf_tags=False))

    def pngs(self, sides: Sequence[tuple[Card, str]], dpi: float, bleed: float) -> list[bytes]:
        """A picture of each card's `front` or `back`."""
        job = {"sides": [(self.numbers[card], side) for card, side in sides], "bleed": bleed}
        made = self._compiled("singles", job, format="png", ppi=dpi)
        return made if isinstance(made, list) else [made]

    def missing(self, characters: Iterable[str]) -> set[str]:
        """Those that no font has."""
        asked = sorted({c for c in characters if not c.isascii() and unicodedata.category(c) != "Cc"})
        with _explained():
            return set(
                json.loads(self._compiler("glyphs", {"characters": asked}).eval("query(<missing>).first().value"))
            )


def _cut(words: str | Sequence[str], most: int) -> str | list[str]:
    return words[:most] if isinstance(words, str) else [each[:most] for each in words]


def _json(data: Any) -> bytes:
    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: clean(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [clean(item) for item in value]
        return _CONTROL.sub(" ", value).strip() if isinstance(value, str) else value

    return json.dumps(clean(data), ensure_ascii=False).encode(errors="replace")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except typst.TypstError as error:
        # The first paragraph shows the place; the rest traces it through our own files.
        raise TemplateError(error.diagnostic.removeprefix("error: ").split("\n\n")[0]) from None
