"""Types a grid's slots, and the built-ins about where and how cards lie."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl.builtins import Builtin
from dsl.checking import melds
from dsl.checking.fitting import cards_in_zones, read, unknown
from dsl.checking.names import Scope
from dsl.codes import Code
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.syntax import tree

if TYPE_CHECKING:
    from dsl.checking.expressions import Expressions

_FACINGS, _LINES = (Builtin.FACE_UP, Builtin.FACE_DOWN), (Builtin.ROWS, Builtin.COLUMNS)
_OF_ONE_SLOT = (Builtin.ROW, Builtin.COLUMN, Builtin.NEIGHBOURS)
ARGUMENTS = {**dict.fromkeys((*_FACINGS, *_LINES, *_OF_ONE_SLOT), (1,)), Builtin.REGIONS: (1, 2)}


def is_grid(expr: x.Expr) -> bool:
    return isinstance(expr, x.Family) and isinstance(expr.store, x.Zone) and expr.store.grid is not None


def check_slot(checker: Expressions, parsed: tree.Index, of: x.Expr, scope: Scope) -> x.Expr:
    row = checker.want(parsed.position, scope, t.NUMBER)
    column = checker.want(parsed.column, scope, t.NUMBER) if parsed.column else None
    if not (isinstance(of, x.Family) and isinstance(of.store, x.Zone) and of.store.grid):
        if not of.type.is_unknown:
            message, help = "only a grid has rows and columns", "give the zone a `grid`, or write one number"
            checker.report.error(Code.WRONG_TYPE, of.span, message, help)
        return unknown(parsed.span)
    if column is None:
        help = f"the first card goes to `{of.span.text}[0, 0]`"
        checker.report.error(Code.WRONG_TYPE, parsed.span, "a slot of a grid that grows needs a row and a column", help)
        return unknown(parsed.span)
    grids = of.store.grid.values()
    for word, number, ranges in (
        ("row", row, [grid.row_numbers for grid in grids]),
        ("column", column, [grid.column_numbers for grid in grids]),
    ):
        if (
            isinstance(number, x.Literal)
            and number.type == t.NUMBER
            and number.value not in (most := max(ranges, key=len))
        ):
            message = f"`{of.store.name}` has no {word} {number.value}: they run from {most[0]} to {most[-1]}"
            checker.report.error(Code.OUT_OF_RANGE, number.span, message)
    return x.Place(parsed.span, t.ZONE, of.store, of.owner, row, column)


def check_layout(checker: Expressions, call: tree.Call, builtin: Builtin, scope: Scope) -> x.Expr:
    """The call has one of the numbers of arguments in `ARGUMENTS`."""
    span = call.span
    if call.arguments[1:]:
        groups = melds.check_melds(checker, call, Builtin.GROUP_BY, scope)
        alike = x.Local("group", span, t.CARDS, source=groups)
        regions = x.Call(span, melds.MELDS, builtin, (read(alike),))
        return groups if groups.type.is_unknown else x.Flatten(span, melds.MELDS, groups, alike, regions)
    given = checker.check(call.arguments[0], scope)
    if builtin in _FACINGS and given.type == t.CARD:
        return x.Call(span, t.FLAG, builtin, (given,))
    if builtin not in _OF_ONE_SLOT:
        items = checker.one_or_more(given, t.ZONE if builtin in _LINES else t.CARD)
        type = t.CARDS if builtin in _FACINGS else t.list_of(items.type)
        return items if items.type.is_unknown else x.Call(span, type, builtin, (items,))
    if given.type not in (t.CARD, t.ZONE):
        return checker.mismatch(given, "a slot or a card")
    slot = x.Call(given.span, t.ZONE, Builtin.ZONE_OF, (given,)) if given.type == t.CARD else given
    if builtin != Builtin.NEIGHBOURS:
        return x.Call(span, t.NUMBER, builtin, (slot,))
    slots = x.Call(span, t.ZONES, builtin, (slot,))
    return cards_in_zones(slots) if given.type == t.CARD else slots
