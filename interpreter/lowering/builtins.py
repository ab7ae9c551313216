"""The code of each built-in that `dsl/builtins.py` declares.

A built-in needs a `@value` function if it can give a single value, and a `@loop`, `@search` or `@fill` function if it
can give a list. Importing this module fails where one is missing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from dsl import limits
from dsl.builtins import Builtin, Gives
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env, Value
from interpreter.lowering.ordering import Key

if TYPE_CHECKING:
    from interpreter.lowering.context import Context

Code = TypeVar("Code")
VALUES: dict[Builtin, Callable[[Context, x.Call, Env], ir.Int]] = {}
# Each opens a loop, and yields once inside it: the item of that pass.
LOOPS: dict[Builtin, Callable[[Context, x.Call, Env], Iterator[Value]]] = {}
# The same inside several loops, which a `Break` would not leave, so the items are always put in memory.
SEARCHES: dict[Builtin, Callable[[Context, x.Call, Env], Iterator[Value]]] = {}
# Each adds its items to a list in memory.
FILLS: dict[Builtin, Callable[[Context, x.Call, Env, ir.TempList], None]] = {}


def _entered_in(table: dict[Builtin, Code]) -> Callable[..., Callable[[Code], Code]]:
    def decorator(*builtins: Builtin) -> Callable[[Code], Code]:
        def enter(code: Code) -> Code:
            table.update(dict.fromkeys(builtins, code))
            return code

        return enter

    return decorator


value, loop, search, fill = _entered_in(VALUES), _entered_in(LOOPS), _entered_in(SEARCHES), _entered_in(FILLS)


@loop(Builtin.PLAYERS, Builtin.ALL_CARDS)
def _all(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    count = c.layout.players if call.builtin == Builtin.PLAYERS else c.layout.cards
    with c.b.for_range(a.ZERO, a.const(count)) as number:
        yield number


@loop(Builtin.OTHERS, Builtin.CLOCKWISE)
def _round_the_table(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    first = c.b.pin(c.scalars.present(call.arguments[0], env))
    with c.b.for_range(a.const(call.builtin == Builtin.OTHERS), a.const(c.layout.players)) as places:
        yield c.b.pin(c.scalars.seat_after(first, places))


@value(Builtin.OVER)
def _over(c: Context, call: x.Call, env: Env) -> ir.Int:
    return a.load(c.layout.over)


@loop(Builtin.WINNERS)
def _winners(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    winners = c.b.call(c.outcome.winners)
    with c.b.for_range(a.ZERO, a.const(c.layout.players)) as player, c.b.when(a.has_bit(winners, player)):
        yield player


@value(Builtin.SCORE)
def _score(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.b.call(c.outcome.score, c.scalars.present(call.arguments[0], env))


@value(Builtin.LEFT, Builtin.RIGHT)
def _neighbour(c: Context, call: x.Call, env: Env) -> ir.Int:
    player, seats = c.scalars.present(call.arguments[0], env), c.layout.players
    if not call.arguments[1:]:
        return c.scalars.seat_after(player, 1 if call.builtin == Builtin.LEFT else seats - 1)
    player = c.b.pin(player)
    places = a.op("mod", c.scalars.pinned(call.arguments[1], env), seats)
    return c.scalars.seat_after(player, places if call.builtin == Builtin.LEFT else a.op("-", seats, places))


@value(Builtin.SEAT)
def _seat(c: Context, call: x.Call, env: Env) -> ir.Int:
    return a.op("+", c.scalars.present(call.arguments[0], env), 1)


@value(Builtin.OWNER)
def _owner(c: Context, call: x.Call, env: Env) -> ir.Int:
    owned = c.scalars.present(call.arguments[0], env)
    return c.scalars.owner(owned if call.arguments[0].type == t.ZONE else c.scalars.where(owned))


@value(Builtin.ZONE_OF)
def _zone_of(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.facing.whole(c.scalars.where(c.scalars.present(call.arguments[0], env)))


@loop(Builtin.TEAM, Builtin.TEAMS)
def _team(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    layout, seats = c.layout, range(c.layout.players)
    rows = [tuple(seat for seat in seats if layout.team(player) >> seat & 1) for player in seats]
    player = c.b.pin(c.scalars.present(call.arguments[0], env)) if call.arguments else a.ZERO
    with c.b.for_list(c.b.row(rows if call.arguments else [tuple(sorted(set(layout.team_of)))], player)) as seat:
        yield seat


@value(Builtin.FACE_UP, Builtin.FACE_DOWN)
def _lies(c: Context, call: x.Call, env: Env) -> ir.Int:
    is_up = c.facing.is_up(c.b.pin(c.scalars.present(call.arguments[0], env)))
    return is_up if call.builtin == Builtin.FACE_UP else a.negated(is_up)


@fill(Builtin.FACE_UP, Builtin.FACE_DOWN)
def _lying(c: Context, call: x.Call, env: Env, items: ir.TempList) -> None:
    c.facing.add_lying(items, call.arguments[0], env, call.builtin == Builtin.FACE_UP)


@value(Builtin.ROW, Builtin.COLUMN)
def _coordinate(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.grids.coordinate(call, env)


@loop(Builtin.ROWS, Builtin.COLUMNS)
def _lines(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    return c.grids.lines(call, env)


@loop(Builtin.NEIGHBOURS)
def _neighbours(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    return c.grids.neighbours(call, env)


@loop(Builtin.REGIONS)
def _regions(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    return c.grids.regions(call, env)


@value(Builtin.COUNT)
def _count(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.summaries.count(call.arguments[0], env)


@value(Builtin.EMPTY)
def _empty(c: Context, call: x.Call, env: Env) -> ir.Int:
    return a.negated(c.summaries.has_items(call.arguments[0], env))


@value(Builtin.ANY, Builtin.ALL)
def _quantified(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.summaries.quantified(call.arguments[0], env, wanted=call.builtin == Builtin.ANY)


@value(Builtin.SUM)
def _sum(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.summaries.total(call, env)


@value(Builtin.ABS)
def _abs(c: Context, call: x.Call, env: Env) -> ir.Int:
    number = c.scalars.pinned(call.arguments[0], env)
    return a.op("max", a.op("max", number, c.scalars.arithmetic("-", a.ZERO, number, call)), 0)


@value(Builtin.MIN, Builtin.MAX)
def _extreme(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.summaries.extreme(call, env)


@fill(Builtin.MIN, Builtin.MAX)
def _extreme_list(c: Context, call: x.Call, env: Env, items: ir.TempList) -> None:
    lists = c.lists.each(call.arguments[0], env)
    found, best = c.ordering.end(lists, True, [Key(True, lambda item: item)], call.builtin == Builtin.MAX)
    assert isinstance(best, ir.TempList)
    c.b.extend(items, best)
    if call.arguments[1:]:
        with c.b.when(a.negated(found)):
            c.lists.extend(items, call.arguments[1], env)
    else:
        c.summaries.no_items(found, call)


@value(Builtin.FIRST, Builtin.LAST)
def _end(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.summaries.end(call, env)


@loop(Builtin.FIRST, Builtin.LAST)
def _several_from_the_end(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    b, wanted = c.b, c.scalars.pinned(call.arguments[1], env)
    with b.when(a.op(">", wanted, 0)):
        stored = c.lists.stored(call.arguments[0], env)
        size = b.pin(a.length(stored.items))
        count = b.pin(a.op("max", a.op("min", size, wanted), 0))
        start = a.ZERO if call.builtin == Builtin.FIRST else b.pin(a.op("-", size, count))
        with b.for_range(a.ZERO, count) as position:
            yield c.lists.element(stored, b.pin(a.item(stored.items, a.op("+", start, position))))


@value(Builtin.POSITION)
def _position(c: Context, call: x.Call, env: Env) -> ir.Int:
    return c.summaries.position(c.lists.view(call.arguments[0], env), c.scalars.pinned(call.arguments[1], env))


@loop(Builtin.REVERSED)
def _reversed(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    stored = c.lists.stored(call.arguments[0], env)
    size = c.b.pin(a.length(stored.items))
    with c.b.for_range(a.ZERO, size) as position:
        yield c.lists.element(stored, c.b.pin(a.item(stored.items, a.op("-", a.op("-", size, 1), position))))


@fill(Builtin.DISTINCT)
def _distinct(c: Context, call: x.Call, env: Env, items: ir.TempList) -> None:
    c.b.extend(items, c.lists.without_repeats(call.arguments[0], env))


@fill(Builtin.LARGEST_FIRST)
def _largest_first(c: Context, call: x.Call, env: Env, items: ir.TempList) -> None:
    values, keys = c.b.new_list(), c.b.new_list()
    for number in c.lists.numbers(call.arguments[0], env):
        c.b.push(values, number)
        c.b.push(keys, a.op("-", -1, number))
    c.lists.sort(values, keys)
    c.b.extend(items, values)


@fill(Builtin.PREFER)
def _prefer(c: Context, call: x.Call, env: Env, items: ir.TempList) -> None:
    whole = (0, limits.LIST_ITEMS)
    before = c.b.temp(whole, ir.Length(whole, items))
    for option in call.arguments:
        with c.b.when(a.op("==", ir.Length(whole, items), before)):
            c.lists.extend(items, option, env)


@loop(Builtin.SUBSETS)
def _subsets(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    return c.melds.subsets(call, env)


@search(Builtin.RUNS)
def _runs(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    return c.melds.runs(call, env)


@loop(Builtin.BEST_SPLIT)
def _best_split(c: Context, call: x.Call, env: Env) -> Iterator[Value]:
    return c.melds.best_split(call, env)


@value(Builtin.LADDER)
def _ladder(c: Context, call: x.Call, env: Env) -> ir.Int:
    b, number = c.b, c.scalars.of(call.arguments[0], env)
    steps = c.lists.view(call.arguments[1], env)
    if isinstance(steps, ir.Row) and len(steps.rows.values) * steps.capacity <= 4096:
        # One table for every list and step needs no branch.
        width = steps.capacity + 1
        table = (row[min(n, len(row)) - 1] if n and row else 0 for row in steps.rows.values for n in range(width))
        return b.lookup(
            table, a.op("+", a.op("*", steps.position, width), a.op("max", a.op("min", number, width - 1), 0))
        )
    reached, result = b.pin(a.op("min", number, a.length(steps))), b.temp(a.union((steps.bounds, (0, 0))), a.ZERO)
    with b.when(a.op(">", reached, 0)):
        b.assign(result, a.item(steps, ir.Op(a.ANY, "-", reached, a.ONE)))
    return result


def _check_that_none_is_missing() -> None:
    for builtin in (builtin for builtin in Builtin if builtin.gives != Gives.SHORTHAND):
        for signature in builtin.signatures:
            gives_list = signature.endswith("]")
            if builtin not in ({*LOOPS, *SEARCHES, *FILLS} if gives_list else VALUES):
                needed = "`@loop` or `@fill`" if gives_list else "`@value`"
                raise TypeError(f"the built-in `{builtin.word}` needs a {needed} function in {__name__}")


_check_that_none_is_missing()
