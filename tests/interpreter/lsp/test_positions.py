import pytest
from lsprotocol import types as lsp

from dsl.diagnostics import Span
from interpreter.lsp.positions import Document

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
WORD = "cafe\u0301"  # with its accent apart, as macOS writes it


@pytest.mark.parametrize("encoding", CODECS)
@pytest.mark.parametrize(("above", "line"), [("", 0), ("a\r\n", 1), ("a\rb\n", 2), ("a\r\r\n", 2), ("a\u2028b\n", 1)])
@pytest.mark.parametrize(
    "before", ["", "\ufeff", "😀 é ", "e\u0301e\u0301 ", "a\u200b\u00adb \u200e", "\u1112\u1161\u11ab "]
)
def test_a_word_is_found_where_the_editor_has_it(encoding, above, line, before):
    codec, width = CODECS[encoding]
    document = Document("game.yaml", f"{above}{before}{WORD}\u200b z\n", encoding)
    start = document.source.text.index("café")
    first, last = (lsp.Position(line, len(text.encode(codec)) // width) for text in (before, before + WORD))
    assert document.range(Span(document.source, start, start + 4)) == lsp.Range(first, last)
    assert (document.offset(first), document.offset(last)) == (start, start + 4)


def test_a_position_past_the_end_is_the_end():
    document = Document("game.yaml", "ab\ncd", "utf-16")
    assert [document.offset(lsp.Position(*place)) for place in ((0, 9), (7, 0))] == [2, 5]
