"""The protocol: editors' documents and positions on one side, sources and spans on the other."""

from __future__ import annotations

import re
from importlib import metadata
from pathlib import Path

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from dsl.diagnostics import Diagnostic, Span
from dsl.reading.sheets.grid import SheetSource
from interpreter.lsp.analysis import Analysis, analyse
from interpreter.lsp.completion import complete
from interpreter.lsp.cursor import locate
from interpreter.lsp.lookup import look_up
from interpreter.lsp.positions import Document
from interpreter.play.loading import SHIPPED, shipped_bases

_KINDS = {
    "key": lsp.CompletionItemKind.Property,
    "word": lsp.CompletionItemKind.Keyword,
    "value": lsp.CompletionItemKind.EnumMember,
    "option": lsp.CompletionItemKind.Constant,
    **dict.fromkeys(("attribute", "row"), lsp.CompletionItemKind.Field),
    **dict.fromkeys(("function", "definition", "phase", "menu"), lsp.CompletionItemKind.Function),
}
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_NAMES_SHEET = re.compile(r"^cards: *[^\s#{].*", re.MULTILINE)
_NAMES_BASE = re.compile(r"^extends:.*", re.MULTILINE)
_TOP = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))


def create_server() -> LanguageServer:
    try:
        version = metadata.version("rules-run")
    except metadata.PackageNotFoundError:
        version = "unknown"
    server = LanguageServer("rules-run", version, text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
    editor = _Editor(server)

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        editor.changed(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        editor.closed(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "(", "{"]))
    def completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        return editor.completion(params.text_document.uri, params.position)

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        return editor.hover(params.text_document.uri, params.position)

    @server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
    def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
        return editor.definition(params.text_document.uri, params.position)

    return server


def _path(uri: str) -> Path | None:
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


class _Editor:
    """The open documents."""

    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.documents: dict[str, Document] = {}
        self.latest: dict[str, Analysis] = {}
        # The latest analysis in which the text could be read, so that names are still known in the middle of an edit.
        self.readable: dict[str, Analysis] = {}

    def document(self, name: str, text: str) -> Document:
        encoding = self.server.workspace.position_encoding or lsp.PositionEncodingKind.Utf16
        return Document(name, text, lsp.PositionEncodingKind(encoding).value)

    def changed(self, uri: str) -> None:
        text = self.server.workspace.get_text_document(uri).source
        self.documents[uri] = self.document(str(_path(uri) or uri), text)
        self.check(uri)
        self.check_variants_of(uri)

    def closed(self, uri: str) -> None:
        for table in (self.documents, self.latest, self.readable):
            table.pop(uri, None)
        self.server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))
        self.check_variants_of(uri)

    def check_variants_of(self, uri: str) -> None:
        for other, analysis in list(self.latest.items()):
            if other != uri and _path(uri) in analysis.files:
                self.check(other)

    def check(self, uri: str) -> None:
        source, path = self.documents[uri].source, _path(uri)
        unsaved = {each.source.name: each.source.text for other, each in self.documents.items() if _path(other)}
        found = self.latest[uri] = analyse(source.text, source.name, path and path.parent, SHIPPED, unsaved)
        if found.symbols:
            self.readable[uri] = found
        diagnostics = [self.diagnostic(self.documents[uri], each) for each in found.diagnostics]
        self.server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics))

    def diagnostic(self, document: Document, found: Diagnostic) -> lsp.Diagnostic:
        """A mistake in a base or a sheet is shown on the line that brings that file in."""
        lines = [found.message, *(f"note: {note}" for note in found.notes), *[f"help: {found.help}"] * bool(found.help)]
        message, severity = "\n".join(lines), _SEVERITIES[found.severity]
        source, code = document.source, found.code and found.code.value
        # An example with options has the rules read again, from a copy that keeps only the files' last names.
        if found.file == source.name or found.span.source.text == source.text:
            return lsp.Diagnostic(document.range(found.span), message, severity, code, source="rules-run")
        line = _NAMES_SHEET.search(source.text) if isinstance(found.span.source, SheetSource) else None
        line = line or _NAMES_BASE.search(source.text)
        place = document.range(Span(source, *line.span())) if line else _TOP
        related = [lsp.DiagnosticRelatedInformation(self.location(found.span), found.message)]
        message = f"{Path(found.file).name}:{found.line}:{found.column}: {message}"
        return lsp.Diagnostic(place, message, severity, code, source="rules-run", related_information=related)

    def completion(self, uri: str, position: lsp.Position) -> list[lsp.CompletionItem]:
        if uri not in self.documents:
            return []
        source, offset = self.documents[uri].source, self.documents[uri].offset(position)
        suggestions = complete(locate(source.text, offset), self.known(uri, offset), shipped_bases())
        colon = "" if re.compile(r"\w*:").match(source.text, offset) else ": "
        return [
            lsp.CompletionItem(
                each.text,
                kind=_KINDS.get(each.role, lsp.CompletionItemKind.Variable),
                detail=each.about or None,
                insert_text=each.text + colon * (each.role == "key"),
                sort_text=f"{order:05}",
            )
            for order, each in enumerate(suggestions)
        ]

    def known(self, uri: str, offset: int) -> Analysis:
        """The names of the game. If it has never been readable, the line being typed is left out."""
        if uri in self.readable:
            return self.readable[uri]
        source, path = self.documents[uri].source, _path(uri)
        before, after = source.text[:offset].rpartition("\n")[0], source.text[offset:].partition("\n")[2]
        return analyse(f"{before}\n\n{after}", source.name, path and path.parent, SHIPPED, {})

    def hover(self, uri: str, position: lsp.Position) -> lsp.Hover | None:
        if (document := self.documents.get(uri)) is None:
            return None
        found = look_up(document.source, document.offset(position), self.readable.get(uri, Analysis()))
        if not found:
            return None
        # Plain text, so that nothing in a game's file is taken for a link or a picture.
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, found.about), document.range(found.word))

    def definition(self, uri: str, position: lsp.Position) -> lsp.Location | None:
        if uri not in self.documents:
            return None
        source, offset = self.documents[uri].source, self.documents[uri].offset(position)
        if locate(source.text, offset).path in (("extends",), ("cards",)) and (file := self.file_at(uri, offset)):
            return lsp.Location(file.absolute().as_uri(), _TOP)
        found = look_up(source, offset, self.readable.get(uri, Analysis()))
        return self.location(found.declared) if found and found.declared else None

    def file_at(self, uri: str, offset: int) -> Path | None:
        words = re.finditer(r"[^\s,\[\]\"']+", self.documents[uri].source.text)
        written = Path(next((word[0] for word in words if word.end() >= offset), "")).name
        return next(
            (path for path in self.latest[uri].files if written in (path.name, path.stem) and path.is_file()), None
        )

    def location(self, span: Span) -> lsp.Location:
        name = span.source.name
        if isinstance(span.source, SheetSource):
            first, last = (lsp.Position(span.source.locate(end)[0] - 1, 0) for end in (span.start, span.end))
            return lsp.Location(Path(name).absolute().as_uri(), lsp.Range(first, last))
        for uri, document in self.documents.items():
            if document.source.name == name:
                return lsp.Location(uri, document.range(span))
        try:
            text = Path(name).read_text(encoding="utf-8-sig")  # as the editor will show it
        except (OSError, ValueError):
            text = span.source.text
        return lsp.Location(Path(name).absolute().as_uri(), self.document(name, text).range(span))
