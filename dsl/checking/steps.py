"""Checks steps: the one-line ones and the keyed ones."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from dsl import format, limits
from dsl.builtins import Builtin
from dsl.checking.cases import check_cases
from dsl.checking.expressions import Expressions
from dsl.checking.fitting import read, unknown
from dsl.checking.hints import check_hint
from dsl.checking.moves import Moves
from dsl.checking.names import Scope
from dsl.checking.operators import add_or_subtract
from dsl.checking.results import Inline
from dsl.checking.sealing import sealed
from dsl.checking.shapes import is_blank
from dsl.codes import Code
from dsl.diagnostics import Span, suggest
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.steps import KEYED_STEPS, KeyedStep, LineStep
from dsl.syntax import tree
from dsl.syntax.mistakes import STEP_WORDS
from dsl.syntax.parser import parse_expression, parse_step

if TYPE_CHECKING:
    from dsl.checking.procedures import Procedures

Checked = tuple[s.Step | None, x.Local | None]  # a step, and the name that it gives to those after it


def _as_recorded(kind: LineStep | KeyedStep, checked: Checked) -> Checked:
    assert checked[0] is None or isinstance(checked[0], kind.makes), kind
    return checked


class Steps:
    def __init__(self, checker: Expressions, procedures: Procedures) -> None:
        self.checker = checker
        self.procedures = procedures
        self.shapes = checker.shapes
        self.report = checker.report
        self.moves = Moves(procedures.declared)
        self.picks: list[x.Local] = []

    def body(self, node: Node | None, scope: Scope) -> list[s.Step]:
        if node is not None and node.replaces is not None:
            scope = replace(scope, base=node.replaces)
        if node is not None and is_blank(node):
            self.report.warn(
                Code.NO_STEPS, node.span, "there are no steps here", "indent them under this key, or write `skip`"
            )
        steps: list[s.Step] = []
        for item in self._rejoined(self.shapes.items(node)):
            self.checker.count_work(item)
            step, local = self._step(item, scope)
            if steps and s.Does.LEAVE in steps[-1].does:
                self.report.warn(
                    Code.UNREACHABLE_STEP, item.span, f"this step never runs, since it follows `{steps[-1].span.text}`"
                )
            steps += step.steps if isinstance(step, Inline) else [step] if step else []
            if local:
                scope = scope.with_local(local)
                self.checker.names.ended.add(local.name)
                if len(scope.locals) > limits.LOCALS:
                    self.report.stop(
                        Code.OVER_LIMIT,
                        local.span,
                        f"steps give more than {limits.LOCALS} names here",
                        "split the phase",
                    )
        return steps

    def _rejoined(self, items: list[Node]) -> list[Node]:
        """A key that was given a dash of its own is reported, and put back in the step above."""
        joined: list[Node] = []
        for item in items:
            above = joined[-1] if joined else None
            if (
                isinstance(item, Mapping)
                and isinstance(above, Mapping)
                and format.STEPS.keys().isdisjoint(item.entries)
            ):
                word = next((word for word in above.entries if word in format.STEPS), None)
                if word and item.entries and item.entries.keys() <= format.STEPS[word].keys.keys():
                    self._unknown_step(item, word)
                    joined[-1] = Mapping(above.span, above.entries | item.entries)
                    continue
            joined.append(item)
        return joined

    def _step(self, node: Node, scope: Scope) -> Checked:
        match node:
            case Scalar():
                if parsed := parse_step(node, self.report):
                    return _as_recorded(parsed.kind, self._line(parsed, scope))
                self.report.excused.update(re.findall(r"(?i)\b(?:let|choose|random) +(\w+)", node.text))
                return None, None
            case Sequence():
                return s.Group(node.span, self.body(node, scope)), None
            case Mapping():
                return self._keyed(node, scope)
            case _:
                assert_never(node)

    def _line(self, line: tree.Step, scope: Scope) -> Checked:
        checker, span, parts = self.checker, line.span, line.parts

        def several(part: tree.Tree, item: t.Type) -> x.Expr:
            return checker.one_or_more(checker.check(part, scope), item)

        match line.kind:
            case LineStep.MOVE | LineStep.MOVE_UNDER | LineStep.MOVE_INTO:
                return self.moves.move(line, several(parts[0], t.CARD), scope), None
            case LineStep.MAKE:
                return self.moves.make(line, scope), None
            case LineStep.DESTROY:
                return self.moves.destroy(span, several(parts[0], t.CARD)), None
            case LineStep.MODIFY | LineStep.MODIFY_TO:
                return self.procedures.modifiers.timed(line, scope), None
            case LineStep.DEAL:
                number, zone = checker.want(parts[0], scope, t.NUMBER), checker.want(parts[1], scope, t.ZONE)
                targets = several(parts[2], t.ZONE)
                return s.Deal(span, number, zone, targets, self.moves.facing(line, targets)), None
            case LineStep.TURN:
                return self.moves.turn(line, several(parts[0], t.CARD)), None
            case LineStep.TELL:
                return check_hint(checker, line, scope), None
            case LineStep.SHUFFLE:
                return self.moves.shuffle(span, several(parts[0], t.ZONE)), None
            case LineStep.REVEAL:
                cards = several(parts[0], t.CARD)
                return s.Reveal(span, cards, several(parts[1], t.PLAYER) if parts[1:] else None), None
            case LineStep.SET:
                return self._assignment(line, parts[0], parts[1], scope), None
            case LineStep.ADD | LineStep.SUBTRACT:
                return self._assignment(line, parts[1], parts[0], scope), None
            case LineStep.LET:
                name = parts[0]
                assert isinstance(name, tree.Name)
                checker.new_name(name)
                bound = checker.check(parts[1], scope)
                local = x.Local(name.text, name.span, bound.type, value=bound)
                return s.Let(span, local, bound), local
            case LineStep.RUN:
                player = checker.want(parts[1], scope, t.PLAYER) if parts[1:] else None
                return self._run(span, parts[0], player, scope), None
            case LineStep.LET_RUN:
                name = parts[0]
                assert isinstance(name, tree.Name)
                checker.new_name(name)
                player = checker.want(parts[2], scope, t.PLAYER) if parts[2:] else None
                return self.procedures.results.take(name, self._run(span, parts[1], player, scope), parts[1])
            case LineStep.END:
                return self.procedures.end(span, parts, scope), None
            case LineStep.END_WITH:
                end, result = self.procedures.end(span, parts[:-1], scope), checker.check(parts[-1], scope)
                return end and self.procedures.results.give(end, result), None
            case LineStep.SKIP:
                return s.Group(span, []), None
            case LineStep.WIN:
                return s.Win(span, several(parts[0], t.PLAYER)), None
            case _:
                assert_never(line.kind)

    def _assignment(self, line: tree.Step, target: tree.Tree, value: tree.Tree, scope: Scope) -> s.Step | None:
        checker = self.checker
        place = checker.check(target, replace(scope, past=None))
        new = checker.check(value, scope, place.type)
        if not (isinstance(place, x.Place) and isinstance(place.store, x.Variable)):
            if not place.type.is_unknown:
                help = "use `move` for cards" if place.type == t.ZONE else "declare one under `variables`"
                if isinstance(place, x.Family | x.Map):
                    help = "change one at a time, inside `each` or `for`"
                elif isinstance(target, tree.Member) and target.name.text in checker.attributes:
                    help = f"use `modify {target.name.text} of {target.of.span.text} ...`, or a variable `per: card`"
                self.report.error(
                    Code.NOT_A_VARIABLE, place.span, f"`{line.kind.word}` changes a variable, and this is not one", help
                )
            return None
        if line.kind != LineStep.SET:
            if not place.type.is_list:
                checker.fit(place, t.NUMBER)
                new = checker.fit(new, t.NUMBER)
            new = add_or_subtract(checker, line.span, "+" if line.kind == LineStep.ADD else "-", place, new)
        return self.procedures.triggers.watched(s.Set(line.span, place, checker.fit(new, place.type)))

    def _run(self, span: Span, target: tree.Tree, player: x.Expr | None, scope: Scope) -> s.Step | None:
        is_call = isinstance(target, tree.Call)
        word = target.name if isinstance(target, tree.Call) else target
        if scope.replaced and isinstance(word, tree.Name) and word.text == "base" and (is_call or not scope.base):
            called = self._called(target, "a phase", scope) if is_call else None
            return scope.replaced(span, called[1] if called else None, player)
        if isinstance(target, tree.Name) and target.text == "base":
            if scope.base is None:
                self.checker.check(target, scope)
                return None
            steps = self.body(scope.base, replace(scope, base=None, acting=scope.acting or player is not None))
            return (
                s.For(span, None, self.checker.one_or_more(player, t.PLAYER), steps) if player else s.Group(span, steps)
            )
        acting = scope.acting or player is not None
        if isinstance(target, tree.Member):
            card = self.checker.want(target.of, scope, t.CARD)
            effects = {name: a for name, a in self.checker.attributes.items() if a.form == "steps"}
            name = self.shapes.word(
                Scalar(target.name.span, target.name.text), effects, "`steps` attribute", Code.UNKNOWN_ATTRIBUTE
            )
            if name is None:
                return None
            self.checker.names.refer(target.name.span, effects[name], effects[name].span)
            scope.needs.calls.append((name, acting))
            return s.RunEffect(span, card, effects[name], player)
        called = self._called(target, "a phase", scope)
        procedure = called and self.procedures.phase(target.span, *called)
        if not called or not procedure:
            return None
        scope.needs.calls.append((procedure, acting))
        return s.Run(span, procedure, called[1], player)

    def _called(self, target: tree.Tree, what: str, scope: Scope) -> tuple[tree.Name, tuple[x.Expr, ...]] | None:
        if isinstance(target, tree.Name):
            return target, ()
        if isinstance(target, tree.Call) and target.player is None:
            return target.name, tuple(self.checker.check(argument, scope) for argument in target.arguments)
        self.report.error(Code.BAD_STEP, target.span, f"expected the name of {what} here")
        return None

    def _keyed(self, node: Mapping, scope: Scope) -> Checked:
        words = [word for word in node.entries if word in format.STEPS]
        word = next((word for word in words if word != "say"), words[0] if words else None)
        if word is None:
            self._unknown_step(node)
            return None, None
        span = node.entries[word][0].span
        keys = self.shapes.record(node, format.STEPS[word], span)
        if isinstance(keys[word], Scalar) and keys[word].span.source is span.source and keys[word].span.end > span.end:
            span = Span(span.source, span.start, keys[word].span.end)
        return _as_recorded(KEYED_STEPS[word], self._with_keys(KEYED_STEPS[word], span, keys, scope))

    def _with_keys(self, kind: KeyedStep, span: Span, keys: dict[str, Node], scope: Scope) -> Checked:
        checker = self.checker
        match kind:
            case KeyedStep.SAY:
                text = checker.template(keys["say"], scope)
                audience = checker.one_or_more(checker.node(keys["to"], scope), t.PLAYER) if "to" in keys else None
                return s.Say(span, text, audience) if text else None, None
            case KeyedStep.IF:
                condition = checker.typed(keys["if"], scope, t.FLAG)
                return s.If(
                    span, condition, self.body(keys.get("then"), scope), self.body(keys.get("else"), scope)
                ), None
            case KeyedStep.CASES:
                return check_cases(self, span, keys, scope), None
            case KeyedStep.REPEAT | KeyedStep.TURNS:
                return self._loop(span, kind.word, keys, scope), None
            case KeyedStep.EACH if named := re.match(r"(\w+) in ", getattr(keys["each"], "text", "")):
                help = f"leave out `{named[0].strip()}` and write `me` for the player, or use `for`"
                self.report.error(Code.BAD_STEP, keys["each"].span, "`each` gives no name to the player", help)
                return None, None
            case KeyedStep.EACH:
                players = checker.one_or_more(checker.node(keys["each"], scope), t.PLAYER)
                return s.For(span, None, players, self.body(keys.get("do"), scope.with_actor())), None
            case KeyedStep.FOR:
                return self._for(span, keys, scope), None
            case KeyedStep.OFFER:
                return self._offer(span, keys, scope), None
            case KeyedStep.REACT:
                return self._react(span, keys, scope), None
            case KeyedStep.CHOOSE | KeyedStep.RANDOM:
                return self._pick(span, kind.word, keys, scope)
            case _:
                assert_never(kind)

    def _unknown_step(self, node: Mapping, above: str | None = None) -> None:
        key, value = next(iter(node.entries.values()), (Scalar(node.span, ""), None))
        owners = [above] if above else [word for word, shape in format.STEPS.items() if key.text in shape.keys]
        if not owners:
            self.shapes.excuse(value if isinstance(value, Scalar) else None)
        if key.text in STEP_WORDS:
            self.report.error(
                Code.BAD_STEP, key.span, f"`{key.text}` takes no colon", f"write the step on one line: `{key.text} ...`"
            )
        elif key.text in ("switch", "match", "case"):
            help = "write `cases:`, and under it one `CONDITION: STEPS` a line"
            self.report.error(Code.UNKNOWN_STEP, key.span, f"there is no `{key.text}`", help)
        elif key.text == "while" and "do" in node.entries:
            self.report.error(
                Code.UNKNOWN_STEP,
                key.span,
                "`while` does not begin a step",
                "write `repeat: STEPS`, with `while` under it",
            )
        elif key.text in ("elif", "else if"):
            self.report.error(
                Code.UNKNOWN_STEP, key.span, f"there is no `{key.text}`", "for several branches, write a `cases` step"
            )
        elif key.text.partition(" ")[0] in format.STEPS:
            word, _, rest = key.text.partition(" ")
            self.report.error(
                Code.BAD_STEP, key.span, f"the colon goes straight after `{word}`", f"write `{word}: {rest}`"
            )
        elif owners:
            help = f"take away its dash, and line it up under the `{owners[0]}` that it belongs to"
            self.report.error(Code.UNKNOWN_STEP, key.span, f"`{key.text}` does not begin a step", help)
        else:
            self.report.error(
                Code.UNKNOWN_STEP, key.span, f"unknown step `{key.text}`", suggest(key.text, format.STEPS)
            )

    def _loop(self, span: Span, word: str, keys: dict[str, Node], scope: Scope) -> s.Step:
        inner = scope.with_actor() if word == "turns" else scope
        times = self.checker.optional(keys.get("times"), scope, t.NUMBER)
        while_, until, where = (self.checker.optional(keys.get(k), inner, t.FLAG) for k in ("while", "until", "where"))
        body = self.body(keys[word], inner)
        if word == "repeat":
            return s.Repeat(span, body, times, while_, until)
        first = self.checker.optional(keys.get("from"), scope, t.PLAYER)
        following = self.checker.optional(keys.get("next"), inner, t.PLAYER)
        return s.Turns(span, body, times, while_, until, first, where, following)

    def _for(self, span: Span, keys: dict[str, Node], scope: Scope) -> s.Step | None:
        head = keys["for"]
        if "in" in keys:
            name, source = self.shapes.name(head), self.checker.node(keys["in"], scope)
        elif isinstance(head, Scalar) and (words := head.text.split())[1:2] == ["in"]:
            name = self.shapes.name(Scalar(head.part(0, len(words[0])), words[0]))
            parsed = parse_expression(head, self.report, head.text.index("in", len(words[0])) + 2)
            source = self.checker.check(parsed, scope) if parsed else unknown(head.span)
        else:
            self.report.error(Code.BAD_STEP, span, "a `for` step needs `in`", "write `for: card in hand`")
            return None
        if name is None:
            return None
        source = self.checker.listed(source)
        local = x.Local(name.text, name.span, source.type.element, source=source)
        return s.For(span, local, source, self.body(keys.get("do"), scope.with_local(local)))

    def _amount(self, node: Node | None, scope: Scope) -> s.Amount | None:
        if node is None:
            return None
        if isinstance(node, Scalar) and node.text == "any":
            return s.Amount(x.Literal(node.span, t.NUMBER, 0), None)
        amount = self.checker.node(node, scope)
        if isinstance(amount, x.Range) and amount.type == t.NUMBERS:
            return s.Amount(amount.low, amount.high)
        if isinstance(amount, x.Operation) and amount.operator == "-":
            low, high = amount.operands
            if isinstance(low, x.Literal) and isinstance(high, x.Literal):
                self.report.error(
                    Code.DASH_SUBTRACTS,
                    node.span,
                    "a dash subtracts",
                    f"for a range, write `{low.value}..{high.value}`",
                )
        if amount.type != t.NUMBER:
            amount = self.checker.mismatch(amount, "a number, a range such as `0..2`, or `any`")
        return s.Amount(amount, amount)

    def _if_none(self, keys: dict[str, Node], scope: Scope) -> list[s.Step] | None:
        return self.body(keys["if_none"], scope) if "if_none" in keys else None

    def _offer(self, span: Span, keys: dict[str, Node], scope: Scope) -> s.Step | None:
        by = self._asked(keys, scope)
        if by is None:
            scope.me(span, "offer", t.PLAYER)
        inner, head = scope.with_actor(), keys["offer"]
        parsed = parse_expression(head, self.report) if isinstance(head, Scalar) else None
        if not isinstance(head, Scalar):
            self.shapes.expected(head, "the name of a menu", "list the actions under `actions`, and name them here")
        called = parsed and self._called(parsed, "a menu", inner)
        menu = called and self.procedures.menu(head.span, *called)
        times, prompt = self._amount(keys.get("times"), inner), self.checker.template(keys.get("prompt"), inner)
        if_none = self._if_none(keys, inner)
        if not called or not menu:
            return None
        scope.needs.calls += [(action.body, True) for action in menu.actions]
        while_ = self.checker.optional(keys.get("while"), inner, t.FLAG)
        offer = s.Offer(span, menu, called[1], by, times, prompt, if_none, while_)
        return sealed(self.report, offer, by) if by and by.type.is_list else offer

    def _asked(self, keys: dict[str, Node], scope: Scope) -> x.Expr | None:
        by = self.checker.node(keys["by"], scope) if "by" in keys else None
        if by and by.type not in (t.PLAYER, t.PLAYERS):
            return self.checker.mismatch(by, "a player or several")
        return by

    def _react(self, span: Span, keys: dict[str, Node], scope: Scope) -> s.Step | None:
        """Everyone is asked, with or without an answer, so being asked shows nothing."""
        by = self.checker.node(keys["by"], scope) if "by" in keys else None
        by = by or x.Call(span, t.PLAYERS, Builtin.OTHERS, (scope.me(span, "react", t.PLAYER),))
        asking = {
            "prompt": Scalar(span, "Do you answer?"),
            "times": Scalar(span, "any"),
            **keys,
            "offer": keys["react"],
        }
        asking.pop("by", None)
        offer = self._offer(span, asking, scope.with_actor())
        return offer and s.For(span, None, self.checker.one_or_more(by, t.PLAYER), [offer])

    def _pick(self, span: Span, word: str, keys: dict[str, Node], scope: Scope) -> Checked:
        checker, name = self.checker, self.shapes.name(keys[word])
        by = self._asked(keys, scope)
        if word == "choose" and by is None:
            scope.me(span, "choose", t.PLAYER)
        inner = scope.with_actor() if word == "choose" else scope
        source = self.choices(keys["from"], inner) if "from" in keys else unknown(span)
        count, where, trial = self._amount(keys.get("count"), inner), None, None
        if name and "where" in keys:
            trial = x.Local(name.text, name.span, source.type if count else source.type.element, source=source)
            where = self._where(keys, trial, inner)
            if not count:
                source, where, trial = x.Filter(source.span, source.type, source, trial, where), None, None
        if word == "random" and count and count.most is not count.least:
            self.report.error(Code.WRONG_TYPE, keys["count"].span, "chance needs one number here, not a range")
        prompt, if_none = checker.template(keys.get("prompt"), inner), self._if_none(keys, inner)
        if name is None:
            return None, None
        type = t.UNKNOWN if by and by.type.is_unknown else source.type if count else source.type.element
        local = x.Local(name.text, name.span, type, source=source, per_player=bool(by and by.type.is_list), picked=True)
        local.blind, local.secret = self.shapes.flag(keys.get("blind")), self.shapes.flag(keys.get("secret"))
        local.quiet = self.shapes.flag(keys.get("quiet"))
        if local.blind and source.type != t.CARDS and not source.type.is_unknown:
            self.report.error(Code.WRONG_TYPE, keys["blind"].span, "only cards can be chosen blind")
        self.picks.append(local)
        say = checker.template(keys.get("say"), inner.with_local(local))
        if word == "random":
            return s.Random(span, read(local), source, say, if_none, count), local
        return s.Choose(span, read(local), source, say, if_none, count, by, prompt, where, trial), local

    def _where(self, keys: dict[str, Node], trial: x.Local, scope: Scope) -> x.Expr:
        node, errors = keys["where"], self.report.errors
        scope = scope if trial.type.is_list else replace(scope, locals=scope.locals | {"it": trial})
        where = self.checker.typed(node, scope.with_local(trial), t.FLAG)
        if trial not in self.checker.names.used and self.report.errors == errors:
            help = f"write `{trial.name}` for what is chosen; or put the step under an `if`"
            self.report.error(Code.BAD_STEP, node.span, "this condition says nothing about the choice", help)
        elif self.shapes.flag(keys.get("blind")):
            message = "cards that are chosen blind cannot be tested, since the moves would show them"
            self.report.error(Code.CONFLICTING_KEYS, node.span, message, "test them after the choice")
        return where

    def choices(self, node: Node, scope: Scope) -> x.Expr:
        """A list that something can be picked from."""
        source = self.checker.listed(self.checker.node(node, scope))
        if source.type.depth > 1 or source.type.item in (t.NOTHING, t.NONE):
            return self.checker.mismatch(source, "a list of cards, players, zones, numbers or values")
        return source
