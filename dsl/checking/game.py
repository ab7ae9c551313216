"""Checks a whole game, section by section."""

from __future__ import annotations

import re

from dsl import format, limits
from dsl.builtins import Builtin
from dsl.checking import build
from dsl.checking.abilities import read_abilities
from dsl.checking.cards import Deck
from dsl.checking.declarations import Declarations
from dsl.checking.expressions import Expressions
from dsl.checking.help import check_help
from dsl.checking.layouts import read_teams
from dsl.checking.names import Scope, Written
from dsl.checking.procedures import Procedures
from dsl.checking.shapes import Shapes
from dsl.codes import Code
from dsl.diagnostics import Report, RulesError, Span, suggest
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.callgraph import CallGraph
from dsl.model.rules import Ranking, Rules, Winner
from dsl.model.steps import Procedure
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.secrecy import Secrecy
from dsl.secrecy.warnings import warn_of_giveaways

_MODIFY = re.compile(rf"^\s*modify\s+({format.NAME.pattern})\s+(?:of|by|to)\b")
_NEVER_PARSED = ("text", "name", "image", "back")


class GameChecker:
    """Kept after `check`, since editors and later questions need the names that it found."""

    def __init__(self, root: Mapping, report: Report) -> None:
        self.root = root
        self.report = report
        self.shapes = Shapes(report)
        self.start = Span(root.span.source, root.span.start, root.span.start + 1)
        self.sections = self.shapes.record(root, format.GAME, self.start)
        self._check_size()
        self.checker = Expressions(report, self._players())
        for section in map(self.sections.get, ("options", "zones", "variables", "define", "scoring")):
            self.checker.names.upcoming.update(section.entries if isinstance(section, Mapping) else ())
        self.declared = Declarations(self.checker)
        phases = {w.name: w for _, w in self.declared.headed(self.sections.get("phases"), "the phases")}
        menus = {w.name: w for _, w in self.declared.headed(self.sections.get("actions"), "the menus")}
        self.procedures = Procedures(self.declared, phases, menus)

    def _check_size(self) -> None:
        """Parsing is the slow part, so what there is to parse is measured first."""
        waiting = [node for name, node in self.sections.items() if name not in ("examples", "help")]
        size = 0
        self._modified: set[str] = set()  # by some `modify` step
        while waiting:
            match node := waiting.pop():
                case Scalar():
                    size += len(node.text) + 1
                    self._modified.update(_MODIFY.findall(node.text))
                case Sequence():
                    waiting += node.items
                case Mapping():
                    if isinstance(cases := node.get("cases"), Mapping):
                        size += sum(map(len, cases.entries))
                    waiting += (
                        value
                        for name, (_, value) in node.entries.items()
                        if name not in _NEVER_PARSED or not isinstance(value, Scalar)
                    )
            if size > limits.RULES_CHARACTERS:
                message = f"the rules are longer than the limit of {limits.RULES_CHARACTERS:,} characters"
                self.report.stop(
                    Code.OVER_LIMIT, node.span, message, "examples, comments and cards' texts do not count"
                )

    def _players(self) -> range:
        node = self.sections.get("players")
        given = node and self.shapes.range(node)
        if node and given and not 1 <= given[0] <= given[1] <= limits.PLAYERS:
            self.report.error(Code.OUT_OF_RANGE, node.span, f"a game is for 1 to {limits.PLAYERS} players")
            given = None
        return range(given[0], given[1] + 1) if given else range(limits.PLAYERS, limits.PLAYERS + 1)

    def check(self, options: dict[str, Node]) -> Rules | None:
        """The rules, or None if the report has errors."""
        section, checker, declared, procedures = self.sections.get, self.checker, self.declared, self.procedures
        version = section("format")
        if version and self.shapes.number(version, format.VERSION) != format.VERSION:
            message = f"this file is in format {self.shapes.text(version)}, and this rules-run reads {format.VERSION}"
            self.report.error(Code.NEWER_FORMAT, version.span, message, "upgrade rules-run")
            return None
        declared.kinds(section("cards"), self.root)
        declared.attributes(section("attributes"))
        declared.declare_options(section("options"), options)
        if "teams" in self.sections:
            checker.teams = read_teams(declared, self.sections["teams"])
        declared.declare_zones(section("zones"))
        declared.declare_variables(section("variables"), procedures.written_phases)
        written = declared.declare_definitions(section("define"), section("scoring"))
        if not all(isinstance(section(name), Mapping) for name in ("cards", "zones", "phases")) and self.report.errors:
            return None
        if not declared.zones and not self.report.errors:
            self.report.error(Code.MISSING_VALUE, self.sections["zones"].span, "a game needs at least one zone")
        faces = checker.definitions.faces = Deck(declared).faces(section("cards"))
        setup = self._check_steps()
        winner = self._winner(section("winner"))
        invariants = self._conditions("invariants", t.FLAG)
        metrics = self._conditions("metrics", None)
        bots = self.shapes.record(self.sections["bots"], format.BOTS) if "bots" in self.sections else {}
        hint = bots.get("estimate")
        estimate = checker.definitions.single("estimate", hint.span, hint, t.NUMBER) if hint else None
        horizon = self.shapes.word(bots.get("horizon"), procedures.written_phases, "phase", Code.UNKNOWN_NAME)
        definitions = self._definitions(written)
        played, menus = list(procedures.needs), list(procedures.menus.values())
        triggers, variables, card_variables = procedures.triggers.played(), *procedures.modifiers.finish()
        variables |= procedures.results.finish()
        self._check_unused(written)
        name, by, about = (self.shapes.text(section(key)) for key in ("name", "by", "about"))
        if self.report.errors:
            return None
        rules = Rules(
            name=name,
            by=by,
            about=about,
            span=self.start,
            players=checker.players,
            options=declared.options,
            attributes=checker.attributes,
            kinds=checker.kinds,
            faces=faces,
            zones=declared.zones,
            variables=declared.variables | variables,
            definitions={key: found for key, found in definitions.items() if found.rows is None},
            pads={key: found for key, found in definitions.items() if found.rows is not None},
            menus=menus,
            procedures=played,
            triggers=triggers,
            winner=winner,
            invariants=invariants,
            metrics=metrics,
            estimate=estimate,
            horizon=horizon,
            examples=section("examples"),
            question=self.question,
            card_variables=declared.card_variables | card_variables,
            modified={name: found for name, found in checker.modified.items() if found},
            auras=procedures.modifiers.auras,
            setup=setup,
            teams=checker.teams,
        )
        if "help" in self.sections:
            rules.help = check_help(self.shapes, self.sections["help"], rules)
            if self.report.errors:
                return None
        rules.secrecy = Secrecy(CallGraph(rules))
        warn_of_giveaways(self.report, rules.secrecy)
        rules.warnings = self.report.diagnostics
        return rules

    def _check_steps(self) -> Procedure | None:
        """Gives the set-up, if there is one."""
        procedures = self.procedures
        written = procedures.written_phases.get("game")
        if written is None or written.parameters:
            key = written or self.root.entries.get("phases", (self.sections["phases"],))[0]
            self.report.error(
                Code.NO_GAME_PHASE, key.span, "there must be a phase `game`, without parameters", "play begins there"
            )
            written = None
        abilities = read_abilities(self.declared, self.sections, self.checker.definitions.faces)
        procedures.take(abilities, self._modified)
        game = written and procedures.phase_instance(written, ())
        self.checker.names.used.add(written)
        procedures.effects(self.checker.definitions.faces)
        procedures.triggers.declare()
        setup = procedures.setup(self.sections["setup"]) if "setup" in self.sections else None
        procedures.finish()
        if game:
            procedures.complete(game, setup)
        return setup

    def _winner(self, node: Node | None) -> Winner:
        keys = self.shapes.record(node, format.WINNER) if node else {}
        scope, checker = Scope(acting=True), self.checker
        rankings: list[Ranking] = []
        for word in (word for word in keys if word in ("most", "fewest")):
            for item in self.shapes.items(keys[word]):
                key = checker.node(item, scope)
                if not key.type.compares and key.type != t.FLAG:
                    checker.fit(key, t.NUMBER)
                elif key.type.is_list and not rankings and "payoff" not in keys:
                    help = "the first entry is the score: put a number before this list, or add a `payoff`"
                    checker.mismatch(key, "a number", help)
                rankings.append(Ranking(key, word == "most"))
        team = checker.node(keys["team"], scope) if "team" in keys else None
        if team is None and checker.teams:
            span = self.sections["teams"].span
            team = build.call(Builtin.FIRST, t.PLAYER, build.call(Builtin.TEAM, t.PLAYERS, x.Me(span, t.PLAYER)))
            if not any(map(any, checker.teams.values())):  # Plainly the same for everyone, as in a co-operative game.
                team = x.Literal(span, t.PLAYER, 0)
        if team and team.type.is_list:
            checker.mismatch(team, "one value")
        condition = checker.optional(keys.get("when"), scope, t.FLAG)
        return Winner(tuple(rankings), condition, team, checker.optional(keys.get("payoff"), scope, t.NUMBER))

    def _conditions(self, section: str, wanted: t.Type | None) -> dict[str, x.Definition]:
        found = {}
        for key, node in self.shapes.entries(self.sections.get(section), f"the {section}"):
            scope = Scope(outcome=section == "metrics")
            found[key.text] = self.checker.definitions.single(key.text, key.span, node, wanted, scope=scope)
            if found[key.text].body.type not in (t.NUMBER, t.FLAG):
                self.checker.mismatch(found[key.text].body, "a number or a condition")
        return found

    def _definitions(self, written: list[Written]) -> dict[str, x.Definition]:
        definitions = self.checker.definitions
        for attribute in self.checker.attributes.values():
            if attribute.form == "formula":
                definitions.formulas(attribute, attribute.span)
        found = {w.name: definitions.instance(w, (), w.span) for w in written if not w.parameters}
        return {name: definition for name, definition in found.items() if definition}

    def _check_unused(self, written: list[Written]) -> None:
        names, procedures = self.checker.names, self.procedures
        reached = set(names.used)
        procedures.check_unused()
        checked = self.checker.definitions.was_checked()
        for definition in written:
            if definition not in checked:
                self.checker.definitions.instance(
                    definition, (t.UNKNOWN,) * len(definition.parameters), definition.span
                )
        if self.report.errors:
            return  # A use may be hidden in what could not be read.
        for code, what, declared in (
            (Code.UNUSED_PHASE, "phase", procedures.written_phases),
            (Code.UNUSED_MENU, "menu", procedures.written_menus),
        ):
            for unreached in (w for w in declared.values() if w not in reached):
                self.report.warn(code, unreached.span, f"play never reaches the {what} `{unreached.name}`")
        for store in (
            *self.declared.zones.values(),
            *self.declared.variables.values(),
            *self.declared.card_variables.values(),
        ):
            if store not in names.used:
                code, what = (
                    (Code.UNUSED_ZONE, "zone") if isinstance(store, x.Zone) else (Code.UNUSED_VARIABLE, "variable")
                )
                self.report.warn(code, store.span, f"the {what} `{store.name}` is never used")
        for local in procedures.steps.picks:
            if local not in names.used:
                self.report.warn(Code.UNUSED_CHOICE, local.span, f"`{local.name}` is picked but never used")
        for option in (option for option in self.declared.options.values() if option not in names.used):
            if names.layers[option.name]:
                others = [name for name in self.declared.options if names.layers[name] < names.layers[option.name]]
                message = f"the base game has no option `{option.name}`, and nothing reads it"
                self.report.error(Code.UNKNOWN_OPTION, option.span, message, suggest(option.name, others))
            else:
                self.report.warn(Code.UNUSED_OPTION, option.span, f"the option `{option.name}` is never used")

    def question(self, node: Node, players: int) -> x.Definition:
        """Checks an expression that an example or a program asks about a game in play."""
        report = Report()
        checker = self.checker
        checker.report = checker.shapes.report = report
        checker.checked, checker.repeated = set(), 0
        references = len(checker.names.references)
        scope = Scope(players=players, outcome=True)
        definition = checker.definitions.single("question", node.span, node, scope=scope)
        del checker.names.references[references:]
        for span, word in scope.needs.me:
            report.error(Code.NEEDS_PLAYER, span, f"`{word}` needs a player here", "name a seat, as in `p1.hand`")
        if report.errors:
            raise RulesError(report.diagnostics)
        return definition
