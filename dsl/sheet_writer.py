"""The deck as a spreadsheet that `cards: deck.csv` reads back as the same deck."""

from __future__ import annotations

import csv
import io
import re
from typing import ClassVar

import yaml

from dsl import limits
from dsl.format import FORMULA_STARTS
from dsl.model import types as t
from dsl.model.expressions import Attribute, Constant
from dsl.model.rules import Face, Rules, Stock
from dsl.reading.nodes import Node, Scalar, Sequence

_RUN_BASE = re.compile(r"run\s+base(?:\s+as\s+(.*))?", re.DOTALL)


def cards_csv(rules: Rules) -> str:
    """One row for each distinct card and starting zone, with options worked in.

    No cell is one that a spreadsheet would run as a formula. Text beyond ASCII comes after a byte order mark, without
    which Excel misreads it.
    """
    rows = [_row(rules, face, stock) for face in rules.faces for stock in face.stock]
    # Beside a `name` column, a kind keeps its capitals.
    always = {
        "copies",
        *rules.attributes,
        *(["name"] if any(face.kind != face.kind.lower() for face in rules.faces) else []),
    }
    columns = [key for key in rows[0] if key in always or any(row[key] for row in rows)]
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_as_text(row[key]) for key in columns] for row in rows)
    text = sheet.getvalue()
    return text if text.isascii() else "\ufeff" + text


def _as_text(cell: str) -> str:
    risky = cell.lstrip("'").startswith(FORMULA_STARTS) and not re.fullmatch(r"-[0-9]+", cell)
    return "'" + cell if risky else cell


def _row(rules: Rules, face: Face, stock: Stock) -> dict[str, str]:
    zone = stock.zone
    copies, fewest = _copies({n: count // len(zone.holders(n)) for n, count in stock.copies.items()})
    row = {"kind": face.kind, "name": face.name, "copies": copies, "min_players": fewest}
    key = zone.per_value.values[stock.key] if zone.per_value else stock.key + 1
    key = zone.one_grid.text(stock.key) if zone.one_grid else key
    start = "players." * zone.per_player + zone.name + f"[{key}]" * bool(zone.per_value or zone.count)
    row["starts_in"] = "" if start == next(iter(rules.zones)) else start
    row |= {name: _cell(face, attribute) for name, attribute in rules.attributes.items()}
    texts = {"text": face.rules_text, "back": face.back, "image": face.image}
    texts["abilities"] = steps_text(face.written["abilities"]) if "abilities" in face.written else ""
    return row | {key: text for key, text in texts.items() if key not in rules.attributes}


def _copies(by_players: dict[int, int]) -> tuple[str, str]:
    """The `copies` and `min_players` cells. Braces keep a spreadsheet from taking `3: 5` for a time."""
    changes = {players: count for players, count in by_players.items() if count != by_players.get(players - 1)}
    fewest = ""
    if len(changes) > 1 and changes[min(changes)] == 0:
        del changes[min(changes)]
        if len(changes) == 1:
            fewest = str(min(changes))
        else:
            changes = {min(by_players): 0} | changes
    if len(changes) == 1:
        return str(*changes.values()), fewest
    return "{" + ", ".join(f"{players}: {count}" for players, count in changes.items()) + "}", fewest


def _cell(face: Face, attribute: Attribute) -> str:
    if attribute.form == "data":
        return _constant(face.data[attribute.name], attribute.type)
    node = face.written.get(attribute.name)
    if node is None:
        return ""
    if attribute.form == "formula":
        return _formula(node)
    return steps_text(node)


def steps_text(node: Node) -> str:
    """A card's steps on one line."""
    steps = _steps(node, node.replaces)
    if isinstance(steps, str):
        return " ".join(steps.split())
    flow = yaml.dump(
        steps, Dumper=_Untyped, default_flow_style=True, sort_keys=False, allow_unicode=True, width=limits.FILE_BYTES
    )
    return flow.strip()


def _constant(value: Constant, type: t.Type) -> str:
    if isinstance(value, tuple):
        # Brackets keep a spreadsheet from taking `1, 2` for a decimal or a date.
        items = (_constant(item, type.element) or ("no" if type.element == t.FLAG else "none") for item in value)
        return f"[{', '.join(items)}]" if value else ""
    if type.values:
        return "" if value == t.NO_VALUE else type.values.values[value]
    if type == t.FLAG:
        return "yes" if value else ""
    return str(value)


def _formula(node: Node) -> str:
    """With `base` written out, since a sheet stands on its own."""
    assert isinstance(node, Scalar)
    text = " ".join(node.text.split())
    base = node.replaces
    return text if base is None else re.sub(r"\bbase\b", lambda _: f"({_formula(base)})", text)


def _steps(node: Node, base: Node | None, key: str = "") -> object:
    if isinstance(node, Sequence):
        return [_steps(item, base) for item in node.items]
    if not isinstance(node, Scalar):
        return {name: _steps(value, base, name) for name, (_, value) in node.entries.items()}
    found = _RUN_BASE.fullmatch(node.text.strip())
    if base is None or not found or key in ("say", "prompt"):
        return node.text
    steps = _steps(base, base.replaces)
    return {"each": found[1], "do": steps} if found[1] else steps


class _Untyped(yaml.SafeDumper):
    """Every scalar is text to the reader, so `2` and `true` need no quotes."""

    yaml_implicit_resolvers: ClassVar[dict[object, object]] = {}  # type: ignore[misc]
