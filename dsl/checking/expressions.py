"""Gives each expression its type and each name in it its meaning."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import chain
from typing import assert_never

from dsl import limits
from dsl.builtins import BUILTINS, Builtin
from dsl.checking import calls, grids, operators
from dsl.checking.definitions import Definitions
from dsl.checking.fitting import Fitter, read, unknown
from dsl.checking.names import Broken, Meaning, Names, Scope, Value, Written
from dsl.checking.shapes import Shapes
from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.syntax import tree
from dsl.syntax.parser import parse_expression

ABILITIES = "abilities"  # Once something modifies it, `card.abilities` is the kind whose abilities the card has.
_OUT_OF_PLACE = {
    "it": "`it` is the item being tested after `where` or `sorted by`; in a `for`, use the name that it gives",
    "this": "`this` is the card in its own formulas, steps and abilities, and in a trigger on a card's move",
    "base": "`base` is what a variant replaces, and nothing is replaced here",
}


class Expressions(Fitter):
    def __init__(self, report: Report, players: range) -> None:
        super().__init__(report)
        self.players = players
        self.shapes = Shapes(report)
        self.names = Names(report)
        self.kinds = t.Enumeration("kind")
        self.attributes: dict[str, x.Attribute] = {}
        self.definitions = Definitions(self)
        self.card_variables: dict[str, x.Variable] = {}
        self.modified: dict[str, x.Definition | None] = {}  # what some rule modifies; an attribute gets a definition
        self.teams: x.Teams | None = None
        self.checked: set[Node] = set()
        self.repeated = 0

    def needs_teams(self, span: Span) -> x.Teams | None:
        if self.teams is None:
            self.report.error(Code.MISSING_KEY, span, "this game has no teams", "add `teams: 2` beside `players`")
        return self.teams

    def count_work(self, node: Node) -> None:
        """Aliases, `base` and parameters can each double what there is to check, over and over."""
        if node not in self.checked:
            self.checked.add(node)
            return
        self.repeated += 10 + (len(node.text) if isinstance(node, Scalar) else 0)
        if self.repeated > limits.REPEATED_CHARACTERS:
            message = (
                f"aliases, `base` and parameters repeat more than {limits.REPEATED_CHARACTERS:,} characters of rules"
            )
            self.report.stop(
                Code.OVER_LIMIT, node.span, message, "put what is repeated under `define` or `phases`, and use its name"
            )

    def node(self, node: Node, scope: Scope, hint: t.Type | None = None) -> x.Expr:
        """The expression that a value in the file holds. The hint settles what an ambiguous value means."""
        self.count_work(node)
        if node.replaces is not None:
            scope = replace(scope, base=node.replaces)
        match node:
            case Scalar():
                parsed = parse_expression(node, self.report)
                return self.check(parsed, scope, hint) if parsed else unknown(node.span)
            case Sequence():
                return self._sequence(node, scope, hint and hint.item)
            case Mapping():
                self.shapes.expected(node, "an expression", "an expression has no `: ` or braces in it")
                return unknown(node.span)

    def _sequence(self, node: Sequence, scope: Scope, hint: t.Type | None) -> x.Expr:
        """Numerals come last, so that in `[5, 4, A]` the `A` says that they are values."""
        checked: dict[int, x.Expr] = {}
        numerals = [isinstance(item, Scalar) and item.text.isdecimal() for item in node.items]
        for position in sorted(range(len(numerals)), key=numerals.__getitem__):
            checked[position] = item = self.node(node.items[position], scope, hint)
            hint = hint or (item.type if item.type.values else None)
        return self.list_of(node.span, [checked[position] for position in range(len(numerals))])

    def typed(self, node: Node, scope: Scope, wanted: t.Type) -> x.Expr:
        return self.fit(self.node(node, scope, wanted), wanted)

    def optional(self, node: Node | None, scope: Scope, wanted: t.Type) -> x.Expr | None:
        return None if node is None else self.typed(node, scope, wanted)

    def want(self, parsed: tree.Tree, scope: Scope, wanted: t.Type) -> x.Expr:
        return self.fit(self.check(parsed, scope, wanted), wanted)

    def template(self, node: Node | None, scope: Scope) -> x.Template | None:
        if node is None or not self.shapes.text(node) or not isinstance(node, Scalar):
            return None
        self.count_work(node)
        parts: list[str | x.Expr] = []
        for piece in re.finditer(r"\{\{|\}\}|\{([^{}]*)\}|[{}]|[^{}]+", node.text):
            if piece[1] is not None:
                parsed = parse_expression(node, self.report, *piece.span(1))
                value = self.check(parsed, scope) if parsed else unknown(node.span)
                parts.append(self.mismatch(value, "a value or a plain list") if value.type.depth > 1 else value)
            elif piece[0] in ("{", "}"):
                message = f"this `{piece[0]}` has no partner"
                self.report.error(
                    Code.UNMATCHED_BRACKET, node.part(*piece.span()), message, "write it twice to show the brace itself"
                )
            else:
                parts.append(piece[0][0] if piece[0] in ("{{", "}}") else piece[0])
        return x.Template(node.span, tuple(parts))

    def check(self, parsed: tree.Tree, scope: Scope, hint: t.Type | None = None) -> x.Expr:
        if not self.definitions.descend(parsed.span):
            return unknown(parsed.span)
        try:
            expr = self._check(parsed, scope, hint)
        finally:
            self.definitions.depth -= 1
        return scope.past.recall(expr) if scope.past and self._is_of_the_past(expr, scope.past.card, scope) else expr

    def _is_of_the_past(self, expr: x.Expr, card: x.Local, scope: Scope) -> bool:
        match expr:
            case x.Place(key=x.LocalValue(local=local)):
                return local is card
            case x.Use(arguments=(x.LocalValue(local=local),)):
                return local is card and expr.definition in self.modified.values()
            case x.AttributeOf(card=x.LocalValue(local=local) as name, attribute=x.Attribute(form="formula")):
                return local is card and not self._is_plain_this(name, scope)
            case x.Call(builtin=Builtin.OWNER, arguments=(x.LocalValue(local=local) as name,)):
                return local is card and not self._is_plain_this(name, scope)
            case _:
                return False

    def _is_plain_this(self, name: x.LocalValue, scope: Scope) -> bool:
        """Under `triggers`, the formulas and owner of `this` are those of where the card has gone."""
        return name.span.text == "this" and not scope.in_ability

    def _check(self, parsed: tree.Tree, scope: Scope, hint: t.Type | None) -> x.Expr:
        span = parsed.span
        match parsed:
            case tree.Number():
                return self._number(span, parsed.value, hint)
            case tree.Unary(operator="-", operand=tree.Number(value=value)):
                return self._number(span, -value, None)
            case tree.Name():
                return self._name(parsed, scope, hint)
            case tree.Member():
                return self._member(span, self.check(parsed.of, scope), parsed.name, scope)
            case tree.Index():
                return self._index(parsed, scope)
            case tree.Call():
                return calls.check_call(self, parsed, scope)
            case tree.List():
                return self.list_of(span, self.together(parsed.items, scope, hint and hint.item))
            case tree.Unary(operator="not"):
                return x.Operation(span, t.FLAG, "not", (self.want(parsed.operand, scope, t.FLAG),))
            case tree.Unary():
                operands = (x.Literal(span, t.NUMBER, 0), self.want(parsed.operand, scope, t.NUMBER))
                return x.Operation(span, t.NUMBER, "-", operands)
            case tree.Binary(operator="-") if (joined := span.text.replace("-", "_")) in self.names.meanings:
                self.report.error(
                    Code.DASH_SUBTRACTS,
                    span,
                    "a dash subtracts",
                    f"the name is `{joined}`; to subtract, put spaces around the dash",
                )
                return unknown(span)
            case tree.Binary():
                return operators.check_binary(self, parsed, scope, hint)
            case tree.Conditional():
                condition = self.want(parsed.condition, scope, t.FLAG)
                then, otherwise = self.alike(self.together((parsed.then, parsed.otherwise), scope, hint))
                return x.Conditional(span, then.type, condition, then, otherwise)
            case tree.Generator():
                return operators.check_generator(self, parsed, parsed.loops, scope)
            case tree.Named():
                return self.definitions.named(parsed, scope, hint)
            case _:
                assert_never(parsed)

    def together(self, trees: tuple[tree.Tree, ...], scope: Scope, hint: t.Type | None = None) -> list[x.Expr]:
        """Expressions that should be alike. Bare values come last, so that the others say which attribute is meant."""
        checked: dict[int, x.Expr] = {}
        for position in sorted(range(len(trees)), key=lambda n: self._is_ambiguous(trees[n], scope)):
            checked[position] = self.check(trees[position], scope, hint)
            hint = hint or checked[position].type
        return [checked[position] for position in range(len(trees))]

    def _is_ambiguous(self, parsed: tree.Tree, scope: Scope) -> bool:
        if isinstance(parsed, tree.Name) and parsed.text not in scope.locals:
            meaning = self.names.meanings.get(parsed.text)
            return isinstance(meaning, Value) and len(meaning.within) > 1
        return isinstance(parsed, tree.Number)

    def list_of(self, span: Span, items: list[x.Expr]) -> x.Expr:
        sorts = {item.type for item in items if not item.type.is_unknown}
        if t.FLAG in sorts and any(type.is_ordered for type in sorts):
            odd = next(item for item in items if item.type != items[0].type)
            help = "only the keys written straight after `sorted by` may be mixed; elsewhere make numbers of them, "
            return self.mismatch(odd, items[0].type, help + "with `1 if ... else 0` and `position(rank, card.rank)`")
        items = self.alike(items)
        return x.ListOf(span, self.nested(span, items[0].type if items else t.NOTHING), tuple(items))

    def _number(self, span: Span, value: int, hint: t.Type | None) -> x.Expr:
        if hint and hint.values and str(value) in hint.values.positions:
            return x.Literal(span, hint, hint.values.positions[str(value)])
        if not limits.SMALLEST_NUMBER <= value <= limits.LARGEST_NUMBER:
            self.report.error(
                Code.OUT_OF_RANGE, span, "this number is too large", f"the limit is {limits.LARGEST_NUMBER:,}"
            )
            return unknown(span)
        return x.Literal(span, t.NUMBER, value)

    def new_name(self, name: tree.Name) -> None:
        self.shapes.name(Scalar(name.span, name.text))

    def meaning(self, name: tree.Name) -> Meaning | None:
        """The designer's meaning of a name, unless the name was a built-in when this line was written."""
        meaning = self.names.meanings.get(name.text)
        if meaning is None or (name.text in BUILTINS and self.names.layers[name.text] > name.layer):
            return None
        return meaning

    def _name(self, name: tree.Name, scope: Scope, hint: t.Type | None) -> x.Expr:
        span, text = name.span, name.text
        if local := scope.locals.get(text):
            self.names.refer(span, local, local.span)
            return x.LocalValue(span, local.type, local, scope.me(span, text, t.PLAYER) if local.per_player else None)
        if text in ("true", "false"):
            return x.Literal(span, t.FLAG, int(text == "true"))
        if text == "none":
            return x.Literal(span, t.NONE, t.NO_VALUE)
        if text == "me":
            return scope.me(span, text, t.PLAYER)
        if text == "base" and scope.base is not None:
            return self.node(scope.base, replace(scope, base=None), hint)
        if meaning := self.meaning(name):
            return self._declared(name, meaning, None, scope, hint)
        if (attribute := self.attributes.get(text)) and attribute.type.values:
            self.names.refer(span, attribute, attribute.span)
            return self.all_values(span, attribute.type)
        if text in BUILTINS:
            return calls.check_builtin_name(self, name, scope)
        if re.fullmatch(r"p[1-9][0-9]{0,2}", text):
            if int(text[1:]) <= (scope.players or self.players.start):
                return x.Literal(span, t.PLAYER, int(text[1:]) - 1)
            self.report.error(
                Code.UNKNOWN_SEAT, span, f"there is no `{text}` in a game for {scope.players or self.players.start}"
            )
        elif text in _OUT_OF_PLACE:
            self.report.error(Code.NOT_AVAILABLE_HERE, span, f"`{text}` has no meaning here", _OUT_OF_PLACE[text])
        elif text in self.attributes:
            self._needs_card(name, scope, "is an attribute of cards")
        else:
            self._unknown_name(name, scope)
        return unknown(span)

    def _needs_card(self, name: tree.Name, scope: Scope, what: str) -> None:
        card = next((word for word, local in reversed(scope.locals.items()) if local.type == t.CARD), "card")
        self.report.error(Code.NEEDS_CARD, name.span, f"`{name.text}` {what}", f"say whose: `{card}.{name.text}`")

    def _unknown_name(self, name: tree.Name, scope: Scope) -> None:
        text, help = name.text, None
        if text in self.names.upcoming and text not in self.report.excused:
            message = f"`{text}` cannot be used here, since this must be known before play begins"
            self.report.error(
                Code.NOT_FIXED, name.span, message, "use numbers, `count(players)` and options that stand above"
            )
            return
        if text in self.names.ended:
            help = "a name from `let`, `choose` or `random` is known only to the later steps of the same list"
        known = chain(scope.locals, BUILTINS, self.attributes, ("true", "false", "none", "me"), self.names.meanings)
        self.report.unknown(Code.UNKNOWN_NAME, name.span, text, f"unknown name `{text}`", known, help)

    def all_values(self, span: Span, type: t.Type) -> x.Expr:
        last = len(type.values.values) - 1 if type.values else -1
        return x.Range(span, t.list_of(type), x.Literal(span, type, 0), x.Literal(span, type, last))

    def _declared(
        self, name: tree.Name, meaning: Meaning, owner: x.Expr | None, scope: Scope, hint: t.Type | None = None
    ) -> x.Expr:
        span = name.span
        self.names.refer(span, meaning, meaning.span)
        match meaning:
            case Value():
                within = [hint.values] if hint and hint.values and hint.values in meaning.within else meaning.within
                if len(within) == 1:
                    return x.Literal(span, t.value_of(within[0]), within[0].positions[meaning.name])
                attributes = " or ".join(f"`{values.name}`" for values in within)
                help = f"compare it with one, as in `it.{within[0].name} == {meaning.name}`"
                self.report.error(
                    Code.AMBIGUOUS_VALUE, span, f"`{meaning.name}` could be a value of {attributes}", help
                )
            case x.Option():
                return x.OptionValue(span, meaning.type, meaning)
            case x.Variable(per_card=True):
                self._needs_card(name, scope, "is kept on each card")
            case x.Store():
                owner = (owner or scope.me(span, meaning.name, t.PLAYER)) if meaning.per_player else None
                item = meaning.type if isinstance(meaning, x.Variable) else t.ZONE
                if meaning.per_value or (isinstance(meaning, x.Zone) and meaning.count):
                    return x.Family(span, t.list_of(item), meaning, owner)
                return x.Place(span, item, meaning, owner, None)
            case Written():
                return self.definitions.use(span, meaning, [], owner, scope)
            case Broken():
                pass
            case _:
                assert_never(meaning)
        return unknown(span)

    def _member(self, span: Span, of: x.Expr, name: tree.Name, scope: Scope) -> x.Expr:
        if isinstance(of, x.Use) and of.definition.rows is not None:
            if row := of.definition.rows.get(name.text):
                self.names.refer(name.span, row, row.span)
                return replace(of, span=span, definition=row)
            message = f"the score pad `{of.definition.name}` has no row `{name.text}`"
            self.report.unknown(Code.UNKNOWN_PART, name.span, name.text, message, of.definition.rows)
        elif of.type == t.CARD:
            return self._of_card(span, of, name)
        elif of.type == t.PLAYER:
            return replace(self._of_player(of, name, scope), span=span)
        elif of.type == t.ZONE or of.type.item in (t.CARD, t.PLAYER) or grids.is_grid(of):
            source = self.one_or_more(of, t.CARD) if of.type == t.ZONES else self.listed(of)
            local = x.Local("it", of.span, source.type.element, source=source)
            item = self._member(span, read(local), name, scope)
            return x.Map(span, self.nested(span, item.type), source, local, item)
        elif isinstance(of, x.Map) and isinstance(of.item, x.Use) and of.item.definition.rows is not None:
            return replace(of, span=span, item=self._member(span, of.item, name, scope))
        elif of.type.is_unknown:
            self.names.used.update((self.names.meanings.get(name.text), scope.locals.get(name.text)))
        else:
            message = f"only cards and players have parts such as `.{name.text}`, and this is {of.type}"
            self.report.error(
                Code.WRONG_TYPE, of.span, message, "use `cards(...)` for the cards in them" if of.type.item else None
            )
        return unknown(span)

    def _of_card(self, span: Span, card: x.Expr, name: tree.Name) -> x.Expr:
        if variable := self.card_variables.get(name.text):
            self.names.refer(name.span, variable, variable.span)
            return x.Place(span, variable.type, variable, None, card)
        if name.text == ABILITIES and name.text not in self.attributes and (whose := self.modified.get(ABILITIES)):
            return x.Use(span, whose.body.type, whose, None, (card,))
        printed = self.attribute_of(span, card, name)
        if isinstance(printed, x.AttributeOf) and name.text in self.modified:
            return x.Use(span, printed.type, self.in_play(printed.attribute), None, (card,))
        return printed

    def in_play(self, attribute: x.Attribute) -> x.Definition:
        """A modified attribute's value. It is the printed one until `Modifiers` has laid the changes over it."""
        if (definition := self.modified[attribute.name]) is None:
            card = x.Local("it", attribute.span, t.CARD)
            printed = x.AttributeOf(attribute.span, attribute.type, read(card), attribute)
            definition = x.Definition(attribute.name, attribute.span, (card,), printed, False)
            self.modified[attribute.name] = definition
        return definition

    def attribute_of(self, span: Span, card: x.Expr, name: tree.Name) -> x.Expr:
        """What is printed, whatever modifies it."""
        attribute = self.attributes.get(name.text)
        if attribute is None and name.text in self.card_variables:
            self.report.error(Code.WRONG_TYPE, name.span, f"`{name.text}` is a variable, and not printed on cards")
            return unknown(span)
        if attribute is None:
            function = calls.function_for(name.text)
            help = f"write `{function}({card.span.text[:40]})`" if function else None
            self.report.unknown(
                Code.UNKNOWN_ATTRIBUTE,
                name.span,
                name.text,
                f"cards have no attribute `{name.text}`",
                [*self.attributes, *self.card_variables],
                help,
            )
            return unknown(span)
        self.names.refer(name.span, attribute, attribute.span)
        if attribute.form == "steps":
            self.report.error(
                Code.WRONG_TYPE, span, f"`{name.text}` holds steps, not a value", f"write `run {span.text}`"
            )
            return unknown(span)
        if attribute.form == "formula" and not self.definitions.formulas(attribute, span):
            return unknown(span)
        return x.AttributeOf(span, attribute.type, card, attribute)

    def _of_player(self, player: x.Expr, name: tree.Name, scope: Scope) -> x.Expr:
        local, meaning = scope.locals.get(name.text), self.meaning(name)
        if local and local.per_player:
            self.names.refer(name.span, local, local.span)
            return x.LocalValue(name.span, local.type, local, player)
        if isinstance(meaning, Written | Broken) or (isinstance(meaning, x.Store) and meaning.per_player):
            return self._declared(name, meaning, player, scope)
        if meaning or local:
            message = f"`{name.text}` does not belong to a player"
            self.report.error(Code.UNKNOWN_PART, name.span, message, f"write just `{name.text}`")
        else:
            owned = [
                word
                for word, other in self.names.meanings.items()
                if isinstance(other, Written) or (isinstance(other, x.Store) and other.per_player)
            ]
            self.report.unknown(Code.UNKNOWN_PART, name.span, name.text, f"players have no `{name.text}`", owned)
        return unknown(name.span)

    def _index(self, parsed: tree.Index, scope: Scope) -> x.Expr:
        of = self.check(parsed.of, scope)
        if parsed.column or (isinstance(of, x.Family) and isinstance(of.store, x.Zone) and of.store.is_open_grid):
            return grids.check_slot(self, parsed, of, scope)
        by_value = of.store.per_value if isinstance(of, x.Family) else None
        if isinstance(parsed.position, tree.Number) and parsed.position.value == 0 and not by_value:
            self.report.error(
                Code.OUT_OF_RANGE, parsed.position.span, "places in a list count from 1", "the first is `[1]`"
            )
        if isinstance(of, x.Family):
            key = self.want(parsed.position, scope, t.value_of(by_value) if by_value else t.NUMBER)
            return x.Place(parsed.span, of.type.element, of.store, of.owner, key)
        source = self.listed(of)
        position = self.want(parsed.position, scope, t.UNKNOWN if source.type.is_unknown else t.NUMBER)
        return x.Item(parsed.span, source.type.element, source, position)
