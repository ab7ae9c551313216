"""Declares a game's attributes, options, zones, variables and named expressions."""

from __future__ import annotations

import re

from dsl import format, limits
from dsl.checking.expressions import Expressions
from dsl.checking.layouts import lay_out
from dsl.checking.names import Broken, Scope, Value, Written
from dsl.checking.shapes import FLAG_WORDS, is_blank
from dsl.codes import Code
from dsl.diagnostics import Span, suggest
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.constants import Constants, NotConstant
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence

_CARD_TYPES = {"number": t.NUMBER, "flag": t.FLAG}
_VARIABLE_TYPES = _CARD_TYPES | {"player": t.PLAYER, "card": t.CARD, "zone": t.ZONE}
_STRUCTURAL = ("kind", "copies", "vary", "batches", "min_players", "starts_in")
RESERVE = "reserve"
_HEADING = re.compile(r"\s*([^()]*?)\s*\((.*)\)\s*", re.DOTALL)


def default_of(type: t.Type) -> x.Constant:
    return () if type.is_list else t.NO_VALUE if type.may_be_none else 0


class Declarations:
    def __init__(self, checker: Expressions) -> None:
        self.checker = checker
        self.shapes = checker.shapes
        self.report = checker.report
        self.names = checker.names
        self.options: dict[str, x.Option] = {}
        self.zones: dict[str, x.Zone] = {}
        self.variables: dict[str, x.Variable] = {}
        self.card_variables = checker.card_variables
        self.ranges: dict[str, tuple[int, int]] = {}  # of number attributes declared as one
        self._numbers = 0
        self._constants = {players: Constants(players) for players in checker.players}

    def kinds(self, cards: Node | None, section: Mapping) -> None:
        self.checker.attributes["kind"] = x.Attribute("kind", section.span, t.value_of(self.checker.kinds))
        for key, _ in cards.entries.values() if isinstance(cards, Mapping) else ():
            self.checker.kinds.add(key.text)
            if self.shapes.name(key):
                self.names.declare(key, Value(key.text, key.span, [self.checker.kinds]))

    def attributes(self, section: Node | None) -> None:
        entries = [entry for entry in self.shapes.entries(section, "the attributes") if self.shapes.name(entry[0])]
        if entries[limits.ATTRIBUTES :]:
            self.report.stop(
                Code.OVER_LIMIT,
                entries[limits.ATTRIBUTES][0].span,
                f"a game has at most {limits.ATTRIBUTES} attributes",
            )
        for key, node in entries:
            if key.text in _STRUCTURAL:
                self.report.error(
                    Code.NAME_TAKEN, key.span, f"every card has `{key.text}` already", "choose another name"
                )
                continue
            type = t.value_of(self._values(key, node)) if isinstance(node, Sequence) else t.UNKNOWN
            self.checker.attributes[key.text] = x.Attribute(key.text, key.span, type)
        for key, node in entries:
            if key.text in _STRUCTURAL or isinstance(node, Sequence):
                continue
            attribute = self.checker.attributes[key.text]
            if isinstance(node, Scalar) and node.text in ("formula", "steps"):
                attribute.form, attribute.type = node.text, t.NUMBER
            elif isinstance(node, Scalar) and re.match(r"-?[0-9]", node.text):
                attribute.type = t.NUMBER
                if limits_given := self.shapes.range(node):
                    self.ranges[key.text] = limits_given
            else:
                attribute.type = self._type(node, _CARD_TYPES, ("formula", "steps"))
                if attribute.type.is_unknown:
                    self.report.excused.add(key.text)

    def _values(self, key: Scalar, node: Sequence) -> t.Enumeration:
        values = t.Enumeration(key.text)
        if not node.items:
            self.report.error(Code.MISSING_VALUE, node.span, f"`{key.text}` needs at least one value")
        for item in node.items:
            if isinstance(item, Scalar) and item.text in values.positions:
                self.report.error(Code.GIVEN_TWICE, item.span, f"`{item.text}` is listed twice")
            elif isinstance(item, Scalar) and re.fullmatch(r"[0-9]{1,9}", item.text):
                values.add(str(int(item.text)))
            elif name := self.shapes.name(item):
                values.add(name.text)
                self.names.declare(name, Value(name.text, name.span, [values]))
            elif isinstance(item, Scalar):
                values.add(item.text)
        return values

    def _enumerations(self) -> dict[str, t.Type]:
        attributes = self.checker.attributes.values()
        return {a.name: a.type for a in attributes if a.type.values and a.type.values.name == a.name}

    def _type(self, node: Node, plain: dict[str, t.Type], others: tuple[str, ...] = ()) -> t.Type:
        singles = self._enumerations() | plain
        known = {f"{name}s": t.list_of(type) for name, type in singles.items()} | singles
        spelled_out = {f"list of {name}": t.list_of(type) for name, type in singles.items()}
        spelled_out |= {f"{name}s": type for name, type in spelled_out.items()}
        if isinstance(node, Scalar) and node.text in spelled_out:
            return spelled_out[node.text]
        if isinstance(node, Scalar) and "," in node.text and others:
            self.report.error(
                Code.WRONG_SHAPE, node.span, "a list of values goes in square brackets", f"write `[{node.text[:200]}]`"
            )
            self.shapes.excuse(node)
            return t.UNKNOWN
        return known.get(self.shapes.word(node, [*known, *others], "type") or "", t.UNKNOWN)

    def setting(self, node: Node, wanted: t.Type | None) -> tuple[t.Type, x.ByPlayers]:
        """A constant, or a table of them by number of players: its type, and its value for each number."""
        rows = {self.checker.players.start: node}
        if isinstance(node, Mapping):
            errors = self.report.errors
            rows = {self.shapes.number(key): value for key, value in node.entries.values()}
            for key, _ in node.entries.values() if self.report.errors == errors else ():
                if not 1 <= self.shapes.number(key) <= limits.PLAYERS:
                    self.report.error(
                        Code.BAD_PLAYER_TABLE,
                        key.span,
                        f"this table goes by number of players, from 1 to {limits.PLAYERS}",
                    )
            if self.report.errors > errors:
                return t.UNKNOWN, {}
            if min(rows, default=limits.PLAYERS + 1) > self.checker.players.start:
                self.report.error(
                    Code.BAD_PLAYER_TABLE,
                    node.span,
                    f"this table has no value for {self.checker.players.start} players",
                )
                return t.UNKNOWN, {}
        exprs = [self._constant_expression(value, wanted) for value in rows.values()]
        exprs = [self.checker.fit(expr, wanted) for expr in exprs] if wanted else self.checker.alike(exprs)
        if any(part.type.is_unknown for expr in exprs for part in expr.walk()):
            return t.UNKNOWN, {}
        by_key = dict(zip(rows, exprs, strict=True))
        try:
            values = {n: known.value(by_key[max(k for k in rows if k <= n)]) for n, known in self._constants.items()}
        except NotConstant as failure:
            self.report.error(
                Code.NOT_FIXED, failure.part.span, str(failure), "use numbers, options and `count(players)`"
            )
            return t.UNKNOWN, {}
        self._numbers += sum(len(value) for value in values.values() if isinstance(value, tuple))
        if self._numbers > limits.SETTING_NUMBERS:
            self.report.stop(
                Code.OVER_LIMIT,
                node.span,
                f"options and first values hold more than {limits.SETTING_NUMBERS:,} numbers",
            )
        return (t.NUMBERS if exprs[0].type.item == t.NOTHING else exprs[0].type), values

    def _constant_expression(self, node: Node, wanted: t.Type | None) -> x.Expr:
        if isinstance(node, Scalar):
            word = node.text.casefold()
            if word in FLAG_WORDS and (wanted == t.FLAG or (wanted is None and node.text not in self.names.meanings)):
                return x.Literal(node.span, t.FLAG, int(FLAG_WORDS[word]))
            if re.fullmatch(r"\+?[0-9]+", node.text) and wanted in (None, t.NUMBER):
                return x.Literal(node.span, t.NUMBER, self.shapes.number(node))
        return self.checker.node(node, Scope(), wanted)

    def amounts(self, node: Node, most: int) -> dict[int, int] | None:
        """A setting that counts things."""
        values = {n: value for n, value in self.setting(node, t.NUMBER)[1].items() if isinstance(value, int)}
        if values and not 0 <= min(values.values()) <= max(values.values()) <= most:
            self.report.error(Code.OUT_OF_RANGE, node.span, f"this must be from 0 to {most:,}")
            return None
        return values or None

    def declare_options(self, section: Node | None, overrides: dict[str, Node]) -> None:
        for key, node in self.shapes.entries(section, "the options"):
            if not self.shapes.name(key):
                continue
            type, values = self.setting(node, None)
            if key.text in overrides:
                type, values = self.setting(overrides[key.text], type)
            self.options[key.text] = x.Option(key.text, key.span, type, values)
            self.names.declare(key, self.options[key.text])
        for name, node in overrides.items():
            if name not in self.options:
                self.report.error(
                    Code.UNKNOWN_OPTION, node.span, f"the game has no option `{name}`", suggest(name, self.options)
                )

    def _is_per_card(self, node: Node | None) -> bool:
        items = self.shapes.items(node)
        if "card" in self._enumerations() or not any(getattr(item, "text", "") == "card" for item in items):
            return False
        if node and items[1:]:
            self.report.error(Code.CONFLICTING_KEYS, node.span, "a variable on a card is not also `per` anything else")
        return True

    def _per(self, node: Node | None) -> tuple[bool, t.Enumeration | None, x.Teams | None]:
        choices = self._enumerations()
        words = [self.shapes.word(item, ["player", "team", *choices], "`per`") for item in self.shapes.items(node)]
        by_value = [choices[word].values for word in words if word in choices and word != "player"]
        by_team = "team" in words and "team" not in choices
        if node and by_value[1:]:
            self.report.error(Code.CONFLICTING_KEYS, node.span, "`per` can name only one attribute")
        if node and by_team and "player" in words:
            self.report.error(Code.CONFLICTING_KEYS, node.span, "`per` can name `player` or `team`, but not both")
        teams = self.checker.needs_teams(node.span) if node and by_team else None
        return by_team or "player" in words, by_value[0] if by_value else None, teams

    def _visible(self, node: Node | None, shape: format.Record, per_player: bool) -> str | None:
        words = shape.keys["visible"].shape
        assert isinstance(words, format.Words)
        visible = self.shapes.word(node, words.choices, "visibility")
        if node and visible == "team":
            self.checker.needs_teams(node.span)
        if node and visible in ("owner", "team", "others") and not per_player:
            self.report.error(
                Code.CONFLICTING_KEYS,
                node.span,
                f"`{visible}` needs an owner",
                "add `per: player`, or use `all` or `nobody`",
            )
        return visible

    def _declare(self, key: Scalar, store: x.Store, errors_before: int) -> None:
        self.names.declare(key, store if self.report.errors == errors_before else Broken(key.text, key.span))

    def declare_zones(self, section: Node | None) -> None:
        for key, node in self.shapes.entries(section, "the zones"):
            if not self.shapes.name(key):
                continue
            errors = self.report.errors
            keys = self.shapes.record(node, format.ZONE)
            per_player, per_value, teams = self._per(keys.get("per"))
            visible = self._visible(keys.get("visible"), format.ZONE, per_player or self.report.errors > errors)
            count = self.amounts(keys["count"], limits.ZONES) if "count" in keys else None
            if count and per_value:
                self.report.error(
                    Code.CONFLICTING_KEYS, keys["count"].span, f"there is already one for each `{per_value.name}`"
                )
            visible = visible or ("owner" if per_player and "facing" not in keys else "nobody")
            zone = self.zones[key.text] = x.Zone(key.text, key.span, per_player, per_value, visible, count, teams=teams)
            zone.quiet = self.shapes.flag(keys.get("quiet"))
            lay_out(self, zone, keys)
            self._declare(key, zone, errors)

    def declare_variables(self, section: Node | None, phases: dict[str, Written]) -> None:
        for key, node in self.shapes.entries(section, "the variables"):
            if not self.shapes.name(key):
                continue
            errors = self.report.errors
            keys = self.shapes.record(node, format.VARIABLE)
            per_card = self._is_per_card(keys.get("per"))
            per_player, per_value, teams = (False, None, None) if per_card else self._per(keys.get("per"))
            has_owner = per_player or per_card or self.report.errors > errors
            visible = self._visible(keys.get("visible"), format.VARIABLE, has_owner)
            variable = x.Variable(key.text, key.span, per_player, per_value, visible or "all", per_card=per_card)
            variable.teams = teams
            declared = self._type(keys["type"], _VARIABLE_TYPES) if "type" in keys else None
            if "start" in keys:
                variable.type, variable.start = self.setting(keys["start"], declared)
                if variable.type == t.NONE:
                    self.report.error(
                        Code.MISSING_KEY, keys["start"].span, "`none` does not say what this holds", "add a `type`"
                    )
            else:
                variable.type = declared or t.NUMBER
                variable.start = dict.fromkeys(self.checker.players, default_of(variable.type))
            if "range" in keys:
                variable.range = self.shapes.range(keys["range"])
            variable.quiet = self.shapes.flag(keys.get("quiet"))
            resets = [*phases, "never"] if per_card else phases
            reset = self.shapes.word(keys.get("reset"), resets, "phase", Code.UNKNOWN_NAME)
            variable.reset, variable.lasts = reset if reset in phases else None, bool(reset) and reset not in phases
            if per_card:
                self._check_on_card(key, variable, keys)
            (self.card_variables if per_card else self.variables)[key.text] = variable
            self._declare(key, variable, errors)

    def _check_on_card(self, key: Scalar, variable: x.Variable, keys: dict[str, Node]) -> None:
        if key.text in self.checker.attributes:
            help = "give the variable another name; to change the attribute, use `modify`"
            self.report.error(Code.NAME_TAKEN, key.span, f"`{key.text}` is already an attribute of cards", help)
        if variable.type.is_list:
            help = "to attach several cards to one, put a variable of `type: card` on each of the several"
            at = keys.get("type") or keys["start"]
            self.report.error(Code.WRONG_TYPE, at.span, "a variable on a card holds one value, not a list", help)

    def reserve(self, span: Span) -> x.Zone | None:
        """Where tokens wait: the game's own zone of that name, or else one that the engine adds."""
        if RESERVE not in self.zones and RESERVE not in self.names.meanings:
            self.zones[RESERVE] = x.Zone(RESERVE, span, False, None, "all", is_reserve=True)
            self.names.declare(Scalar(span, RESERVE), self.zones[RESERVE])
        zone = self.zones.get(RESERVE)
        if zone is None or zone.per_player or zone.per_value or zone.count:
            message = f"tokens wait in one shared zone called `{RESERVE}`, and here that name means something else"
            self.report.error(Code.NAME_TAKEN, span, message, f"rename the game's own `{RESERVE}`")
            return None
        self.names.used.add(zone)
        return zone

    def headed(self, section: Node | None, what: str) -> list[tuple[Scalar, Written]]:
        """The entries of a section whose keys may have parameters: `beats(a, b)`."""
        found: dict[str, tuple[Scalar, Written]] = {}
        for key, node in self.shapes.entries(section, what):
            name, parameters = self.heading(key)
            self.shapes.name(name)
            if name.text in found:
                notes = [f"the other is at {found[name.text][0].span}"]
                self.report.error(Code.GIVEN_TWICE, name.span, f"`{name.text}` is declared twice", notes=notes)
            found[name.text] = name, Written(name.text, name.span, parameters, node)
        return list(found.values())

    def heading(self, key: Scalar) -> tuple[Scalar, list[Scalar]]:
        """What stands before any brackets, and the names inside them."""
        heading, parameters = _HEADING.fullmatch(key.text), list[Scalar]()
        if heading is None:
            return key, parameters
        for word in re.compile(r"[^,\s](?:[^,]*[^,\s])?").finditer(key.text, *heading.span(2)):
            if word[0] in [parameter.text for parameter in parameters]:
                self.report.error(Code.GIVEN_TWICE, key.part(*word.span()), f"`{word[0]}` is listed twice")
            parameters.append(Scalar(key.part(*word.span()), word[0]))
            self.shapes.name(parameters[-1])
        return Scalar(key.part(*heading.span(1)), heading[1], layer=key.layer), parameters

    def declare_definitions(self, define: Node | None, scoring: Node | None) -> list[Written]:
        written = self.headed(define, "the definitions")
        for key, node in self.shapes.entries(scoring, "the score pads"):
            if isinstance(node, Scalar) and not is_blank(node):
                help = f"put the rows under a pad's name, or move `{key.text}` to `define`"
                self.shapes.expected(node, "the rows of a score pad", help)
                self.names.declare(key, Broken(key.text, key.span))
            elif self.shapes.name(key):
                written.append((key, Written(key.text, key.span, [], node, is_pad=True)))
        for key, definition in written:
            self.names.declare(key, definition)
        return [definition for _, definition in written]
