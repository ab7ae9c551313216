"""The one analysis of what is public. What it does not prove to follow from everyone's events and views is secret."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.callgraph import CallGraph
from dsl.model.memory import Owner, Part
from dsl.secrecy.exclusions import Exclusion, Exclusions
from dsl.secrecy.flow import Flow
from dsl.secrecy.signs import is_all_cards
from dsl.secrecy.twins import Marks, marks_of, parts_of, read_by_place
from dsl.secrecy.values import PUBLIC, Facts, Known, Picker, arrivals, holds_cards

__all__ = ["Exclusion", "Known", "Marks", "Picker", "Secrecy"]


class Secrecy:
    def __init__(
        self, graph: CallGraph, hidden_start: bool = False, also_hidden: frozenset[x.Store] = frozenset()
    ) -> None:
        self.graph, self.rules, self.hidden_start = graph, graph.rules, hidden_start
        self.flow: Flow = Flow(graph, hidden_start, also_hidden)
        self.has_twins = self.flow.values.has_twins
        self._secret = self.flow.control.secret
        callees = graph.reached(callee for step in self._secret for callee in graph.run_by(step))
        # A step of these may run where nobody can tell that it does, though in other calls they can.
        self._doubtful = self._secret | {step for procedure in callees for step in s.walk(procedure.steps)}
        offers = (step for step in self._doubtful if isinstance(step, s.Offer))
        self._doubtful_actions = {action for step in offers for action in step.menu.actions}

    @cached_property
    def of_positions(self) -> Secrecy:
        """For play from a position that was set out."""
        return Secrecy(self.graph, True, self.flow.ever_secret & set(self.rules.card_variables.values()))

    @cached_property
    def idle(self) -> frozenset[x.Store]:
        """The variables that hold nothing of use wherever play rests: results, if none can wait for an answer."""
        may_wait = any(each.role in ("dispatcher", "replacement") for each in self.graph.asking)
        return frozenset(each for each in self.rules.variables.values() if each.is_result and not may_wait)

    def of(self, expr: x.Expr) -> Known:
        """Of an expression that a step or an action reads."""
        return self.flow.known.get(id(expr), Known(zones=self.flow.values.all_zones))

    def is_followed(self, step: s.Step | s.Action) -> bool:
        """Whether everyone can tell each time that it runs."""
        return step not in self._doubtful and step not in self._doubtful_actions

    def is_named(self, step: s.Pick | s.Offer) -> bool:
        """Whether its events can give its name, which must not say which of two steps that look alike is running."""
        return self.is_followed(step) or len(self._doubtful_names[type(step)]) == 1

    @cached_property
    def _doubtful_names(self) -> dict[type, set[str]]:
        names = defaultdict[type, set[str]](set)
        for step in self._doubtful:
            if isinstance(step, s.Pick | s.Offer):
                names[type(step)].add(step.menu.name if isinstance(step, s.Offer) else step.result.local.name)
        return names

    def can_tell(self, step: s.Step, asking: bool) -> bool:
        """Whether everyone knows that play rests here, if they know the same of the steps that led here."""
        return step not in self._secret and not (asking and step in self.flow.control.unclear)

    def facts(self, at: Owner) -> Facts:
        """While play rests at a step, or at a procedure's start or end."""
        stores = (self.rules.variables.values(), self.rules.card_variables.values(), self.rules.zone_parts)
        unreached = Facts({}, frozenset(store for each in stores for store in each), me=False)
        return self.flow.during.get(at) or self.flow.entries.get(at, unreached)  # type: ignore[arg-type]

    def of_kept(self, at: Owner, owner: Owner, part: Part | x.Local) -> Known:
        """Of what a step or procedure remembers, while play rests at `at` and everyone can tell that it does."""
        if part in (Part.PASSES_LEFT, Part.POSITION, Part.LEAST, Part.MOST, Part.TAKEN, Part.ENDING, Part.PLAYERS):
            return PUBLIC  # Had one of these depended on a secret, nobody could tell.
        if isinstance(owner, s.Procedure) and part == Part.PLAYER:
            return PUBLIC.given(self.facts(owner).me)
        key: Hashable = part if isinstance(part, x.Local) and type(owner) is not s.Offer else (owner, part)
        return self.facts(at).names.get(key, Known())

    @cached_property
    def secret_at_the_end(self) -> frozenset[x.Store]:
        hidden = frozenset(variable for variable in self.rules.variables.values() if variable.visible != "all")
        return self.flow.ever_secret | (hidden if self.flow.dependent else frozenset())

    @cached_property
    def expressions(self) -> list[x.Expr]:
        """All that bears on play, though not the bodies of definitions with parameters."""
        rules = self.rules
        formulas = [formula for face in rules.faces for formula in face.formulas.values()]
        roots = [each.body for each in (*dict.fromkeys(formulas), *rules.pads.values(), *rules.definitions.values())]
        roots += [each.key for each in rules.winner.rankings]
        roots += filter(None, (rules.winner.condition, rules.winner.team, rules.winner.payoff))
        for step in self._steps:
            said = step.text.values if isinstance(step, s.Say) else []
            roots += (e for e in step.reads() if e not in said and not (isinstance(step, s.Set) and e is step.target))
        actions = [action for menu in rules.menus for action in menu.actions]
        roots += (e for a in actions for e in (a.condition, *(each.source for each in a.arguments)) if e)
        return roots + [expr for trigger in rules.triggers for expr in trigger.reads()]

    @cached_property
    def marks(self) -> dict[x.Local, Marks]:
        """For each pick of cards where the rules can tell like ones apart, what by."""
        return marks_of(self) if self.has_twins else {}

    @cached_property
    def ordered(self) -> frozenset[str]:
        """The names of the zones whose order bears on play: it is read, or their cards are picked blind."""
        picks = [step.result.local for step in self._steps if isinstance(step, s.Choose)]
        picks += [local for menu in self.rules.menus for action in menu.actions for local in action.arguments]
        pointed = (zone for pick in picks if pick.blind and pick.source for zone in self.of(pick.source).zones)
        return frozenset(zone.name for zone in (*read_by_place(self), *pointed))

    @cached_property
    def read_by_face_alone(self) -> set[x.Store]:
        """The variables of cards for which it cannot matter which of two like cards they hold."""
        found = set[x.Store](variable for variable in self.rules.variables.values() if holds_cards(variable.type))
        if not self.has_twins:
            return found
        roots = list(self.expressions)
        seen: set[x.Definition] = set()
        while roots:
            match expr := roots.pop():
                case x.AttributeOf(card=x.Place() as place, attribute=x.Attribute(form="data")):
                    roots += place.children()
                case x.Operation(operands=(x.Place() as place, x.Literal())):
                    roots += place.children()
                case x.Use() if expr.definition not in seen:
                    seen.add(expr.definition)
                    roots += [expr.definition.body, *expr.children()]
                case _:
                    found.discard(expr.store if isinstance(expr, x.Place | x.Family) else None)
                    roots += expr.children()
        return found

    @cached_property
    def tells_twins_apart(self) -> bool:
        """Whether it can matter which of two like cards comes first in `all_cards`."""
        if not self.has_twins:
            return False
        gathered = {id(step.cards) for step in self._steps if isinstance(step, s.Move)}
        # The flow meets only what steps read, and so nothing that is worked out for the result alone.
        written = {id(part) for part in parts_of(self.expressions) if is_all_cards(part)}
        return bool((self.flow.values.listing_cards | written) - gathered)

    @cached_property
    def _steps(self) -> list[s.Step]:
        return [step for procedure in self.rules.procedures for step in s.walk(procedure.steps)]

    @cached_property
    def has_hints(self) -> bool:
        return any(isinstance(step, s.Tell) for step in self._steps)

    @cached_property
    def shows_only_cards(self) -> bool:
        """Whether nothing that happens before the end depends on a secret, apart from which cards are seen."""
        if self.flow.dependent or self.flow.ever_secret or len({face.back for face in self.rules.faces}) > 1:
            return False
        if self.has_hints:
            return False
        actions = [action for menu in self.rules.menus for action in menu.actions]
        sources = [each.source for action in actions for each in action.arguments if each.source]
        others = [e for action in actions for e in (action.condition, *(action.say.values if action.say else ())) if e]
        for step in self._steps:
            if isinstance(step, s.Move) and is_all_cards(step.cards):
                others.append(step.to)
            else:
                shown = step.cards if isinstance(step, s.Reveal) else step.source if isinstance(step, s.Pick) else None
                sources += filter(None, [shown])
                others += (expr for expr in step.reads() if expr is not shown and id(expr) in self.flow.known)
            if isinstance(step, s.Set) and holds_cards(step.target.type):
                return False
        return all(self.of(expr).value for expr in (*sources, *others)) and all(
            self.of(expr).faces or isinstance(expr, x.Contents) for expr in sources
        )

    def excluded_by_branch(self, step: s.If, truth: bool) -> list[Exclusion]:
        body = step.then if truth else step.otherwise
        if step not in self.flow.dependent or not self.is_followed(step) or not all(map(self.is_followed, body[:1])):
            return []
        return Exclusions(self.flow.values).if_it_is(step.condition, truth, self.flow.before[step])

    def excluded_by_choice(self, step: s.Choose, following: list[s.Step]) -> list[Exclusion]:
        local = step.result.local
        if local.per_player or local.type != t.CARD or not self._is_shown(local, following):
            return []
        if not self.is_followed(step) or step not in self.flow.before:
            return []
        return Exclusions(self.flow.values).if_picked(local, step.source, self.flow.before[step].acting(True))

    def excluded_by_action(self, action: s.Action) -> list[Exclusion]:
        if not self.is_followed(action) or action not in self.flow.before:
            return []
        facts, exclusions, found = self.flow.before[action], Exclusions(self.flow.values), []
        for local in action.arguments:
            if local.source and local.type == t.CARD and self._is_shown(local, action.body.steps):
                found += exclusions.if_picked(local, local.source, facts)
                facts = facts.bind(local, Known(size=True, faces=True, zones=self.flow.values.all_zones))
        return found + (exclusions.if_it_is(action.condition, True, facts) if action.condition else [])

    def _is_shown(self, card: x.Local, steps: list[s.Step]) -> bool:
        """Whether these steps show everyone the card before anything can stop them."""
        step = next((step for step in steps if not isinstance(step, s.Say | s.Let | s.Set)), None)
        if not isinstance(step, s.Move | s.Reveal) or not self.is_followed(step):
            return False
        if step.cards != x.ListOf(card.span, t.CARDS, (x.LocalValue(card.span, t.CARD, card),)):
            return False
        if isinstance(step, s.Reveal):
            return step.to is None
        zones, is_on_top = arrivals(self.of(step.to).zones, step.facing), not (step.under or step.position)
        return all(zone.visible == "all" or (zone.visible == "top" and is_on_top) for zone in zones)
