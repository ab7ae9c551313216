"""Lowers expressions that give one value."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, assert_never

from dsl import limits
from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import builtins, ir
from interpreter.lowering.analysis import by_card
from interpreter.lowering.environment import Env, Group, InSlots, Lazy, Value

if TYPE_CHECKING:
    from interpreter.lowering.context import Context

_INLINED_UP_TO = 24  # parts of an expression


class Scalars:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.b = context.b
        self.layout = context.layout
        self._functions: dict[x.Definition | x.Attribute, ir.Function] = {}
        self._sizes: dict[x.Definition, int] = {}

    def of(self, expr: x.Expr, env: Env) -> ir.Int:
        outer, self.b.span = self.b.span, expr.span
        self.b.tick()
        value = self._lower(expr, env)
        self.b.span = outer
        return value

    def pinned(self, expr: x.Expr, env: Env) -> ir.Int:
        return self.b.pin(self.of(expr, env))

    def present(self, expr: x.Expr, env: Env) -> ir.Int:
        """A card, player, zone or value that must not be `none`."""
        message = "nobody is acting here" if isinstance(expr, x.Me) else f"this is `none`, where {expr.type} is needed"
        return self.b.present(self.of(expr, env), expr.span, message)

    def _lower(self, expr: x.Expr, env: Env) -> ir.Int:
        match expr:
            case x.Literal():
                return a.const(expr.value)
            case x.OptionValue():
                value = expr.option.values[self.layout.players]
                assert isinstance(value, int)
                return a.const(value)
            case x.Me():
                return env.me if expr.optional else self.b.present(env.me, expr.span, "nobody is acting here")
            case x.LocalValue():
                bound = env.locals[expr.local]
                if isinstance(bound, InSlots):
                    return a.load(bound.slots[0], self.present(expr.owner, env) if expr.owner else a.ZERO)
                assert isinstance(bound, ir.Int)
                return bound
            case x.Place():
                return self.cell(expr.store, self.offset(expr, env))
            case x.Use():
                return self._use(expr, env)
            case x.AttributeOf():
                return self._attribute(expr, env)
            case x.HasFace():
                cards = (self.layout.face(card) in expr.faces for card in range(self.layout.cards))
                return self.b.lookup(cards, self.present(expr.card, env))
            case x.Operation():
                return self._operation(expr, env)
            case x.Conditional():
                condition = self.of(expr.condition, env)
                return self.either(condition, lambda: self.of(expr.then, env), lambda: self.of(expr.otherwise, env))
            case x.Contains():
                return self.context.summaries.contains(expr, env)
            case x.Item():
                return self.context.summaries.picked(expr, self.context.lists.view(expr.source, env), env)
            case x.Call():
                return builtins.VALUES[expr.builtin](self.context, expr, env)
            case (
                x.Family() | x.ListOf() | x.Range() | x.Contents() | x.Join() | x.Without() | x.Filter() | x.Map()
                | x.Sorted() | x.Flatten() | x.Groups()
            ):  # fmt: skip
                raise AssertionError(f"this is a list: {expr}")
            case _:
                assert_never(expr)

    def cell(self, store: x.Store, offset: ir.Int) -> ir.Int:
        if isinstance(store, x.Zone):
            return a.op("+", offset, self.layout.first_zone[store])
        return a.load(self.layout.slot_of[store], offset)

    def first_offset(self, store: x.Store, owner: x.Expr | None, env: Env) -> ir.Int:
        keys = self.layout.keys(store)
        if owner and store.teams:
            offsets = (self.layout.first_offset(store, seat) for seat in range(self.layout.players))
            return self.b.lookup(offsets, self.present(owner, env))
        return a.op("*", self.present(owner, env), 1 if keys is None else keys) if owner else a.ZERO

    def offset(self, place: x.Place, env: Env) -> ir.Int:
        """Which of a declaration's zones or cells this is."""
        first = self.first_offset(place.store, place.owner, env)
        if place.key is None:
            return first
        if place.key.type == t.CARD:
            message = f"this is `none`, which has no `{place.store.name}`"
            return self.b.present(self.of(place.key, env), place.key.span, message)
        if place.column:
            return a.op("+", self.b.pin(first), self.context.grids.slot(place, env))
        if place.store.per_value:
            return a.op("+", first, self.present(place.key, env))
        number, keys = self.pinned(place.key, env), self.layout.keys(place.store) or 0
        message = f"there is no `{place.store.name}[{{}}]`: they are numbered from 1 to {keys}"
        self.b.fail_if(
            a.op("or", a.op("<", number, 1), a.op(">", number, keys)), place.span, message, (t.NUMBER, number)
        )
        return a.op("+", first, a.op("-", self.b.temp((1, max(1, keys)), number), 1))

    def either(self, condition: ir.Int, then: Callable[[], ir.Int], otherwise: Callable[[], ir.Int]) -> ir.Int:
        """One of two values; only the one that is needed is worked out, or can fail."""
        if isinstance(condition, ir.Const):
            return then() if condition.value else otherwise()
        (first_body, first), (second_body, second) = self.b.captured(then), self.b.captured(otherwise)
        if not first_body and not second_body:
            if second is a.ZERO and first.bounds == a.FLAG:
                return a.op("and", condition, first)
            if first is a.ONE and second.bounds == a.FLAG:
                return a.op("or", condition, second)
            return a.select(condition, first, second)
        result = self.b.temp(a.union((first.bounds, second.bounds)))
        self.b.emit(
            ir.If(condition, [*first_body, ir.Assign(result, first)], [*second_body, ir.Assign(result, second)])
        )
        return result

    def _operation(self, expr: x.Operation, env: Env) -> ir.Int:
        operator, first, last = expr.operator, expr.operands[0], expr.operands[-1]
        if first.type.is_list and operator not in ("==", "!="):
            lists = (self.context.lists.view(side, env) for side in expr.operands)
            return self.context.ordering.test(ir.OPERATORS[operator], *lists)
        if first.type.is_list:
            same = self.context.summaries.equal(first, last, env)
            return same if operator == "==" else a.negated(same)
        left = self.of(first, env)
        match operator:
            case "not":
                return a.negated(left)
            case "and":
                return self.either(left, lambda: self.of(last, env), lambda: a.ZERO)
            case "or":
                return self.either(left, lambda: a.ONE, lambda: self.of(last, env))
            case _:
                return self.arithmetic(operator, left, self.of(last, env), expr)

    def arithmetic(self, operator: str, left: ir.Int, right: ir.Int, expr: x.Expr) -> ir.Int:
        if operator in ("div", "mod") and right.bounds[0] <= 0 <= right.bounds[1]:
            right = self.b.temp(right.bounds if right.bounds != (0, 0) else a.FLAG, right)
            self.b.fail_if(a.op("==", right, 0), expr.span, f"{{}} {operator} 0 divides by zero", (t.NUMBER, left))
        if a.fits(a.bounds_of(operator, left.bounds, right.bounds)):
            return a.op(ir.OPERATORS[operator], left, right)
        self.b.emit(checked := self.checked(self.b.temp(a.ANY), operator, self.b.pin(left), self.b.pin(right), expr))
        return checked.target

    def checked(self, target: ir.Temp, operator: str, left: ir.Int, right: ir.Int, expr: x.Expr) -> ir.Checked:
        help = f"numbers run from {limits.SMALLEST_NUMBER:,} to {limits.LARGEST_NUMBER:,}"
        fault = self.b.fault(expr.span, f"{{}} {operator} {{}} is too large a number", (t.NUMBER, t.NUMBER), help)
        return ir.Checked(target, ir.CHECKED_OPERATORS[operator], left, right, fault)

    def entered(self, use: x.Use, env: Env) -> Env:
        """The names inside a definition that is written out where it is used."""
        me = self.b.pin(self.present(use.player, env)) if use.player else env.me
        values = (self.value(argument, env) for argument in use.arguments)
        return Env(me, dict(zip(use.definition.parameters, values, strict=True)))

    def value(self, expr: x.Expr, env: Env) -> Value:
        """An expression of any type, fit to be given a name."""
        if not expr.type.is_list:
            return self.pinned(expr, env)
        return Lazy(expr, env) if self.context.sets.is_set(expr, env) else self.context.lists.stored(expr, env)

    def _size(self, definition: x.Definition) -> int:
        if definition not in self._sizes:
            parts = list(definition.body.walk())
            self._sizes[definition] = len(parts) + sum(self._size(p.definition) for p in parts if isinstance(p, x.Use))
        return self._sizes[definition]

    def _use(self, use: x.Use, env: Env) -> ir.Int:
        definition, inner = use.definition, self.entered(use, env)
        arguments = [value for value in inner.locals.values() if isinstance(value, ir.Int)]
        if len(arguments) < len(use.arguments) or self._size(definition) <= _INLINED_UP_TO:
            return self.b.pin(self.of(definition.body, inner))
        me = self.b.present(inner.me, use.span, "nobody is acting here") if definition.uses_me else inner.me
        return self.b.call(self.function(definition), me, *arguments)

    def function(self, definition: x.Definition) -> ir.Function:
        """A definition whose parameters and result are single values, as a function of `me` and those."""
        if definition not in self._functions:

            def body(me: ir.Int, *arguments: ir.Int) -> ir.Int:
                if self._size(definition) > 40 * _INLINED_UP_TO:
                    self.b.spend(a.const(limits.STEP_WORK))
                return self.of(definition.body, Env(me, dict(zip(definition.parameters, arguments, strict=True))))

            me = (0 if definition.uses_me else -1, self.layout.players - 1)
            bounds = [self.layout.bounds(parameter.type) for parameter in definition.parameters]
            self._functions[definition] = self.context.function([me, *bounds], body, definition.name)
        return self._functions[definition]

    def card_for(self, expr: x.AttributeOf, env: Env) -> ir.Int:
        """The card whose attribute is read, or one that is easier to find and has the same."""
        match expr.card:
            case x.Call(builtin=Builtin.FIRST | Builtin.LAST, arguments=(x.LocalValue(local=local),)):
                if expr.attribute.form == "data" and isinstance(group := env.locals[local], Group) and group.attribute:
                    pairs = {(f.data[group.attribute.name], f.data[expr.attribute.name]) for f in self.layout.faces}
                    if len(pairs) == len(dict(pairs)):
                        return ir.SetLowest((0, self.layout.cards - 1), group.cards)
            case _:
                pass
        message = f"this is `none`, which has no `{expr.attribute.name}`"
        return self.b.present(self.of(expr.card, env), expr.card.span, message)

    def printed(self, attribute: x.Attribute) -> list[x.Constant]:
        return [self.layout.faces[face].data[attribute.name] for face in self.layout.face_of]

    def _attribute(self, expr: x.AttributeOf, env: Env) -> ir.Int:
        attribute, card = expr.attribute, self.card_for(expr, env)
        if attribute.form == "data":
            return self.b.lookup((value for value in self.printed(attribute) if isinstance(value, int)), card)
        this = x.Local("this", expr.span, t.CARD)
        fixed = by_card(
            self.layout, this, x.AttributeOf(expr.span, expr.type, x.LocalValue(expr.span, t.CARD, this), attribute)
        )
        if None not in fixed:
            return self.b.lookup((value or 0 for value in fixed), card)
        if attribute not in self._functions:
            bounds = [(-1, self.layout.players - 1), (0, self.layout.cards - 1)]
            self._functions[attribute] = self.context.function(
                bounds, lambda *args: self._formula(attribute, fixed, *args), attribute.name
            )
        return self.b.call(self._functions[attribute], env.me, card)

    def _formula(self, attribute: x.Attribute, fixed: list[int | None], me: ir.Int, card: ir.Int) -> ir.Int:
        b = self.b
        of_card = [self.layout.face(n).formulas[attribute.name] if v is None else None for n, v in enumerate(fixed)]
        formulas = list(dict.fromkeys(of_card))
        numbers = {formula: number for number, formula in enumerate(formulas)}
        owner = b.pin(self.owner(self.where(card)))
        holder = b.pin(a.select(a.op(">=", owner, 0), owner, me))
        result, bounds = b.temp(a.ANY), []

        def case(number: int) -> None:
            if formula := formulas[number]:
                value = self.of(formula.body, Env(holder, {formula.parameters[0]: card}))
            else:
                value = b.lookup((value or 0 for value in fixed), card)
            bounds.append(value.bounds)
            b.assign(result, value)

        b.spend(a.ONE)
        b.switch(b.pin(b.lookup((numbers[formula] for formula in of_card), card)), range(len(formulas)), case)
        result.bounds = a.union(bounds)
        return result

    def where(self, card: ir.Int) -> ir.Int:
        return ir.Where((0, len(self.layout.zones) - 1), card)

    def owner(self, zone: ir.Int) -> ir.Int:
        return self.b.lookup((cell.owner for cell in self.layout.zones), zone)

    def seat_after(self, player: ir.Int, places: ir.Int | int) -> ir.Int:
        """The seat so many places clockwise, for 0 to one less than the number of players."""
        players = self.layout.players
        return self.b.lookup((seat % players for seat in range(2 * players)), a.op("+", player, places))
