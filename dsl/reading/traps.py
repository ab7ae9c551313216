"""Text that is valid YAML, but that YAML reads otherwise than its writer meant."""

from __future__ import annotations

import re

from dsl.codes import Code
from dsl.reading.allowing import ALLOW
from dsl.reading.draft import Edit
from dsl.reading.slips import CURLY_QUOTES, TIGHT_COLON, WIDE_COLON, Slip, quote_help, quoting, tight_colon, wide_colon

_SWALLOWED_ITEM = re.compile(r"\n *(-) ")
_HASH = re.compile(r" (#.*)")
_SURELY_TEXT = re.compile(r"#(?: ?\{|\d|[0-9a-fA-F]{6}\b)")
_LONGEST_ITEM = 2_000


def check_unspaced_key(text: str, start: int, end: int) -> None:
    """`per:player` where a key could stand is one piece of text to YAML."""
    if found := TIGHT_COLON.match(text, start, end + 1):
        raise tight_colon(found)


def check_wide_colon(text: str, start: int, end: int, *, is_key: bool, in_list: bool) -> None:
    """An action's name may hold such a colon, and so may a move, so there it must look like the end of a key."""
    found = WIDE_COLON.match(text, start, end)
    if not found or (in_list and not found[1].isascii()):
        return
    if not is_key or text.startswith(("{", "[", '"', " {", " [", ' "'), found.end()):
        raise wide_colon(found)


def check_swallowed_item(text: str, start: int, end: int) -> None:
    """An item that is indented too far becomes the end of the item above."""
    if found := _SWALLOWED_ITEM.search(text, start, end):
        message = "this item is indented further than the one above, so YAML joins the two"
        help = "line up the dashes; if this is a minus, put it at the end of the line above"
        raise Slip(Code.YAML_INDENTATION, found.start(1), found.end(1), message, help)


def check_split_item(text: str, start: int, end: int, value: str) -> None:
    """Inside `[...]` or `{...}`, a comma or a bracket ends a value, even between round brackets."""
    cut = text[end : end + 1]
    unfinished = value.count("(") > value.count(")") or (value[:1] in CURLY_QUOTES and value[-1] not in "\u201d\u2019")
    if cut not in ("[", "{") and not (cut == "," and unfinished):
        return
    whole = _item_end(text, start)
    if whole is not None and whole > end:
        message = f"inside `[...]` or `{{...}}`, YAML ends a value at this {'comma' if cut == ',' else 'bracket'}"
        raise Slip(Code.NEEDS_QUOTES, end, end + 1, message, quote_help(text[start:whole]), quoting(text, start, whole))


def _item_end(text: str, start: int) -> int | None:
    depth = 0
    for index, char in enumerate(text[start : start + _LONGEST_ITEM], start):
        if depth == 0 and char in ",]}\n":
            return start + len(text[start:index].rstrip())
        if char == "\n":
            break
        depth += (char in "([{\u201c") - (char in ")]}\u201d")
    return None


def key_without_value(text: str, value_start: int, start: int, end: int, free_text: bool) -> Slip:
    """`{text: Draw two, keep one}` has a second key, `keep one`."""
    comma = max(text.rfind(",", value_start, start), value_start)
    whole = text[value_start:end]
    message = "inside `{...}`, YAML ends a value at this comma, and what follows has no `key:`"
    if free_text:
        return Slip(Code.NEEDS_QUOTES, comma, comma + 1, message, quote_help(whole), quoting(text, value_start, end))
    help = "write `key: value` after it, or put a list in square brackets"
    return Slip(Code.YAML_COLON, comma, comma + 1, message, help, [Edit(comma, " " * (end - comma), overwrite=True)])


def cut_by_comment(text: str, start: int, end: int, key: str) -> Slip | None:
    """Free text that ` #` cuts short, certainly or perhaps. Two spaces before a `#` mark a real comment."""
    found = _HASH.match(text, end)
    if not found or ALLOW.match(found[1]):
        return None
    certain = bool(_SURELY_TEXT.match(found[1]))
    if not certain and found[1][1:2] in ("", " ", "#") and (start == end or key in ("name", "back", "image")):
        return None
    help = quote_help(text[start : found.end()].strip()) + "; or, before a comment, leave two spaces"
    code = Code.NEEDS_QUOTES if certain else Code.TEXT_CUT_SHORT
    return Slip(code, end + 1, found.end(), "YAML takes ` #` for the start of a comment, and drops the rest", help)
