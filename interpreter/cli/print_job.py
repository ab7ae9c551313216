"""One run of `rules-run print`: what was asked for, the files that it writes, and what it says."""

from __future__ import annotations

import os
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click

from dsl.codes import Code
from dsl.diagnostics import Diagnostic, RulesError, printable
from dsl.reading.files import GAME_SUFFIXES
from interpreter.cli import common
from interpreter.errors import SaveError
from interpreter.play.game import Game
from interpreter.play.loading import load, locate
from interpreter.printing import paper
from interpreter.printing.deck import Card, changes, deck_of
from interpreter.printing.set_up import set_up
from interpreter.printing.singles import MOST_PIXELS, pngs, singles, slug
from interpreter.printing.summary import Summary, summary
from interpreter.saves import read_save, restore
from interpreter.saves.files import Output

if TYPE_CHECKING:
    from interpreter.printing.typesetter import Typesetter


@dataclass(frozen=True)
class Request:
    game: str
    out: str | None
    png: Path | None
    tabletop: Path | None
    players: int | None
    since: str | None
    size: paper.Size
    stock: str | None
    bleed: float | None
    backs: bool | None
    flip: paper.Flip | None
    offset: tuple[float, float] | None
    save_ink: bool
    dpi: int | None
    base_url: str | None
    template: Path | None
    fonts: Path | None
    settings: dict[str, str]
    as_json: bool

    def check(self) -> None:
        has_pdf, has_png = self.out is not None, self.png is not None
        if not (has_pdf or has_png or self.tabletop):
            raise click.UsageError("say what to make: --out cards.pdf, --png FOLDER or --tabletop FOLDER")
        for flag, value, needs, present in (
            ("--paper", self.stock, "--out", has_pdf),
            ("--flip", self.flip, "--out, with backs", has_pdf and self.backs is not False),
            ("--offset", self.offset, "--out, with backs", has_pdf and self.backs is not False),
            ("--bleed", self.bleed, "--out or --png", has_pdf or has_png),
            ("--dpi", self.dpi, "--png", has_png),
            ("--base-url", self.base_url, "--tabletop", self.tabletop),
        ):
            if value is not None and not present:
                raise click.UsageError(f"{flag} is for {needs}")
        if self.since is not None and self.tabletop:
            raise click.UsageError("--tabletop writes whole decks, and takes no --since")
        if self.out and Path(self.out).suffix.lower() not in (".pdf", ""):
            raise click.UsageError("--out writes a PDF, so end its name in .pdf; for pictures, use --png FOLDER")
        if has_png and max(self.size) / paper.INCH * (self.dpi or 0) > MOST_PIXELS:
            raise click.UsageError(f"a PNG may be {MOST_PIXELS:,} pixels long at most: lower --dpi")


class Job:
    """Making it checks everything that can be checked before the long work."""

    def __init__(self, request: Request) -> None:
        self.request, self.game = request, common.load_game(request.game, request.settings)
        self.folder, self.stem = locate(request.game).parent, slug(locate(request.game).stem)
        self.players = None if request.players is None else self.game.seats(request.players)
        self.cards = deck_of(self.game.rules, self.players)
        if not self.cards:
            self.game.compiled(self.players)  # It says so, at the right place.
        differ = len({face.back for face in self.game.rules.faces}) > 1
        self.backs = bool(differ or request.flip or request.offset) if request.backs is None else request.backs
        self.games, self.take_out = [self.game], list[Card]()
        self.keep = {str(request.template): "the template"} if request.template else {}
        if request.since is not None:
            old, old_folder = _older(request.since)
            before = deck_of(old.rules, self.players if self.players in old.players else None)
            self.cards, self.take_out = changes(before, old_folder, self.cards, self.folder)
            self.games.append(old)
            self.keep[request.since] = "the file for --since"
        self.grid, self.pdf = None, None
        if request.out is not None:
            self.grid = paper.Grid.of(paper.PAPERS[request.stock or "a4"], request.size, request.bleed or 0)
            self.pdf = Output(request.out, *self.games, keep=self.keep)
            self.keep[request.out] = "the file for --out"
        self.singles = singles(self.cards, self.backs) if request.png else []
        self.pngs = {single.name: self._inside(request.png, single.name) for single in self.singles if request.png}
        if request.tabletop:
            for suffix in (".json", ".png"):
                self._inside(request.tabletop, self.stem + suffix)
        self.files: dict[str, None] = {}
        self.lines: list[str] = []

    def _inside(self, folder: Path, name: str) -> Output:
        # Setting every PNG against every picture would take time with the square of the deck.
        is_suspect = not name.endswith(".png") or _real_name(folder / name) in self._input_names
        return Output(folder / name, *self.games if is_suspect else (), keep=self.keep, parents=True)

    @cached_property
    def _input_names(self) -> set[str]:
        paths = [path for game in self.games for path in game.files.paths]
        pictures = {face.image.replace("\\", "/") for game in self.games for face in game.rules.faces} - {""}
        paths += [folder / name for folder in {path.parent for path in paths} for name in pictures if "\0" not in name]
        return set(map(_real_name, paths))

    def _write(self, output: Output, data: bytes) -> None:
        if output.name not in self.files:
            output.write(data)
            self.files[output.name] = None

    def run(self, scratch: Path) -> None:
        from interpreter.printing.flaws import Flaw, flaws
        from interpreter.printing.typesetter import Style, Typesetter

        request = self.request
        style = Style(
            request.size,
            request.bleed or 0,
            request.save_ink,
            request.template,
            request.fonts,
            max(300, request.dpi or 0),
        )
        typesetter, found, page = Typesetter(self.cards, self.folder, style, scratch), [], None
        if self.pdf:
            try:
                steps = set_up(self.game, self.game.players if self.players is None else [self.players])
            except RulesError as error:  # Unfinished rules are no reason to go without cards.
                first, steps = error.diagnostics[0], []
                message = f"the last page cannot tell the set-up: {first.message}"
                if not first.span.allows(Code.SET_UP_FAILED):
                    found.append(
                        Flaw(Diagnostic.of(Code.SET_UP_FAILED, first.span, message, first.help, first.notes), ())
                    )
            page = summary(self.game, self.players, steps, self.take_out)
            self._sheets(typesetter, page)
        if request.png:
            self._singles(typesetter, request.png)
        if request.tabletop:
            self._tabletop(typesetter, request.tabletop)
        found += flaws(typesetter, self.game, page)
        for remark in typesetter.remarks:
            common.warn(f"{request.template or 'Typst'}: {remark}")
        if not request.as_json:
            common.show_diagnostics(flaw.diagnostic for flaw in found)
        self._report([common.diagnostic_json(flaw.diagnostic) | {"cards": list(flaw.cards)} for flaw in found])

    def _sheets(self, typesetter: Typesetter, page: Summary) -> None:
        from interpreter.printing.sheets import pdf

        assert self.pdf and self.grid
        flip = (self.request.flip or "long") if self.backs else None
        self._write(self.pdf, pdf(typesetter, self.cards, page, self.grid, flip, self.request.offset or (0, 0)))
        if not self.cards:
            rest = "the rules and the last page" if page.rules else "the last page"
            self.lines.append(f"wrote {self.pdf.name}: only {rest}, since no card is new or changed")
            return
        sheets = common.counted(self.grid.sheets(len(self.cards)), "sheet")
        what = f"{common.counted(len(self.cards), 'card')} on {sheets} of {(self.request.stock or 'a4').title()}"
        sides = f"on both sides, flipped on the {flip} edge" if flip else "on one side; --backs adds the backs"
        self.lines += [f"wrote {self.pdf.name}: {what}, and the set-up", f"  print it at actual size, {sides}"]

    def _singles(self, typesetter: Typesetter, folder: Path) -> None:
        for single, data in pngs(typesetter, self.singles, self.request.dpi or 300):
            self._write(self.pngs[single.name], data)
        self.lines.append(f"wrote {common.counted(len(self.pngs), 'PNG')} in {folder}")
        if others := sorted({path.name for path in folder.glob("*_[0-9]*.png")} - set(self.pngs)):
            self.lines.append(f"  it also holds {len(others):,} from before, such as {others[0]}")

    def _tabletop(self, typesetter: Typesetter, folder: Path) -> None:
        from interpreter.printing.tabletop import files

        base = self.request.base_url

        def address(name: str) -> str:
            return base + quote(name) if base else f"file:///{folder.resolve() / name}"

        for name, data in files(typesetter, self.game, self.cards, self.stem, address):
            self._write(self._inside(folder, name), data)
        self.lines += [
            f"wrote {folder / self.stem}.json: {common.counted(len(self.cards), 'card')} for Tabletop Simulator",
            f"  copy it and {self.stem}.png to the program's folder Saves/Saved Objects",
            f"  upload the .jpg files in {folder} to {base}"
            if base
            else "  friends online cannot see pictures on your computer: upload the .jpg files, and add --base-url URL",
        ]

    def _report(self, diagnostics: list[dict[str, Any]]) -> None:
        err = bool(self.pdf and self.pdf.is_stream)  # The PDF itself may be on standard output.
        if self.request.as_json:
            common.print_json(
                {
                    "game": self.game.name,
                    "players": self.players,
                    "total": len(self.cards),
                    "cards": _listed(self.cards),
                    "take_out": _listed(self.take_out),
                    "sheets": self.grid.sheets(len(self.cards)) if self.grid else None,
                    "files": list(self.files),
                    "warnings": len(diagnostics),
                    "diagnostics": diagnostics,
                }
            )
            return
        if self.request.since is not None:
            for heading, cards in (("new or changed", self.cards), ("take out", self.take_out)):
                click.echo(f"{heading}: {common.counted(len(cards), 'card')}", err=err)
                for card, copies in Counter(cards).items():
                    click.echo(printable(f"{copies:>5}  {card.label}"), err=err)
        for line in self.lines:
            click.echo(printable(line), err=err)


def _real_name(path: Path) -> str:
    return unicodedata.normalize("NFC", Path(os.path.realpath(path)).name).casefold()


def _listed(cards: Sequence[Card]) -> list[dict[str, Any]]:
    return [
        {"id": card.look.id, "name": card.look.title, "copies": copies, "players": card.players, "zone": card.zone}
        for card, copies in Counter(cards).items()
    ]


def _older(name: str) -> tuple[Game, Path | None]:
    """The game in a rules file or a recording, and the folder of its pictures."""
    path = locate(name)
    if path.suffix.lower() not in GAME_SUFFIXES and os.path.isfile(path):  # noqa: PTH113 - it never raises
        text = read_save(path)
        if path.suffix.lower() == ".json" or b"{" in text[:8]:
            try:
                return restore(text).game, None
            except SaveError as error:
                raise SaveError(f"{name}: {error.message}", error.help) from None
    return load(name), path.parent
