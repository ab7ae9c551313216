"""A game's files, read and joined into one tree."""

from __future__ import annotations

from pathlib import Path

from dsl import limits
from dsl.codes import Code
from dsl.diagnostics import Report, Source, Span
from dsl.format import VERSION
from dsl.reading.bundle import Document, unpack
from dsl.reading.composing import Allowance, compose
from dsl.reading.decoding import SAVE_AS_UTF8, WESTERN, doubt_western
from dsl.reading.files import Files
from dsl.reading.merging import Merger, new_deck
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.reading.problems import Unreadable, shown
from dsl.reading.sheet_list import names_sheets, sheet_requests


def read_game(path: Path, files: Files, report: Report) -> Mapping | None:
    """The game with its bases merged in and its sheet turned into `cards`; None if checking it would be pointless."""
    document = _open(path, files, report)
    return _GameReader(files, report).read(document) if document else None


def read_game_text(text: str, name: str, folder: Path | None, files: Files, report: Report) -> Mapping | None:
    """As `read_game`. Paths start from `folder`; without one, only shipped games can be extended."""
    return _GameReader(files, report).read(Document(name, text, None, folder))


def read_bundle(bundle: object, report: Report) -> Mapping | None:
    """The game that `Files.bundle` stored, read without touching the disk."""
    try:
        document = unpack(bundle)
    except Unreadable as problem:
        report.error(
            Code.UNREADABLE_FILE,
            _nowhere("<saved rules>"),
            f"cannot read the saved rules: {problem.message}",
            problem.help,
        )
        return None
    return _GameReader(None, report).read(document)


def read_file(path: Path, files: Files, report: Report) -> Node | None:
    """One YAML file, with nothing merged into it."""
    document = _open(path, files, report)
    return _compose(document, report, Allowance()) if document else None


def read_text(text: str, name: str, report: Report) -> Node | None:
    """One YAML text. With no content it is an empty scalar."""
    return _compose(Document(name, text), report, Allowance())


def _nowhere(name: str) -> Span:
    return Span(Source(name, ""), 0, 0)


def _open(path: Path, files: Files, report: Report) -> Document | None:
    try:
        return files.open(path)
    except Unreadable as problem:
        report.error(
            Code.UNREADABLE_FILE, _nowhere(str(path)), f"cannot read this file: {problem.message}", problem.help
        )
        return None


def _check_size(size: int, what: str) -> None:
    if size > limits.FILE_BYTES:
        raise Unreadable(f"{what} larger than the limit of {limits.FILE_BYTES // 1_000_000} MB")


def _compose(document: Document, report: Report, allowance: Allowance, named_at: Span | None = None) -> Node | None:
    try:
        _check_size(len(document.data), "it is")
        text = document.text()
        if text.startswith("{\\rtf"):
            raise Unreadable("it is not plain text but rich text", SAVE_AS_UTF8)
    except Unreadable as problem:
        report.error(
            Code.UNREADABLE_FILE, _nowhere(document.name), f"cannot read this file: {problem.message}", problem.help
        )
        return None
    source = Source(document.name, text)
    if named_at:
        source.named_at.append(named_at)
    root = compose(source, report, allowance)
    if document.encoding == WESTERN:
        doubt_western(source, report)
    return root


class _GameReader:
    """Without `files`, references lead only where the documents say that they led before."""

    def __init__(self, files: Files | None, report: Report) -> None:
        self._files = files
        self._report = report
        self._allowance = Allowance()
        self._layers: dict[Document, Mapping] = {}
        self._sizes: dict[Document, int] = {}

    def read(self, game: Document) -> Mapping | None:
        if self._files:
            self._files.begin(game)
        self._sizes[game] = len(game.data)
        if not self._gather([game]):
            return None
        merger, merged = Merger(self._report), None
        for layer, (document, tree) in enumerate(self._layers.items()):
            if layer:
                _set_layer(tree, layer)
            own = {name: entry for name, entry in tree.entries.items() if name != "extends"}
            if document is not game:
                own.pop("examples", None)
            sheets = own.pop("cards") if names_sheets(tree.get("cards")) else None
            inherited = merged.get("cards") if merged else None
            merged = merger.merge_game(merged, Mapping(tree.span, own))
            if sheets:
                cards = self._cards_from_sheets(document, sheets[1], inherited, layer)
                if cards is None:
                    return None
                merged.entries["cards"] = sheets[0], cards
        return merged

    def _gather(self, chain: list[Document], named_at: Span | None = None) -> bool:
        """Add the last of a chain of variants to the layers, after its bases."""
        document = chain[-1]
        tree = self._tree(document, named_at)
        if tree is None:
            return False
        extends = tree.get("extends")
        references = [] if extends is None else extends.items if isinstance(extends, Sequence) else [extends]
        for reference in references:
            base = self._base(chain, reference)
            if base in self._layers:
                self._layers[base].span.source.named_at.append(reference.span)
            elif base is None or not self._gather([*chain, base], reference.span):
                return False
        self._layers[document] = tree
        return True

    def _tree(self, document: Document, named_at: Span | None) -> Mapping | None:
        tree = _compose(document, self._report, self._allowance, named_at)
        if tree is None:
            return None
        if not isinstance(tree, Mapping):
            self._report.error(Code.WRONG_FILE, tree.span, *_not_a_game(tree, document.name))
            return None
        version = tree.get("format")
        if isinstance(version, Scalar) and version.text.isdecimal() and int(version.text[:9]) > VERSION:
            message = f"this file is in format {version.text[:9]}, and this rules-run reads format {VERSION}"
            self._report.error(Code.NEWER_FORMAT, version.span, message, "upgrade rules-run")
            return None
        return tree

    def _base(self, chain: list[Document], reference: Node) -> Document | None:
        if not isinstance(reference, Scalar) or not reference.text:
            self._report.error(
                Code.BAD_EXTENDS, reference.span, "`extends` needs a shipped game's name or a file's path"
            )
            return None
        if len(chain) > limits.EXTENDS_DEPTH:
            self._report.error(
                Code.OVER_LIMIT, reference.span, f"`extends` goes more than {limits.EXTENDS_DEPTH} files deep"
            )
            return None
        base = self._follow(chain[-1], reference, game=True)
        if base in chain:
            circle = " extends ".join(f"`{each.name}`" for each in [*chain[chain.index(base) :], base])
            self._report.error(Code.BAD_EXTENDS, reference.span, "a game cannot extend itself", notes=[circle])
            return None
        return base

    def _follow(self, origin: Document, reference: Scalar, *, game: bool) -> Document | None:
        try:
            found = origin.refers.get(reference.text)
            if found is None:
                if self._files is None:
                    raise Unreadable("it is not among the saved files")
                found = self._files.follow(origin, reference.text, game=game)
            self._sizes[found] = len(found.data)
            _check_size(sum(self._sizes.values()), "with it, the game's files are")
            if len(self._sizes) > limits.EXTENDS_FILES:
                raise Unreadable(f"a game is made of at most {limits.EXTENDS_FILES} files")
        except Unreadable as problem:
            self._report.error(
                Code.UNREADABLE_FILE,
                reference.span,
                f"cannot read {shown(reference.text)}: {problem.message}",
                problem.help,
            )
            return None
        return found

    def _cards_from_sheets(self, origin: Document, section: Node, base: Node | None, layer: int) -> Mapping | None:
        from dsl.reading.sheets import Names, read_deck  # most games have no sheet

        sheets = []
        for request in sheet_requests(section, self._report) or ():
            sheet = self._follow(origin, request.file, game=False)
            if sheet is None:
                return None
            sheet.is_sheet = True
            sheets.append((request, sheet))
        deck = read_deck(sheets, Names(list(self._layers.values()), layer), self._report, self._allowance)
        if deck is None:
            return None
        _set_layer(deck.cards, layer)
        if not isinstance(base, Mapping):
            return deck.cards
        these = "these sheets have" if sheets[1:] else "this sheet has"
        for kind in base.entries.keys() - deck.cards.entries.keys():
            self._report.removed[kind] = sheets[0][0].file.span, f"{these} no {shown(kind)}"
        return new_deck(base, deck.cards, deck.keys, self._report)


def _not_a_game(tree: Node, name: str) -> tuple[str, str]:
    if name.lower().endswith((".csv", ".tsv")):
        return "this is a sheet of cards, not a game", f"name it in a game file: `cards: {Path(name).name}`"
    help = "a game begins with lines such as `name: My game` and `players: 2..4`, and a variant with `extends: GAME`"
    if isinstance(tree, Scalar) and not tree.text:
        return "this file is empty", help
    return f"this file holds {'a list' if isinstance(tree, Sequence) else 'plain text'}, not a game's sections", help


def _set_layer(tree: Node, layer: int) -> None:
    waiting = [tree]
    while waiting:
        match waiting.pop():
            case Scalar() as scalar:
                scalar.layer = layer
            case Sequence(items=items):
                waiting += items
            case Mapping(entries=entries):
                waiting += (node for entry in entries.values() for node in entry)
