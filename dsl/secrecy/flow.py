"""Follows what everyone knows through the steps, until nothing more is lost."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import assert_never

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.callgraph import CallGraph
from dsl.model.memory import Part
from dsl.secrecy.control import Control
from dsl.secrecy.effects import Effects
from dsl.secrecy.events import Events
from dsl.secrecy.signs import is_all_cards, is_each_once, is_everyone, is_one_card
from dsl.secrecy.values import (
    PUBLIC,
    Facts,
    Known,
    Picker,
    Values,
    Zones,
    arrivals,
    holds_cards,
    is_own_cards,
    own,
    parts,
    wholes,
)


class Flow:
    """`hidden_start` is for a position that was set out, whose hidden cards and variables nobody saw."""

    def __init__(self, graph: CallGraph, hidden_start: bool, also_hidden: frozenset[x.Store]) -> None:
        self.graph, self.rules = graph, graph.rules
        self.values, self.control = Values(graph.rules), Control(graph)
        self.known: dict[int, Known] = {}  # of each expression that a step reads, by `id`
        self.before: dict[s.Step | s.Action, Facts] = {}
        self.during: dict[s.Step | s.Procedure, Facts] = {}  # wherever play rests inside it
        self.dependent: set[s.Step] = set()  # what these do, or whether they ask, depends on a secret
        self.entries: dict[s.Procedure, Facts] = {}
        self.effects = dict.fromkeys(graph.callees, Effects())
        self.events = Events(self)
        self.written: dict[x.Store, Zones] = {}  # where the cards lie that a variable is set on, or set to
        self._variables = (*self.rules.variables.values(), *self.rules.card_variables.values())
        self._lasting = frozenset[x.Store](variable for variable in self._variables if variable.lasts)
        self._stored: dict[x.Store, Known] = {}
        for variable in self.rules.variables.values() if self.values.has_twins and not hidden_start else ():
            if holds_cards(variable.type):
                self.values.hold(variable, PUBLIC)
        stores = (*self._variables, *self.rules.zone_parts)
        hidden = frozenset(each for each in stores if each.visible != "all") | also_hidden
        self._forgives = not hidden_start  # Play may have started past the step that makes something public again.
        self._from_the_start: frozenset[x.Store] = hidden if hidden_start else frozenset()
        self._cards: set[Hashable] = set()  # the keys of names that hold cards
        self._apart: set[x.Local] = set()  # sealed choices in which each picks from their own zones
        self._heads: dict[s.Step, Facts] = {}
        self._waiting: dict[s.Procedure, None] = {}
        self._procedure = self.rules.procedures[0]
        self._enter(self._procedure, [], Facts({}, self._from_the_start))
        self._settle()

    @property
    def ever_secret(self) -> frozenset[x.Store]:
        """The variables."""
        return (self._from_the_start | self.effects[self.rules.procedures[0]].hides) - self.values.all_zones

    def _settle(self) -> None:
        secret_steps = -1
        while self._follow_held_cards() or secret_steps != len(self.control.secret):
            secret_steps = len(self.control.secret)
            self._waiting |= dict.fromkeys(self.entries)
            while self._waiting:
                self._follow(self._waiting.popitem()[0])

    def _follow_held_cards(self) -> bool:
        """Everyone can tell which card a variable holds only if it stays in sight. Gives whether any is lost."""
        changed = False
        for variable, before in self.values.held.items():
            known = self.effects[self.rules.procedures[0]].on(before.either(self._stored.get(variable, before)))
            known = Known(True, known.value and known.zones <= self.values.in_sight, True, known.zones)
            if known != before:
                self.values.hold(variable, known)
                changed = True
        return changed

    def follow_again(self, procedure: s.Procedure) -> None:
        if procedure in self.entries:
            self._waiting[procedure] = None

    def _follow(self, procedure: s.Procedure) -> None:
        self._procedure, facts, effects = procedure, self.entries[procedure], self.effects[procedure]
        if procedure is self.graph.dispatcher:
            for trigger in self.rules.triggers:
                arguments = [
                    effects.on(known) if local.type == t.CARD else known
                    for local, known in zip(trigger.body.parameters, self.events.arguments(trigger), strict=True)
                ]
                self._enter(trigger.body, arguments, facts.acting(facts.me and trigger not in self.events.hidden))
                self.effects[procedure] |= self.effects[trigger.body]
            self._enter(procedure, [], replace(facts, secret=facts.secret | self.effects[procedure].hides))
        else:
            self._follow_steps(procedure, facts)
        if self.effects[procedure] != effects:
            again = [
                procedure,
                *self.graph.callers[procedure],
                *([self.graph.dispatcher] if self.rules.triggers else []),
            ]
            self._waiting |= dict.fromkeys(each for each in again if each in self.entries)

    def _follow_steps(self, procedure: s.Procedure, facts: Facts) -> None:
        starting, ending = (
            frozenset(v for v in self._variables if procedure.role == "phase" and v.is_reset_at(procedure.name, event))
            for event in ("starts", "ends")
        )
        forgiven = frozenset(variable for variable in starting if self._forgives and not variable.expiry)
        facts = self._apply(Effects(writes=starting | ending), replace(facts, secret=facts.secret - forgiven), None)
        triggers, resting = self.graph.around(procedure), facts
        self.events.fire([trigger for trigger in triggers if trigger.event == "starts"], facts)
        if triggers:
            anywhere = replace(facts, secret=facts.secret | self.effects[procedure].hides)
            self._enter(self.graph.dispatcher, [], anywhere)
            resting = self._apply(self.effects[self.graph.dispatcher], facts, None)
        self.during[procedure] = resting
        facts = resting if any(trigger.event == "starts" for trigger in triggers) else facts
        after = self._steps(procedure.steps, facts)
        inside = list(s.walk(procedure.steps))
        if triggers and any(
            isinstance(step, s.End) or any(self.graph.escaping[callee] for callee in self.graph.run_by(step))
            for step in inside
        ):
            after = after.either(self._apply(self.effects[procedure], facts, None))
        self.events.fire([trigger for trigger in triggers if trigger.event != "starts"], after)

    def _enter(self, procedure: s.Procedure, arguments: list[Known], facts: Facts) -> None:
        entry = Facts({}, facts.secret, facts.me)
        for local, known in zip(procedure.parameters, arguments, strict=True):
            entry = self._bind(entry, local, local.type, known)
        if (merged := entry.either(self.entries.get(procedure, entry))) != self.entries.get(procedure):
            self.entries[procedure] = merged
            self._waiting[procedure] = None

    def _bind(self, facts: Facts, key: Hashable, type: t.Type, known: Known) -> Facts:
        if holds_cards(type):
            self._cards.add(key)
        return facts.bind(key, known)

    def _apply(self, effects: Effects, facts: Facts, step: s.Step | None) -> Facts:
        if step in self.control.secret:
            effects = effects._replace(hides=effects.hides | effects.writes)
        effects = effects._replace(hides=effects.hides | (effects.mixes - self.values.in_sight))
        self.effects[self._procedure] |= effects
        names = {key: effects.on(known) if key in self._cards else known for key, known in facts.names.items()}
        return replace(facts, names=names, secret=facts.secret | effects.hides)

    def read(self, expr: x.Expr | None, facts: Facts) -> Known:
        if expr is None:
            return PUBLIC
        known = self.values.of(expr, facts)
        self.known[id(expr)] = known.either(self.known.get(id(expr), known))
        return known

    def _read_text(self, text: x.Template | None, facts: Facts) -> None:
        for value in text.values if text else ():
            self.read(value, facts)

    def _is_public(self, facts: Facts, *exprs: x.Expr | None) -> bool:
        found = [self.read(expr, facts).value for expr in exprs]
        return all(found)

    def _unless(self, proved: bool, step: s.Step, may_be_seen: bool = True) -> None:
        if not proved:
            self.dependent.add(step)
            self.control.depends_on_secret(step, may_be_seen)

    def _note(self, table: dict[s.Step | s.Procedure, Facts], step: s.Step, facts: Facts) -> None:
        table[step] = facts.either(table.get(step, facts))

    def _steps(self, steps: list[s.Step], facts: Facts) -> Facts:
        """What is known afterwards. Steps that leave count as if they went on, which only loses more."""
        inner = facts
        for step in steps:
            self.before[step] = inner
            inner = self._step(step, inner)
        return replace(facts, names={key: inner.names[key] for key in facts.names}, secret=inner.secret)

    def _step(self, step: s.Step, facts: Facts) -> Facts:
        match step:
            case s.Move():
                return self._move(step, facts)
            case s.Deal():
                return self._deal(step, facts)
            case s.Fire():
                values = [self.read(value, facts) for value in step.values]
                me = self._actor(step.player, facts)
                self.events.fire(self.graph.fired_by(step), facts.acting(me), values)
                return self._call(step, self.graph.run_by(step), [], facts, me)
            case s.Shuffle():
                zones = self.read(step.zones, facts)
                self._unless(zones.size, step)
                return self._apply(Effects(mixes=wholes(zones.zones)), facts, step)
            case s.Reveal():
                return self._reveal(step, facts)
            case s.Tell():
                test = self.read(step.test, facts.bind(step.each, Known(size=True, faces=True)))
                self._unless(self._is_public(facts, step.to, step.cards) and test.value, step)
                return facts
            case s.Set():
                return self._set(step, facts)
            case s.Let():
                return self._bind(facts, step.local, step.local.type, self.read(step.value, facts))
            case s.Run():
                arguments = [self.read(argument, facts) for argument in step.arguments]
                return self._call(step, [step.procedure], arguments, facts, self._actor(step.player, facts))
            case s.RunEffect():
                card = self.read(step.card, facts)
                self._unless(card.faces, step)
                return self._call(step, self.graph.called_by(step), [card], facts, self._actor(step.player, facts))
            case s.Group():
                return self._steps(step.steps, facts)
            case s.End():
                return facts
            case s.Win():
                self.read(step.players, facts)
                return facts
            case s.Say():
                self._unless(self._is_public(facts, step.to), step)
                self._read_text(step.text, facts)
                return facts
            case s.If():
                self._unless(self._is_public(facts, step.condition), step)
                return self._steps(step.then, self.values.assuming(step.condition, facts)).either(
                    self._steps(step.otherwise, facts)
                )
            case s.Repeat():
                return self._repeat(step, facts)
            case s.For():
                return self._for(step, facts)
            case s.SealedOffer():
                return self._sealed_offer(step, facts)
            case s.Offer():
                return self._offer(step, facts)
            case s.Choose() | s.Random():
                return self._pick(step, facts)
            case _:
                assert_never(step)

    def _actor(self, player: x.Expr | None, facts: Facts) -> bool:
        return self._is_public(facts, player) if player else facts.me

    def _call(
        self, step: s.Step, callees: Iterable[s.Procedure], arguments: list[Known], facts: Facts, me: bool
    ) -> Facts:
        effects = Effects()
        for callee in callees:
            self._enter(callee, arguments, facts.acting(me))
            effects |= self.effects[callee]
        after = self._apply(effects, facts, step)
        self._note(self.during, step, after)
        return after

    def _triggers(self, step: s.Move | s.Deal, facts: Facts) -> Facts:
        """Each event names its zones and the acting player, so it shows whose trigger runs."""
        return self._call(step, [self.graph.dispatcher], [], facts, True) if self.graph.fired_by(step) else facts

    def _moved(self, step: s.Move | s.Deal, cards: Known, to: Zones, effects: Effects, facts: Facts) -> Facts:
        if cards.zones & self.values.in_sight and to - self.values.in_sight:
            effects |= Effects(hides=self._lasting)
        after = self._apply(effects, facts, step)
        self.events.moved(step, cards, to, effects, facts, after)
        return after

    def _names_in(self, cards: x.Expr, facts: Facts) -> list[Hashable]:
        """The names that these cards are, if onlookers can tell which card goes with which name."""
        parts = [cards.left, cards.right] if isinstance(cards, x.Join) else [cards]
        names = [part.items[0] for part in parts if isinstance(part, x.ListOf) and is_one_card(part)]
        if isinstance(cards, x.LocalValue) and cards.local.picked:
            names = [cards]
        keys: list[Hashable] = []
        for name in names if len(names) == len(parts) else ():
            if isinstance(name, x.LocalValue) and name.owner is None:
                keys.append(name.local)
            elif isinstance(name, x.LocalValue) and isinstance(name.owner, x.Me) and facts.in_turn:
                keys.append(own(name.local))
        return [key for key in keys if key in facts.names]

    def _is_counted(self, expr: x.Expr, cards: Known) -> bool:
        """Whether the number of different cards is known."""
        return cards.value or is_one_card(expr) or (cards.size and is_each_once(expr)) or is_all_cards(expr)

    def _deal(self, step: s.Deal, facts: Facts) -> Facts:
        source, targets = self.read(step.source, facts), self.read(step.targets, facts)
        self._unless(self._is_public(facts, step.count) and source.value and targets.size, step)
        piles, to = parts(source.zones), arrivals(targets.zones, step.facing)
        hides = to - self.values.in_sight if piles & facts.secret else frozenset()
        moves = Effects(moves=frozenset({(piles, to)}), hides=hides)
        cards = Known(True, True, not piles & facts.secret, piles)
        return self._triggers(step, self._moved(step, cards, to, moves, facts))

    def _move(self, step: s.Move, facts: Facts) -> Facts:
        cards, in_sight = self.read(step.cards, facts), self.values.in_sight
        to = self.read(step.to, facts.bind(step.each, cards.item) if step.each else facts)
        to, is_placed = replace(to, zones=arrivals(to.zones, step.facing)), self._is_public(facts, step.position)
        self._unless(self._is_counted(step.cards, cards), step)
        gathers = is_all_cards(step.cards)
        self._unless(not (gathers and self.graph.fired_by(step)), step, may_be_seen=False)
        mixes = cards.zones if gathers else frozenset() if cards.value else cards.zones - in_sight
        mixes |= frozenset() if is_placed else to.zones - in_sight
        hides = frozenset() if cards.value and cards.faces else to.zones - in_sight
        effects = Effects(frozenset({(cards.zones, to.zones)}), mixes, hides=hides)
        after = self._moved(step, cards, to.zones, effects, facts)
        if gathers and self._forgives and step not in self.control.secret:
            after = replace(after, secret=after.secret - self.values.all_zones)  # They lie in the order of the rules.
        keys = self._names_in(step.cards, facts)
        for local in self._apart if len(keys) == 1 else ():
            if keys[0] == own(local):  # The shares of those whose pass is yet to come are other cards.
                after = after.bind(("to come", local), Effects(mixes=mixes).on(facts.names["to come", local]))
        for key in () if step in self.control.secret else keys:
            old = facts.names[key]
            seen = old.faces or old.zones <= in_sight or to.zones <= in_sight
            after = after.bind(key, Known(True, is_placed, seen, to.zones, old.pick))
        return self._triggers(step, after)

    def _reveal(self, step: s.Reveal, facts: Facts) -> Facts:
        self.read(step.to, facts)
        self._unless(self._is_counted(step.cards, self.read(step.cards, facts)), step)
        if step.to is None and is_one_card(step.cards) and step not in self.control.secret:
            for key in self._names_in(step.cards, facts):
                known = facts.names[key]
                facts = facts.bind(key, replace(known, faces=True) if known.size else known)
        return facts

    def _set(self, step: s.Set, facts: Facts) -> Facts:
        variable = step.target.store
        where = self._is_public(facts, *step.target.children())
        known = self.read(step.value, facts)
        value, changed = known.faces, frozenset({variable})
        if isinstance(variable, x.Variable) and variable.per_card:
            zones = self.read(step.target.key, facts).zones
            self.written[variable] = self.written.get(variable, zones) | zones
            if variable.visible == "all":
                self._unless(where and known.value and variable not in facts.secret, step)
            is_seen = variable.visible == "all" and zones <= self.values.in_sight
            return self._apply(Effects(hides=frozenset() if is_seen else changed), facts, step)
        if variable in self.values.held:
            self.written[variable] = self.written.get(variable, known.zones) | known.zones
            known = known.given(where and step not in self.control.secret)
            self._stored[variable] = known.either(self._stored.get(variable, known))
        if variable.visible == "all":
            self._unless(where and value and variable not in facts.secret, step)
            return facts
        if where and value and self._forgives and not any(step.target.children()):
            facts = replace(facts, secret=facts.secret - changed)
        return self._apply(Effects(hides=frozenset() if where and value else changed, writes=changed), facts, step)

    def _looped(self, step: s.Step, facts: Facts, after_pass: Facts) -> bool:
        """Takes in what a pass of a loop has lost. Gives whether that needs another pass."""
        self._heads[step] = facts.either(after_pass)
        return self._heads[step] != facts

    def _head(self, step: s.Step, facts: Facts) -> Facts:
        return facts.either(self._heads.get(step, facts))

    def _leave(self, outer: Facts, inner: Facts) -> Facts:
        return replace(outer, names={key: inner.names[key] for key in outer.names}, secret=inner.secret)

    def _repeat(self, step: s.Repeat, facts: Facts) -> Facts:
        self._unless(self._is_public(facts, step.times), step, may_be_seen=False)
        head, first, where = facts, True, None
        if isinstance(step, s.Turns):  # Each turn's event names its player.
            first, where = self._actor(step.first, facts), step.where
            head = facts.acting(True).bind((step, Part.PLAYER), PUBLIC)
        while True:
            head = self._head(step, head)
            if isinstance(step, s.Turns) and not self._is_public(head, step.next):
                first = False
                self.dependent.add(step)
            followed = self._is_public(head.acting(first) if where else head, where)
            goes_on = self._is_public(replace(head, me=head.me and first and followed), step.while_)
            after = self._steps(step.body, head)
            ends = self._is_public(after, step.until)
            self._unless(goes_on and ends and (followed or not step.times), step)
            if not followed:
                self.dependent.add(step)
            if not self._looped(step, head, after):
                return self._leave(facts, head)

    def _for(self, step: s.For, facts: Facts) -> Facts:
        items = self.read(step.source, facts)
        self._unless(items.size, step, may_be_seen=False)
        head = self._bind(facts, (step, Part.ITEMS), step.source.type, items)
        if step.local is None:
            head = head.acting(items.value).bind((step, Part.PLAYER), items.item)
        # Once every player has had a pass, what was shown of each one's own share is known of all shares.
        sealed = [key for key in facts.names if isinstance(key, x.Local) and key.per_player and key in self._cards]
        nested = any(own(local) in facts.names for local in sealed)
        if step.local or nested or not (is_everyone(step.source) and items.value):
            sealed = []
        for local in sealed:
            head = self._bind(head, (step, local), local.type, replace(PUBLIC, pick=facts.names[local].pick))
            head = self._bind(head, ("to come", local), local.type, facts.names[local])
            if local.source and is_own_cards(local.source):
                self._apart.add(local)
        while True:
            head = inner = self._head(step, head)
            if step.local:
                rest = head.names[step, Part.ITEMS]
                inner = self._bind(head, step.local, step.local.type, rest if step.local.type.is_list else rest.item)
            for local in sealed:
                inner = replace(self._bind(inner, own(local), local.type, head.names["to come", local]), in_turn=True)
            after = self._steps(step.body, inner)
            for local in sealed:
                after = after.bind((step, local), after.names[step, local].either(after.names[own(local)]))
            if not self._looped(step, head, self._leave(head, after)):
                break
        for local in sealed:
            head = head.bind(local, head.names[step, local])
        return self._leave(facts, head)

    def _picked(self, picker: Picker, local: x.Local, source: Known) -> Known:
        if not holds_cards(local.type):
            return replace(PUBLIC, zones=source.zones).given(not local.secret)
        seen = source.zones <= self.values.in_sight
        placed = local.blind or seen  # A card in sight is pointed at.
        return Known(True, placed, seen, source.zones, None if local.blind else picker).given(not local.secret)

    def _amount(self, amount: s.Amount | None, facts: Facts) -> bool:
        return amount is None or self._is_public(facts, amount.least, amount.most)

    def _pick(self, step: s.Pick, facts: Facts) -> Facts:
        local, asked, inner, several = step.result.local, True, facts, False
        if isinstance(step, s.Choose):
            by = self.read(step.by, facts)
            inner = facts.acting(by.value) if step.by else facts
            several = local.per_player or step.count is not None
            asked = self._amount(step.count, inner) and (by.value or not local.per_player)
            self._read_text(step.prompt, inner.acting(True))
        else:
            asked, several = self._amount(step.count, facts), step.count is not None
        source = self.read(step.source, inner)
        self._unless(asked, step, may_be_seen=False)
        # A list of cards may hold `none`, or one card twice, so only its cards' places say how many there are to pick.
        enough = source.value if holds_cards(step.source.type) else source.size
        if isinstance(step, s.Choose) and step.trial:
            trial = source.given(source.value and source.faces)  # Cards are tried in the order of their faces.
            enough = self._is_public(inner.bind(step.trial, trial), step.where) and trial.value
            if holds_cards(step.source.type):
                self.values.listing_cards.add(id(step))
        self._unless(step.if_none is None or enough, step, may_be_seen=not several)
        facts = self._apply(Effects(picks=frozenset({step})), facts, step)
        facts = self._bind(facts, local, local.type, self._picked(step, local, source))
        me = inner.me if step.if_none is not None or isinstance(step, s.Random) else True
        inner = facts.acting(me) if isinstance(step, s.Choose) and step.by else facts
        self._read_text(step.say, inner)
        inner = inner.bind((step, Part.PLAYER), PUBLIC.given(me)).bind((step, Part.ITEMS), PUBLIC.given(me))
        inner = inner.bind((step, Part.SECRET), source)
        while True:
            self._note(self.during, step, inner := self._head(step, inner))
            if not self._looped(step, inner, self._steps(step.if_none or [], inner)):
                return self._leave(facts, inner).bind((step, Part.SECRET), source)

    def _offer(self, step: s.Offer, facts: Facts) -> Facts:
        asked = self._actor(step.by, facts)
        head = facts.acting(asked) if step.by else facts
        self._unless(self._amount(step.times, head), step, may_be_seen=False)
        for local, argument in zip(step.menu.parameters, step.arguments, strict=True):
            head = self._bind(head, (step, local), local.type, self.read(argument, head))
        head = head.bind((step, Part.PLAYER), PUBLIC.given(asked or step.if_none is None))
        while True:
            head = after = self._head(step, head)
            self._note(self.during, step, head)
            self._unless(self._is_public(head, step.while_), step, may_be_seen=False)
            self._read_text(step.prompt, head.acting(True))
            parameters = {local: head.names[step, local] for local in step.menu.parameters}
            menu = Facts(dict(parameters.items()), head.secret, asked)
            self._unless(self._is_answerable(step, menu), step, may_be_seen=False)
            for action in step.menu.actions:
                after = after.either(self._take(step, action, head, menu.acting(True)))
            if not self._looped(step, head, after):
                return self._leave(facts, self._steps(step.if_none or [], head))

    def _sealed_offer(self, step: s.SealedOffer, facts: Facts) -> Facts:
        """Several players can take one action, so no later step's cards are known to be those that it named."""
        asked = self._is_public(facts, step.by)
        self._unless(asked and self._amount(step.times, facts), step, may_be_seen=False)
        self._read_text(step.prompt, facts.acting(True))
        given = zip(step.menu.parameters, step.arguments, strict=True)
        known = {local: self.read(argument, facts.acting(asked)) for local, argument in given}
        menu, after = Facts(dict(known.items()), facts.secret, asked), facts
        self._unless(self._is_answerable(step, menu), step, may_be_seen=False)
        for action in step.menu.actions:
            taken = self._taken(step, action, menu.acting(True))
            known |= {local: taken.names[local] for local in action.arguments}
            after = self._apply(Effects(picks=frozenset({action})), after, step)
        for local, held in step.held.items():
            after = self._bind(after, held, held.type, replace(known[local], pick=None))
        after = after.bind(step.taken, PUBLIC)
        inner = after.acting(asked).bind((step, Part.PLAYER), PUBLIC.given(asked))
        inner = inner.bind((step, Part.ITEMS), PUBLIC.given(asked))
        while True:
            self._note(self.during, step, inner := self._head(step, inner))
            if not self._looped(step, inner, self._steps(step.if_none or [], inner)):
                return self._leave(after, inner)

    def _is_answerable(self, step: s.Offer, menu: Facts) -> bool:
        """Whether everyone can tell if `if_none` runs."""
        listed = [self._is_listed_openly(action, menu) for action in step.menu.actions]
        always = any(not (action.condition or action.arguments) for action in step.menu.actions)
        return step.if_none is None or always or all(listed)

    def _is_listed_openly(self, action: s.Action, facts: Facts) -> bool:
        """Whether everyone can tell if the action is on offer."""
        proved = True
        for local in action.arguments:
            source = self.read(local.source, facts)
            proved = proved and source.value
            facts = facts.bind(local, source.item)
        return self._is_public(facts, action.condition) and proved

    def _taken(self, step: s.Offer, action: s.Action, menu: Facts) -> Facts:
        """What is known as the action is told of."""
        menu = self._apply(Effects(picks=frozenset({action})), menu, step)
        for local in action.arguments:
            menu = self._bind(menu, local, local.type, self._picked(action, local, self.known[id(local.source)]))
        self.before[action] = menu.either(self.before.get(action, menu))
        self._read_text(action.say, menu)
        return menu

    def _take(self, step: s.Offer, action: s.Action, head: Facts, menu: Facts) -> Facts:
        picks, menu = Effects(picks=frozenset({action})), self._taken(step, action, menu)
        arguments = [menu.names[local] for local in action.body.parameters]
        return self._call(step, [action.body], arguments, self._apply(picks, head, step), True)
