"""Lowers `offer`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dsl import limits
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Part
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.analysis import mentions
from interpreter.lowering.asking import Asking
from interpreter.lowering.environment import Env, InSlots
from interpreter.lowering.program import Site

if TYPE_CHECKING:
    from interpreter.lowering.flow import Flow


@dataclass(eq=False)
class OfferSlots:
    site: Site
    player: ir.Slot
    parameters: list[list[ir.Slot]]
    taken: ir.Slot | None
    amounts: list[ir.Slot | ir.Int]  # least and most; constants need no slot


class Offering(Asking):
    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.offers: dict[s.Step, OfferSlots] = {}
        self.starts: dict[s.Step, ir.Label] = {}  # for play that starts at a menu

    def offer_site(self, step: s.Offer) -> Site:
        return self.site(step, step.menu.name, 1 + max((len(each.arguments) for each in step.menu.actions), default=0))

    def are_plain(self, menu: s.Menu, env: Env) -> bool:
        arguments = [local for action in menu.actions for local in action.arguments]
        return all(each.source and not each.blind and self.is_plain(each.source, env) for each in arguments)

    def fail_if_stuck(self, step: s.Offer, stuck: ir.Int, me: ir.Int) -> None:
        message, help = f"{{}} can take no action of `{step.menu.name}`", "add `if_none` to say what happens then"
        self.b.fail_if(stuck, step.span, message, (t.PLAYER, me), help=help)

    def enter(self, step: s.Offer, env: Env) -> OfferSlots:
        """Works out, once, who is asked, with what arguments and how often."""
        p, b, known = self.p, self.b, self.offers.get(step)
        player = known.player if known else p.kept(step, Part.PLAYER, t.PLAYER, p.seat)
        b.store(player, b.present(self.flow.actor(step.by, env), step.span, "nobody is acting here"))
        env = env.acting(a.load(player))
        arguments = zip(step.menu.parameters, step.arguments, strict=True)
        parameters = [self.flow.keep(step, local, expr, env) for local, expr in arguments]
        values = self.amount(step.times, env)
        if known is None:
            amounts = [
                value if isinstance(value, ir.Const) else p.kept(step, part, t.NUMBER, value.bounds)
                for part, value in zip((Part.LEAST, Part.MOST), values, strict=True)
            ]
            taken = None if values[1].bounds == (1, 1) else p.kept(step, Part.TAKEN, t.NUMBER, (0, a.ANY[1] - 1))
            known = self.offers[step] = OfferSlots(self.offer_site(step), player, parameters, taken, list(amounts))
            self.starts[step] = p.label("offer")
        for amount, value in zip(known.amounts, values, strict=True):
            if isinstance(amount, ir.Slot):
                b.store(amount, value)
        if known.taken:
            b.store(known.taken, 0)
        return known

    def menu_env(self, step: s.Offer, slots: OfferSlots) -> Env:
        parameters = zip(step.menu.parameters, slots.parameters, strict=True)
        return Env(a.load(slots.player), {local: InSlots(held) for local, held in parameters})

    def passed_on(self, slots: OfferSlots) -> list[ir.Int | ir.List]:
        """The first values of an action's call: who acts, and the menu's arguments."""
        held = [slot for parameter in slots.parameters for slot in parameter]
        values = [a.load(slot) if slot.capacity is None else self.b.copy(a.slot_list(slot)) for slot in held]
        return [a.load(slots.player), *values]

    def lower(self, step: s.Offer, env: Env) -> None:
        p, b, layout = self.p, self.b, self.layout
        slots = self.enter(step, env)
        site, me, inner = slots.site, a.load(slots.player), self.menu_env(step, slots)
        least, most = (a.load(amount) if isinstance(amount, ir.Slot) else amount for amount in slots.amounts)
        taken = a.load(slots.taken) if slots.taken else a.ZERO
        none, after = p.label("nothing on offer"), p.label("after offer")
        site.plain = self.are_plain(step.menu, inner)
        self.add_prompt(site, env)
        p.place(self.starts[step])
        p.goto(after, a.op(">=", taken, most))
        if step.while_:
            p.goto(after, a.negated(self.scalars.of(step.while_, env.acting(me))))
        p.place(site.ask)
        options = self.listed(site, step.menu, inner.acting(b.pin(me)))
        enough = b.pin(a.op(">=", taken, least))
        stuck = a.op("and", a.negated(enough), a.op("==", a.length(options), 0))
        if step.if_none is None:
            self.fail_if_stuck(step, stuck, me)
        else:
            p.goto(none, stuck)
        self.put(me, options)
        p.noting.prompt(step, env.acting(me))
        b.store(layout.waiting, a.bit(me))
        b.store(layout.may_stop, a.op("<<", enough, me))
        self.pause(site)

        _, offered = self.answered(site)
        at = a.op("*", a.load(layout.pick), site.stride)
        with b.when(a.op(">=", at, a.length(offered))):
            with b.watched():
                b.note("declined", site.index, me)
            p.goto(after)
        if slots.taken:
            b.store(slots.taken, a.op("min", a.op("+", taken, 1), a.ANY[1] - 1))
        labels = [p.label(action.body.title) for action in step.menu.actions]
        b.switch(b.pin(a.item(offered, at)), range(len(labels)), lambda number: p.goto(labels[number]))
        for action, label in zip(step.menu.actions, labels, strict=True):
            p.place(label)
            self._take(step, action, slots, at)
            p.goto(self.starts[step] if slots.taken else after)
        if step.if_none is not None:
            p.place(none)
            self.passing_over(site)
            p.mark("if_none", step.span, step)
            self.flow.steps(step.if_none, env.acting(me))
        p.place(after)

    def announce(self, action: s.Action, env: Env, at: ir.Int) -> tuple[Env, list[ir.Int]]:
        """Tells of the move at this place among `me`'s options. Gives its arguments, by name and in order."""
        b, offered, values = self.b, a.slot_list(self.layout.options, env.me), list[ir.Int]()
        for position, local in enumerate(action.arguments, 1):
            values.append(b.temp(self.layout.bounds(local.type), a.item(offered, a.op("+", at, position))))
            env = env.bind(local, values[-1])
        self.p.noting.picked(action, env, *values)
        return env, values

    def _take(self, step: s.Offer, action: s.Action, slots: OfferSlots, at: ir.Int) -> None:
        env, values = self.announce(action, self.menu_env(step, slots), at)
        self.p.noting.exclude(self.layout.rules.secrecy.excluded_by_action(action), env)
        self.p.call(action.body, [*self.passed_on(slots), *values], step.span, step)

    def listed(self, site: Site, menu: s.Menu, env: Env) -> ir.TempList:
        b, options = self.b, self.b.new_list()
        guards: list[tuple[x.Expr, ir.Int]] = []
        for number, action in enumerate(menu.actions):
            b.span = action.span
            early = action.condition if action.condition and not mentions(action.condition, *action.arguments) else None
            allowed: ir.Int = a.ONE
            if early:
                # Actions often share a guard, which can be costly.
                allowed = next((value for expr, value in guards if expr == early), None) or self.scalars.pinned(
                    early, env
                )
                guards.append((early, allowed))
            with b.when(allowed):
                first = b.temp((0, limits.LIST_ITEMS), ir.Length((0, limits.LIST_ITEMS), options))
                self._combine(
                    _Listing(options, site, number, action, first, None if early else action.condition), [], env
                )
        return options

    def _combine(self, listing: _Listing, values: list[ir.Int], env: Env) -> None:
        """Lists an action once for each way to fill its remaining arguments."""
        b, action = self.b, listing.action
        if len(values) < len(action.arguments):
            local = action.arguments[len(values)]
            assert local.source
            if local.blind:
                self.point(listing.site, local.source, env)
                options = self.in_plain_order(local.source, self.candidates(local.source, env))
            else:
                self.show(listing.site, local.source, env)
                options = self.options(listing.site, local, env)
                # Which order of the same arguments is listed says which is which, so it must stay.
                if local.type != t.CARD and not action.unordered:
                    options = self.in_plain_order(local.source, options)
            with b.for_list(options) as value:
                self._combine(listing, [*values, value], env.bind(local, value))
            return
        with b.when(self.scalars.of(listing.condition, env) if listing.condition else a.ONE):  # noqa: SIM117
            with b.when(a.negated(self._is_listed(listing, values)) if action.unordered else a.ONE):
                for item in [a.const(listing.number), *values, *[a.ZERO] * (listing.site.stride - 1 - len(values))]:
                    b.push(listing.options, item)

    def _is_listed(self, listing: _Listing, values: list[ir.Int]) -> ir.Int:
        """Whether the same arguments are on offer in another order."""
        b, arguments = self.b, listing.action.arguments
        types = [local.type for local in arguments]
        # The list is still growing, so nothing is known yet about its size or its items.
        size = a.op("-", ir.Length((0, limits.LIST_ITEMS), listing.options), listing.first)
        found, apart = b.temp(a.FLAG, a.ZERO), any(local in listing.site.twins for local in arguments)

        def key(local: x.Local, item: ir.Int) -> ir.Int:
            if local.blind:
                return a.op("-", -1, item)  # Like cards stay apart, or the moves would show which are alike.
            return self.card_key(item) if local.type == t.CARD and not apart else item

        def keys(items: list[ir.Int]) -> list[ir.Int]:
            return [b.pin(key(local, item)) for local, item in zip(arguments, items, strict=True)]

        def times(position: int, among: list[ir.Int]) -> ir.Int:
            alike = (key for key, type in zip(among, types, strict=True) if type == types[position])
            return a.joined("+", (a.op("==", key, new[position]) for key in alike), 0)

        new = keys(values)
        with b.for_range(a.ZERO, a.op("div", size, listing.site.stride)) as record:
            at = b.pin(a.op("+", listing.first, a.op("*", record, listing.site.stride)))
            old = keys(
                [
                    b.pin(ir.Item(self.layout.bounds(type), listing.options, a.op("+", at, n)))
                    for n, type in enumerate(types, 1)
                ]
            )
            same = a.joined("and", (a.op("==", times(n, old), times(n, new)) for n in range(len(values))), 1)
            b.assign(found, a.op("or", found, same))
        return found


@dataclass(frozen=True)
class _Listing:
    """One action whose moves are being listed."""

    options: ir.TempList
    site: Site
    number: int
    action: s.Action
    first: ir.Int  # where its moves begin
    condition: x.Expr | None  # to test for each set of arguments
