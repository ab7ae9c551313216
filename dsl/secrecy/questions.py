"""What everyone knows of picks and offers: who is asked, and what comes of it."""

from __future__ import annotations

from dataclasses import replace

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model.memory import Part
from dsl.secrecy.effects import Effects
from dsl.secrecy.following import Following
from dsl.secrecy.values import (
    PUBLIC,
    Facts,
    Known,
    Picker,
    holds_cards,
)


class Questions(Following):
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
