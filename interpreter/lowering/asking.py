"""What choices and offers share: listing the distinct options, and putting a question to a player."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Part
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.cardsets import any_of
from interpreter.lowering.environment import Env
from interpreter.lowering.layout import MUST_ASK
from interpreter.lowering.program import Showing, Site
from interpreter.lowering.twins import different_cards

if TYPE_CHECKING:
    from interpreter.lowering.flow import Flow


class Asking:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.p, self.b, self.layout, self.context = flow.p, flow.b, flow.layout, flow.context
        self.scalars, self.lists, self.sets = flow.scalars, flow.lists, flow.context.sets

    def site(self, step: s.Choose | s.Offer, name: str, stride: int) -> Site:
        p = self.p
        site = Site(
            len(p.program.sites), step, p.frame.procedure, stride, p.label(f"ask {name}"), p.label(f"answer {name}")
        )
        picks = (
            [step.result.local] if isinstance(step, s.Choose) else [*chain(*(n.arguments for n in step.menu.actions))]
        )
        site.twins = {local: marks for local in picks if (marks := self.layout.rules.secrecy.marks.get(local))}
        p.program.sites.append(site)
        return site

    def add_prompt(self, site: Site, env: Env) -> None:
        if site.step.prompt and (values := site.step.prompt.values):
            site.prompt = self.context.function([self.p.seat], lambda me: self.context.values(values, env.acting(me)))

    def is_plain(self, source: x.Expr, env: Env) -> bool:
        return source.type != t.CARDS or not self.layout.has_twins or self.sets.in_one_zone(source, env)

    def options(self, site: Site, local: x.Local, env: Env) -> ir.List:
        """The items of a pick's list that are different moves. Cards come in the order of their faces."""
        b, source = self.b, local.source
        assert source
        if marks := site.twins.get(local):
            return different_cards(self, self.in_plain_order(source, self.candidates(source, env)), marks, env)
        if source.type != t.CARDS:
            return self.lists.without_repeats(source, env)
        is_set = self.sets.is_set(source, env)
        if is_set and not self.layout.has_twins:
            return self._listed(self.sets.of(source, env))
        one_zone = self.sets.in_one_zone(source, env)
        if not (is_set and one_zone) or isinstance(self.sets.peek(source, env).expr, x.Contents):
            return self.distinct_cards(self.candidates(source, env), one_zone)
        cards, options = b.pin_set(self.sets.of(source, env)), b.new_list()
        with b.when(any_of(cards)):
            # `where` has been worked out for the whole set already.
            zone = b.pin(self.scalars.where(ir.SetLowest((0, self.layout.cards - 1), cards)))
            b.extend(options, self.distinct_cards(self._within(zone, cards), True))
        return options

    def _within(self, zone: ir.Int, cards: ir.Set) -> ir.List:
        b, listed = self.b, self.b.new_list()
        with b.for_list(ir.ZoneList(self.layout.cards, (0, self.layout.cards - 1), zone)) as card:  # noqa: SIM117
            with b.when(ir.SetHas(a.FLAG, cards, card)):
                b.push(listed, card)
        return listed

    def _listed(self, cards: ir.Set) -> ir.List:
        options = self.b.new_list()
        with self.b.for_set(cards, self.layout.cards) as card:
            self.b.push(options, card)
        return options

    def candidates(self, source: x.Expr, env: Env) -> ir.List:
        """The list to pick from; for cards, each one once and without `none`."""
        if source.type != t.CARDS:
            return self.lists.view(source, env)
        cards = (
            self.lists.view(source, env) if self.sets.is_set(source, env) else self.lists.without_repeats(source, env)
        )
        return cards if cards.bounds[0] >= 0 else self.flow.moving.real_cards(cards)

    def card_key(self, card: ir.Int) -> ir.Int:
        """The same for two cards just if they are the same move: alike, and in the same zone."""
        face = self.b.lookup(self.layout.face_of, card)
        return a.op("+", a.op("*", face, len(self.layout.zones)), self.scalars.where(card))

    def distinct_cards(self, cards: ir.List, one_zone: bool) -> ir.List:
        b, layout = self.b, self.layout
        options = b.new_list()
        options.capacity, options.bounds = min(cards.capacity, len(layout.faces)), (0, layout.cards - 1)
        if one_zone or not layout.has_twins:
            b.spend(a.length(cards))
            b.emit(ir.OneOfEachFace(options, cards))
            return options
        ordered, keys = b.copy(cards), b.new_list()
        with b.for_list(ordered) as card:
            b.push(keys, self.card_key(card))
        self.lists.sort(ordered, keys)
        previous = b.temp(a.ANY, a.NONE)
        with b.for_list(ordered) as card, b.when(a.op("!=", self.card_key(card), previous)):
            b.assign(previous, self.card_key(card))
            b.push(options, card)
        return options

    def show(self, site: Site, source: x.Expr, env: Env) -> None:
        """Whoever picks among cards gets to see them."""
        seen = self.sets.peek(source, env).expr
        while isinstance(seen, x.Filter | x.Without):
            seen = self.sets.peek(seen.source, env).expr
        zone = seen.zone if isinstance(seen, x.Contents) and isinstance(seen.zone, x.Place) else None
        is_own = zone is not None and zone.store.visible == "owner" and isinstance(zone.owner, x.Me) and seen is source
        in_sight = is_own or (zone is not None and zone.store.visible == "all")
        if source.type == t.CARDS and not in_sight:
            with self.b.watched():
                cards = self.b.copy(self.candidates(source, env))
                self.flow.moving.show(cards, source, site.step, env, a.bit(env.me), Showing.OFFERED)

    def point(self, site: Site, source: x.Expr, env: Env) -> None:
        """Comes before the cards of a blind pick are listed."""
        if self.p.noting.points_into_hands(source):
            site.into_hands = True
            with self.b.watched():
                self.b.note("pointing", self.b.copy(self.candidates(source, env)), env.me)

    def in_plain_order(self, source: x.Expr, items: ir.List) -> ir.List:
        """Sorts what is on offer, cards by where they lie, unless everyone knows the order that the rules gave it."""
        if self.layout.rules.secrecy.of(source).value:
            return items
        b = self.b
        ordered, keys = b.copy(items), b.new_list()
        with b.for_list(ordered) as item:
            key: ir.Int = item
            if source.type == t.CARDS:
                zone = b.pin(self.scalars.where(item))
                place = self.context.summaries.position(ir.ZoneList(self.layout.cards, items.bounds, zone), item)
                key = a.op("+", a.op("*", zone, self.layout.cards + 1), place)
            b.push(keys, key)
        self.lists.sort(ordered, keys)
        return ordered

    def put(self, player: ir.Int, options: ir.List) -> None:
        slot = self.layout.options
        slot.capacity = max(slot.capacity or 0, options.capacity)
        self.b.store_list(slot, options, player)

    def passing_over(self, site: Site) -> None:
        """Nobody is asked after all. A sampled world must stop here, or a loop could bring it back changed."""
        sampling = a.op("==", a.load(self.layout.site), MUST_ASK)
        self.b.fail_if(sampling, site.step.span, "this question is not asked in the sampled world")

    def prompt_all(self, site: Site, env: Env) -> None:
        b, waiting = self.b, a.load(self.layout.waiting)
        if site.prompt:
            with (
                b.watched(),
                b.for_range(a.ZERO, a.const(self.layout.players)) as player,
                b.when(a.has_bit(waiting, player)),
            ):
                self.p.noting.prompt(site.step, env.acting(player))

    def if_none_for(self, step: s.Choose | s.Offer, env: Env, short: ir.List) -> None:
        """Runs `if_none` as each of these players."""
        p, b = self.p, self.b
        b.store_list(players := p.kept(step, Part.ITEMS, t.PLAYER, p.seat, 1, self.layout.players), short)
        with b.when(a.op(">", a.length(short), 0)):
            p.mark("if_none", step.span, step)
        self.flow.loop_over(step, env, self.flow.loop_slots(step, None, [players]), step.if_none or [])

    def pause(self, site: Site) -> None:
        self.b.store(self.layout.site, site.index)
        self.b.emit(ir.Pause(site.resume))

    def answered(self, site: Site) -> tuple[ir.Int, ir.List]:
        """Starts the block that takes an answer: who gave it, and what their options were."""
        self.p.place(site.resume)
        player = self.b.pin(a.load(self.layout.who))
        return player, a.slot_list(self.layout.options, player)

    def amount(self, amount: s.Amount | None, env: Env) -> tuple[ir.Int, ir.Int]:
        if amount is None:
            return a.ONE, a.ONE
        least = self.scalars.pinned(amount.least, env)
        if amount.most is amount.least:
            return least, least
        return least, self.scalars.pinned(amount.most, env) if amount.most else a.const(a.ANY[1])
