"""What everyone still knows after cards are moved or shown, or a variable is set."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.secrecy.effects import Effects
from dsl.secrecy.following import Following
from dsl.secrecy.signs import is_all_cards, is_each_once, is_one_card
from dsl.secrecy.values import (
    Facts,
    Known,
    Zones,
    arrivals,
    own,
    parts,
)


class Changes(Following):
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
