"""`rules-run print`."""

from __future__ import annotations

import importlib.util
import os
import shlex
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

import click

from dsl.diagnostics import printable
from interpreter.cli import common
from interpreter.cli.failures import FAULTY_INPUT
from interpreter.cli.print_job import Job, Request
from interpreter.errors import SetupError
from interpreter.printing import TEMPLATES, TemplateError, paper
from interpreter.saves.files import Output

T = TypeVar("T")


def _parsed(parse: Callable[[str], T]) -> Callable[[click.Context, click.Parameter, str | None], T | None]:
    def callback(ctx: click.Context, param: click.Parameter, text: str | None) -> T | None:
        try:
            return None if text is None else parse(text)
        except SetupError as error:
            raise click.BadParameter(printable(str(error))) from None

    return callback


def _offset(text: str) -> tuple[float, float]:
    if text.count(",") != 1:
        raise SetupError("write how far right and down the backs move, in millimetres, as in 0.5,-1")
    right, down = (paper.length(part, -paper.MARGIN, paper.MARGIN) for part in text.split(","))
    return right, down


def _base_url(text: str) -> str:
    try:
        parts = urlsplit(text.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise SetupError("write the address of a folder on the web, as in https://example.org/my-game/")
    return quote(parts.geturl().rstrip("/"), safe=":/%@[]+,;=!$&'()*") + "/"


def _folder(text: str) -> Path:
    if not text:
        raise SetupError("the folder needs a name")
    return Path(text)


def _new_template(ctx: click.Context, param: click.Parameter, file: str | None) -> None:
    if file is not None:
        if os.path.lexists(file):
            raise SetupError(f"{file} exists already", "give another name")
        Output(file).write((TEMPLATES / "cards.typ").read_bytes())
        click.echo(printable(f"wrote {file}; use it with: rules-run print GAME --template {shlex.quote(file)}"))
        ctx.exit()


@click.command()
@common.game
@click.option("--out", "-o", metavar="FILE", help="Write a PDF: sheets of cards, the set-up and a score pad.")
@click.option("--png", metavar="FOLDER", callback=_parsed(_folder), help="Write a PNG for each card.")
@click.option("--tabletop", metavar="FOLDER", callback=_parsed(_folder), help="Write decks for Tabletop Simulator.")
@click.option("--players", "-p", type=int, metavar="N", help="Only the cards for so many. Default: all cards.")
@click.option("--since", metavar="OLD", help="Only the cards that differ from these rules, or a recording's.")
@click.option(
    "--size",
    default="poker",
    metavar="SIZE",
    callback=_parsed(paper.card_size),
    help="poker (the default), bridge, tarot, mini, or as in 63x88 or 2.5x3.5in.",
)
@click.option("--paper", "stock", type=click.Choice(list(paper.PAPERS), case_sensitive=False), help="Default: a4.")
@click.option(
    "--bleed",
    metavar="MM",
    callback=_parsed(lambda text: paper.length(text, 0, 10)),
    help="Colour beyond the cut. Default: 0, and neighbours share a cut.",
)
@click.option("--backs/--no-backs", default=None, help="Add the backs. Default: only where they differ.")
@click.option("--flip", type=click.Choice(["long", "short"]), help="The edge that the printer turns on. Default: long.")
@click.option("--offset", metavar="X,Y", callback=_parsed(_offset), help="Move the backs so many mm right and down.")
@click.option("--save-ink", is_flag=True, help="Draw outlines on white.")
@click.option("--dpi", type=common.WholeNumber(30, 1200), metavar="N", help="For --png. Default: 300.")
@click.option(
    "--base-url",
    metavar="URL",
    callback=_parsed(_base_url),
    help="For --tabletop: where you will upload the sheets. Friends online cannot see local files.",
)
@click.option(
    "--template", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Draw cards with this Typst file."
)
@click.option(
    "--new-template",
    metavar="FILE",
    is_eager=True,
    expose_value=False,
    callback=_new_template,
    help="Write the usual template there, to edit, and stop.",
)
@click.option(
    "--fonts",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="More fonts to use.",
)
@common.settings
@common.as_json
def command(**given: Any) -> None:
    """Makes real cards of GAME, on paper or in Tabletop Simulator."""
    request = Request(**given)
    request.check()
    if not all(map(importlib.util.find_spec, ("typst", "PIL"))):
        help = "install the `print` extra: `pip install '.[print]'` in the folder of rules-run"
        raise SetupError("printing needs Typst", help)
    try:
        with tempfile.TemporaryDirectory(prefix="rules-run-") as scratch:
            Job(request).run(Path(scratch))
    except TemplateError as error:
        common.complain(f"{request.template or 'the usual template'}: {error}")
        raise click.exceptions.Exit(FAULTY_INPUT) from None
