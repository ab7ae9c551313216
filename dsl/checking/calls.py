"""Types calls, matching built-ins against the signatures that `dsl.builtins` gives them."""

from __future__ import annotations

import re
from functools import cache, reduce
from typing import TYPE_CHECKING

from dsl.builtins import BUILTINS, Builtin, Gives, Reads
from dsl.checking import grids, melds, operators
from dsl.checking.fitting import cards_in_zones, converted, read, unknown
from dsl.checking.names import Broken, Scope, Written
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.syntax import tree

if TYPE_CHECKING:
    from dsl.checking.expressions import Expressions

_ALSO_CALLED = {
    **dict.fromkeys(("len", "length", "size", "counta", "countif"), "count"),
    **{"total": "sum", "unique": "distinct", "contains": "has", "filter": "only", "reverse": "reversed"},
    **{"neighbors": "neighbours", "adjacent": "neighbours", "faceup": "face_up", "facedown": "face_down"},
    **{"combinations": "subsets", "sequences": "runs", "straights": "runs", "sets": "groups", "flatten": "cards"},
}
_INSTEAD = {
    "if": "write `A if CONDITION else B`",
    "and": "write `A and B`",
    "or": "write `A or B`",
    "mod": "write `A mod B`",
    "range": "write `1..5`",
    "sort": "write `LIST sorted by KEY`",
    "random": "chance is a step: write `random: NAME` with `from: LIST`",
    **dict.fromkeys(("floor", "round", "int", "rounddown"), "numbers are whole, and `div` rounds down"),
    **dict.fromkeys(("ceil", "ceiling", "roundup"), "`div` rounds down; to round up, write `(A + B - 1) div B`"),
}
_SYNONYMS = {Builtin.TOP: Builtin.FIRST, Builtin.BOTTOM: Builtin.LAST}
_WRITTEN_OUT = {Builtin.KINDS, Builtin.CARDS, Builtin.HAS, Builtin.ONLY, Builtin.GROUP_BY, Builtin.GROUPS, *_SYNONYMS}
if _lacking := {builtin for builtin in Builtin if builtin.gives == Gives.SHORTHAND} ^ _WRITTEN_OUT:
    raise TypeError(f"`{_lacking.pop().word}` must be both marked as a shorthand and written out here, or neither")
_PLAIN_TYPES = {type.sort: type for type in (t.NUMBER, t.FLAG, t.CARD, t.PLAYER, t.ZONE)}


def check_builtin_name(checker: Expressions, name: tree.Name, scope: Scope) -> x.Expr:
    builtin = BUILTINS[name.text]
    if builtin.is_function:
        checker.report.error(Code.BAD_CALL, name.span, f"`{name.text}` needs brackets", _usage(name.text))
        return unknown(name.span)
    if builtin == Builtin.KINDS:
        return checker.all_values(name.span, t.value_of(checker.kinds))
    _check_available(checker, name, scope)
    arguments = (scope.me(name.span, name.text, t.PLAYER),) if builtin.reads == Reads.ACTOR else ()
    return x.Call(name.span, _instantiate(builtin.signatures[0], t.UNKNOWN), builtin, arguments)


def _check_available(checker: Expressions, name: tree.Name, scope: Scope) -> None:
    if BUILTINS[name.text] in (Builtin.TEAM, Builtin.TEAMS):
        checker.needs_teams(name.span)
    if BUILTINS[name.text].reads == Reads.OUTCOME and not scope.outcome:
        checker.report.error(
            Code.NOT_AVAILABLE_HERE, name.span, f"`{name.text}` can only be used in examples and metrics"
        )


def check_call(checker: Expressions, call: tree.Call, scope: Scope) -> x.Expr:
    name = call.name.text
    meaning = checker.meaning(call.name)
    is_builtin = name in BUILTINS and BUILTINS[name].is_function and call.player is None
    if isinstance(meaning, Written) and (meaning.parameters or not is_builtin):
        checker.names.refer(call.name.span, meaning, meaning.span)
        player = checker.want(call.player, scope, t.PLAYER) if call.player else None
        arguments = [checker.check(argument, scope) for argument in call.arguments]
        return checker.definitions.use(call.span, meaning, arguments, player, scope)
    if is_builtin:
        _check_available(checker, call.name, scope)
        return _builtin(checker, call, scope)
    for argument in call.arguments:
        checker.check(argument, scope)
    if isinstance(meaning, Broken):
        pass
    elif name in BUILTINS and call.player:
        checker.report.error(Code.BAD_CALL, call.name.span, f"`{name}` does not follow a dot", _usage(name))
    elif meaning or name in scope.locals or name in BUILTINS:
        checker.report.error(
            Code.BAD_CALL, call.name.span, f"`{name}` takes no arguments", "use `[1]` to pick from a list"
        )
    else:
        known = [word for word, other in checker.names.meanings.items() if isinstance(other, Written)]
        other = function_for(name)
        help = _usage(other) if other and other != name.lower() else _INSTEAD.get(name.lower())
        checker.report.unknown(
            Code.UNKNOWN_FUNCTION, call.name.span, name, f"unknown function `{name}`", [*known, *BUILTINS], help
        )
    return unknown(call.span)


def _usage(name: str) -> str:
    return "write " + " or ".join(f"`{form}`" for form in dict.fromkeys(BUILTINS[name].usages))


def function_for(word: str) -> str | None:
    """The built-in function that somebody used to spreadsheets or other languages means."""
    word = _ALSO_CALLED.get(word.lower(), word.lower())
    return word if word in BUILTINS and BUILTINS[word].is_function else None


def _builtin(checker: Expressions, call: tree.Call, scope: Scope) -> x.Expr:
    span, name, written, builtin = call.span, call.name.text, call.arguments, BUILTINS[call.name.text]
    if builtin in (Builtin.COUNT, Builtin.HAS, Builtin.ONLY) and len(written) > 1:
        cards = checker.one_or_more(checker.check(written[0], scope), t.CARD)
        cards = operators.with_values(checker, cards, [_value(checker, value, scope) for value in written[1:]])
        if builtin == Builtin.COUNT:
            return x.Call(span, t.NUMBER, builtin, (cards,))
        return operators.is_not_empty(span, cards) if builtin == Builtin.HAS else cards
    if counts := melds.ARGUMENTS.get(builtin) or grids.ARGUMENTS.get(builtin):
        if len(written) in counts:
            check = melds.check_melds if builtin in melds.ARGUMENTS else grids.check_layout
            return check(checker, call, builtin, scope)
        wanted = " or ".join(map(str, counts))
        message = f"`{name}` takes {wanted} argument{'s' * (counts != (1,))}, but is given {len(written)}"
        checker.report.error(Code.BAD_CALL, span, message, _usage(name))
        return unknown(span)
    arguments = [checker.check(argument, scope) for argument in written[:1]]
    if builtin == Builtin.CARDS and [each.type for each in arguments] == [t.list_of(t.ZONES)]:
        arguments = [checker.one_or_more(arguments[0], t.ZONE)]
    takes_item = any(re.search(r", (T|ordered)", signature) for signature in builtin.signatures)
    hint = arguments[0].type.item or arguments[0].type if arguments and takes_item else None
    arguments += [checker.check(argument, scope, hint) for argument in written[1:]]
    if any(argument.type.is_unknown for argument in arguments):
        return unknown(span)
    for signature in builtin.signatures:
        if fitted := _match(builtin, signature, arguments):
            return _simplified(span, builtin, *fitted)
    given = ", ".join(str(argument.type) for argument in arguments) or "nothing"
    at = arguments[0].span if len(arguments) == 1 else span
    checker.report.error(Code.BAD_CALL, at, f"`{name}` cannot be given {given}", _usage(name))
    return unknown(span)


def _value(checker: Expressions, parsed: tree.Tree, scope: Scope) -> x.Expr:
    """An attribute value, which may be a numeral that only one attribute has."""
    hints = []
    if isinstance(parsed, tree.Number):
        types = {attribute.type for attribute in checker.attributes.values()}
        hints = [type for type in types if type.values and str(parsed.value) in type.values.positions]
    return checker.check(parsed, scope, hints[0] if len(hints) == 1 else None)


@cache
def _parts(signature: str) -> tuple[list[str], str]:
    parameters, result = signature.split(" -> ")
    return parameters[1:-1].split(", "), result


def _instantiate(written: str, variable: t.Type) -> t.Type:
    if written.startswith("["):
        return t.list_of(_instantiate(written[1:-1], variable))
    return _PLAIN_TYPES.get(written, variable)


def _match(builtin: Builtin, signature: str, arguments: list[x.Expr]) -> tuple[t.Type, tuple[x.Expr, ...]] | None:
    parameters, result = _parts(signature)
    if parameters[-1].endswith("..."):
        parameters = parameters[:-1] + [parameters[-1][:-3]] * max(1, len(arguments) - len(parameters) + 1)
    if len(parameters) != len(arguments) or {"value", "attribute"} & set(parameters):
        return None
    variable = arguments[0].type
    if parameters[0].startswith("["):
        variable = t.CARD if variable == t.ZONE else variable.element
    if variable == t.NOTHING:
        variable = next((other.type.item for other in arguments[1:] if other.type.item), t.NUMBER)
    if "ordered" in signature and not variable.compares:
        return None
    if variable.is_list and not builtin.takes_lists_of_lists:
        return None
    wanted = [_instantiate(parameter, variable) for parameter in parameters]
    fitted = [converted(argument, type) for argument, type in zip(arguments, wanted, strict=True)]
    if not all(fitted) or any(type.is_unknown for type in wanted):
        return None
    return _instantiate(result, variable), tuple(argument for argument in fitted if argument)


def _simplified(span: Span, builtin: Builtin, result: t.Type, arguments: tuple[x.Expr, ...]) -> x.Expr:
    """Says with fewer built-ins what can be, so that the interpreter need know only those."""
    first = arguments[0]
    it = x.Local("it", span, first.type.element, source=first)
    if builtin == Builtin.CARDS and first.type.depth > 1:
        return x.Flatten(span, result, first, it, read(it))
    if builtin == Builtin.CARDS:
        return cards_in_zones(first) if first.type == t.ZONES else first
    if builtin in (Builtin.MIN, Builtin.MAX) and not first.type.is_list:
        return reduce(lambda left, right: x.Operation(span, result, builtin.word, (left, right)), arguments)
    if builtin in (Builtin.MIN, Builtin.MAX) and first.type == result:
        return x.Call(span, result, builtin, (x.ListOf(span, t.list_of(result), arguments),))
    if builtin == Builtin.LARGEST_FIRST and first.type.depth > 1:
        return x.Call(span, result, Builtin.REVERSED, (x.Sorted(span, result, first, it, (read(it),)),))
    if builtin == Builtin.SUBSETS and (size := arguments[1]).type == t.NUMBER:
        return x.Call(span, result, builtin, (first, x.ListOf(size.span, t.NUMBERS, (size,))))
    return x.Call(span, result, _SYNONYMS.get(builtin, builtin), arguments)
