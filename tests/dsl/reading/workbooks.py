"""Workbooks made in tests, from tabs given as lists of rows."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl


def xlsx(tabs, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    change(book)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return stream.getvalue()


def strict(tabs):
    """As Excel's "Strict Open XML Spreadsheet"."""
    archive = zipfile.ZipFile(io.BytesIO(xlsx(tabs)))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for kind, rest in (("spreadsheetml", "main"), ("officeDocument", "relationships"), ("drawingml", "main")):
        old, new = f"schemas.openxmlformats.org/{kind}/2006/{rest}", f"purl.oclc.org/ooxml/{kind}/{rest}"
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace("<workbook ", '<workbook conformance="strict" ')
    return zipped(parts)


def ods(tabs):
    """A row may be given as its XML."""

    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f"<table:table-cell><text:p>{escape(value or '')}</text:p></table:table-cell>"

    def row(values):
        return values if isinstance(values, str) else f"<table:table-row>{''.join(map(cell, values))}</table:table-row>"

    body = "".join(f'<table:table table:name="{t}">{"".join(map(row, rows))}</table:table>' for t, rows in tabs.items())
    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    content = f"<office:document-content {' '.join(spaces)}>{body}</office:document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})
