"""Lowers `choose` and `random`."""

from __future__ import annotations

from dataclasses import dataclass

from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Part
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.asking import Asking
from interpreter.lowering.completing import Completing
from interpreter.lowering.environment import Env, InSlots
from interpreter.lowering.program import Site
from interpreter.lowering.twins import different_cards

_IF_NONE = "add `if_none` to say what happens then"


@dataclass(eq=False)
class _Several:
    """For a choice with a `count`, each chooser's remaining candidates and the amounts still to be met."""

    pool: ir.Slot
    least: ir.Slot
    most: ir.Slot


class Choosing(Asking):
    def lower(self, step: s.Pick, env: Env, following: list[s.Step]) -> Env:
        result = self._choose(step, env, following) if isinstance(step, s.Choose) else self._random(step, env)
        return env.bind(step.result.local, InSlots([result]))

    def _result(self, step: s.Pick, items: ir.List) -> ir.Slot:
        local = step.result.local
        blank = self._blank(step)
        bounds = (
            a.union((items.bounds, (blank, blank))) if step.if_none is not None or local.per_player else items.bounds
        )
        return self.p.local(step, local, items.bounds if local.type.is_list else bounds, items.capacity)[0]

    def _blank(self, step: s.Pick) -> int:
        return t.NO_VALUE if step.source.type.element.may_be_none else 0

    def _remember(self, step: s.Pick, result: ir.Slot, knower: ir.Int, items: ir.List, offset: ir.Int) -> None:
        """Keeps what a secret could have been, so that a sampled world can draw it again."""
        if step.result.local.secret and step.source.type != t.CARDS:
            held, choices = self.p.program.held[result], self.b.new_list()
            self.b.push(choices, knower)
            self.b.extend(choices, items)
            held.choices = self.p.kept(step, Part.SECRET, t.NUMBER, a.ANY, result.width, choices.capacity)
            self.b.store_list(held.choices, choices, offset)

    def _tell(self, step: s.Pick, result: ir.Slot, env: Env, offset: ir.Int = a.ZERO) -> None:
        local = step.result.local
        value = a.slot_list(result, offset) if local.type.is_list else a.load(result, offset)
        self.p.noting.picked(step, env.bind(local, InSlots([result])), value)

    def _otherwise(self, step: s.Pick, env: Env, after: ir.Label) -> None:
        self.p.mark("if_none", step.span, step)
        self.flow.steps(step.if_none or [], env)
        self.p.place(after)

    def _random(self, step: s.Pick, env: Env) -> ir.Slot:
        p, b = self.p, self.b
        items = self.candidates(step.source, env)
        result, none, after = self._result(step, items), p.label("nothing to pick"), p.label("after random")
        self._remember(step, result, a.NONE, items, a.ZERO)
        if step.count:
            self._draw_several(step, result, items, env, none)
        else:
            self._if_empty(step, result, items, none, "pick")
            b.store(result, self._draw(step, items, a.ZERO))
            self._tell(step, result, env)
        if step.if_none is not None:
            p.goto(after)
            p.place(none)
            self._otherwise(step, env, after)
        return result

    def _draw(self, step: s.Pick, items: ir.List, number: ir.Int) -> ir.Int:
        self.b.emit(draw := ir.Draw(self.b.temp(items.bounds), items, step.result.local.name, step.source.type.element))
        self.p.noting.drawing(step, draw, number)
        return draw.target

    def _draw_several(self, step: s.Pick, result: ir.Slot, items: ir.List, env: Env, none: ir.Label) -> None:
        b, (wanted, _) = self.b, self.amount(step.count, env)
        size, pool = (
            b.pin(a.length(items)),
            self.p.slot("pool", step.source.type.element, items.bounds, 1, items.capacity),
        )
        if step.if_none is None:
            message, values = "chance must pick {} here, but there are only {}", ((t.NUMBER, wanted), (t.NUMBER, size))
            b.fail_if(a.op("<", size, wanted), step.source.span, message, *values, help=_IF_NONE)
        b.store_list(pool, items)
        b.store_list(result, None)
        with b.for_range(a.ZERO, a.op("min", size, wanted)) as number:
            self._take(pool, result, self._draw(step, a.slot_list(pool), number), a.ZERO)
        self._tell(step, result, env)
        if step.if_none is not None:
            self.p.goto(none, a.op("<", size, wanted))

    def _if_empty(self, step: s.Pick, result: ir.Slot, items: ir.List, none: ir.Label, verb: str) -> None:
        empty = a.op("==", a.length(items), 0)
        if step.if_none is None:
            self.b.fail_if(empty, step.source.span, f"there is nothing to {verb} from here", help=_IF_NONE)
        else:
            with self.b.when(empty):
                self.b.store(result, self._blank(step))
                self.p.goto(none)

    def _choose(self, step: s.Choose, env: Env, following: list[s.Step]) -> ir.Slot:
        p, b = self.p, self.b
        site = self.site(step, step.result.local.name, 1)
        site.plain = not site.blind and self.is_plain(step.source, env)
        self.add_prompt(site, env)
        if site.sealed or step.count:
            return self._choose_slowly(step, site, env)
        if step.by:
            b.store(chooser := p.kept(step, Part.PLAYER, t.PLAYER, p.seat), self.flow.actor(step.by, env))
            env = env.acting(a.load(chooser))
        p.place(site.ask)
        me = b.pin(b.present(env.me, step.span, "nobody is acting here"))
        options = self._first_options(step, site, env.acting(me))
        result, none, after = self._result(step, options), p.label("nothing to choose"), p.label("after choose")
        self._remember(step, result, me, options, a.ZERO)
        self._if_empty(step, result, options, none, "choose")
        if not site.blind:
            self.show(site, step.source, env.acting(me))
        self.put(me, options)
        p.noting.prompt(step, env.acting(me))
        b.store(self.layout.waiting, a.bit(me))
        b.store(self.layout.may_stop, 0)
        self.pause(site)
        player, offered = self.answered(site)
        b.store(result, a.item(offered, a.load(self.layout.pick)))
        self._tell(step, result, env.acting(player))
        exclusions = self.layout.rules.secrecy.excluded_by_choice(step, following)
        p.noting.exclude(exclusions, env.acting(player).bind(step.result.local, InSlots([result])))
        if step.if_none is not None:
            p.goto(after)
            p.place(none)
            self.passing_over(site)
            self._otherwise(step, env, after)
        return result

    def _first_options(self, step: s.Choose, site: Site, env: Env) -> ir.List:
        """With a `count`, like items all stay, since each can be picked."""
        if site.blind:
            self.point(site, step.source, env)
        local = step.result.local
        items = self.candidates(step.source, env) if step.count or site.blind else self.options(site, local, env)
        is_ordered = site.blind or step.source.type != t.CARDS or (step.count and site.twins)
        return self.in_plain_order(step.source, items) if is_ordered else items

    def _choose_slowly(self, step: s.Choose, site: Site, env: Env) -> ir.Slot:
        """A choice by several players, of several items, or both: it takes more than one answer."""
        p, b, layout = self.p, self.b, self.layout
        choosers = p.kept(step, Part.PLAYERS, t.NUMBER, (0, layout.everyone))
        if site.sealed and step.by:
            b.store(choosers, self.flow.moving.mask(step.by, env))
        else:
            b.store(choosers, a.bit(b.present(self.flow.actor(step.by, env), step.span, "nobody is acting here")))
        done, seats = p.label("all have chosen"), a.const(layout.players)
        p.place(site.ask)
        b.store(layout.waiting, 0)
        b.store(layout.may_stop, 0)
        with b.for_range(a.ZERO, seats) as player, b.when(a.has_bit(a.load(choosers), player)):
            result, several = self._open(step, site, env.acting(player))
        # The slots exist only now, since their size depends on the candidates.
        with b.into([]) as clearing:
            for slot in (
                result,
                p.program.held[result].choices,
                site.pool,
                several and several.least,
                several and several.most,
            ):
                if slot:
                    b.clear(slot, self._blank(step) if slot is result else 0)
        b.out[:0] = clearing
        with b.when(a.op("==", a.load(layout.waiting), 0)):
            self.passing_over(site)
            p.goto(done)
        self.prompt_all(site, env)
        self.pause(site)

        answering, offered = self.answered(site)
        offset, pick = answering if site.sealed else a.ZERO, a.load(layout.pick)
        for mask in (layout.waiting, layout.may_stop):
            b.store(mask, a.op("&", a.load(mask), a.op("-", layout.everyone, a.bit(answering))))
        if several:
            with b.when(a.op("<", pick, a.length(offered))):
                self._take(several.pool, result, b.pin(a.item(offered, pick)), offset)
                self._ask_again(step, site, several, result, env.acting(answering))
        else:
            b.store(result, a.item(offered, pick), offset)
        with b.when(a.op("!=", a.load(layout.waiting), 0)):
            b.emit(ir.Pause(site.resume))

        p.place(done)
        site.choosers, site.picks = choosers, result
        with b.watched(), b.for_range(a.ZERO, seats) as player, b.when(a.has_bit(a.load(choosers), player)):
            self._tell(step, result, env.acting(player), player if site.sealed else a.ZERO)
        if step.if_none is not None:
            self._for_those_short(step, site, env, choosers, result, several)
        return result

    def _open(self, step: s.Choose, site: Site, env: Env) -> tuple[ir.Slot, _Several | None]:
        """Puts the first question to one chooser."""
        p, b, me = self.p, self.b, env.me
        offset, width = (me, self.layout.players) if site.sealed else (a.ZERO, 1)
        items = self._first_options(step, site, env)
        result, several = self._result(step, items), None
        self._remember(step, result, me, items, offset)
        least, most = self.amount(step.count, env)
        if step.if_none is None:
            message = (
                "{} must choose {} here, but there are only {}" if step.count else "{} has nothing to choose from here"
            )
            values = [(t.PLAYER, me), (t.NUMBER, least), (t.NUMBER, a.length(items))][: 3 if step.count else 1]
            b.fail_if(a.op("<", a.length(items), least), step.source.span, message, *values, help=_IF_NONE)
        if not site.blind:
            with b.when(a.op(">", most, 0)):
                self.show(site, step.source, env)
        if step.count or step.if_none is not None:
            pool = p.slot("candidates", step.source.type.element, items.bounds, width, items.capacity)
            b.store_list(pool, items, offset)
            site.pool = pool
        if step.count:
            several = _Several(pool, p.slot("least", t.NUMBER, a.ANY, width), p.slot("most", t.NUMBER, a.ANY, width))
            b.store(several.least, least, offset)
            b.store(several.most, most, offset)
            self._ask_again(step, site, several, result, env, is_first=True)
        else:
            with b.when(a.op(">", a.length(items), 0)):
                self.put(me, items)
                b.store(self.layout.waiting, a.op("|", a.load(self.layout.waiting), a.bit(me)))
        return result, several

    def _take(self, pool: ir.Slot, result: ir.Slot, item: ir.Int, offset: ir.Int) -> None:
        b = self.b
        b.emit(ir.Push(a.slot_list(result, offset), item))
        rest, wanted = b.new_list(), b.temp(a.FLAG, a.ONE)
        with b.for_list(a.slot_list(pool, offset)) as other:
            stays = a.op("!=", other, item)
            if self.p.program.held[pool].type != t.CARD:
                # Anything but a card may be listed twice, and then only one goes.
                stays = b.pin(a.op("or", stays, a.negated(wanted)))
                b.assign(wanted, a.op("and", wanted, stays))
            with b.when(stays):
                b.push(rest, other)
        b.store_list(pool, rest, offset)

    def _ask_again(
        self, step: s.Choose, site: Site, several: _Several, result: ir.Slot, env: Env, is_first: bool = False
    ) -> None:
        b, layout, me = self.b, self.layout, env.me
        offset = me if site.sealed else a.ZERO
        pool, picked = a.slot_list(several.pool, offset), b.pin(a.length(a.slot_list(result, offset)))
        enough = b.pin(a.op(">=", picked, a.load(several.least, offset)))
        if step.where:
            enough = self._narrow(step, site, several, a.slot_list(result, offset), env, enough)
            if is_first:
                self._if_no_way(
                    step, several, a.op("and", a.negated(enough), a.op("==", a.length(pool), 0)), me, offset
                )
        possible = a.op("or", enough, a.op(">", a.length(pool), 0))
        with b.when(a.op("and", a.op("<", picked, a.load(several.most, offset)), possible)):
            if step.source.type != t.CARDS:
                self.put(me, self.lists.first_of_each(pool))
            elif marks := site.twins.get(step.result.local):
                self.put(me, different_cards(self, pool, marks, env))
            else:
                self.put(me, pool if site.blind else self.distinct_cards(pool, self.sets.in_one_zone(step.source, env)))
            b.store(layout.waiting, a.op("|", a.load(layout.waiting), a.bit(me)))
            b.store(layout.may_stop, a.op("|", a.load(layout.may_stop), a.op("<<", enough, me)))

    def _narrow(
        self, step: s.Choose, site: Site, several: _Several, picked: ir.SlotList, env: Env, enough: ir.Int
    ) -> ir.Int:
        """Drops the candidates that cannot meet the `where`. Gives whether the picks so far meet it."""
        b, offset = self.b, picked.offset
        completing = Completing(self, step, bool(site.twins), env, picked)
        least, most = (
            b.pin(a.op("-", a.op("max", a.load(amount, offset), 0), a.length(picked)))
            for amount in (several.least, several.most)
        )
        with b.branches(a.op(">", most, 0)) as fork:
            with b.into(fork.then):
                b.store_list(
                    several.pool, completing.candidates(a.slot_list(several.pool, offset), least, most), offset
                )
            with b.into(fork.otherwise):
                b.store_list(several.pool, None, offset)
        return b.pin(self.scalars.either(enough, completing.holds, lambda: a.ZERO))

    def _if_no_way(self, step: s.Choose, several: _Several, is_stuck: ir.Int, me: ir.Int, offset: ir.Int) -> None:
        assert step.where
        if step.if_none is None:
            message = "{} has no choice here for which this holds"
            self.b.fail_if(is_stuck, step.where.span, message, (t.PLAYER, me), help=_IF_NONE)
        else:
            with self.b.when(is_stuck):
                self.b.store(several.least, 1, offset)  # so that having picked nothing falls short

    def _for_those_short(
        self, step: s.Choose, site: Site, env: Env, choosers: ir.Slot, result: ir.Slot, several: _Several | None
    ) -> None:
        """Runs `if_none` as each chooser who could not pick enough."""
        b, short = self.b, self.b.new_list()
        assert site.pool
        with b.for_range(a.ZERO, a.const(self.layout.players)) as player, b.when(a.has_bit(a.load(choosers), player)):
            offset = player if site.sealed else a.ZERO
            had = a.length(a.slot_list(result if several else site.pool, offset))
            with b.when(a.op("<", had, a.load(several.least, offset) if several else 1)):
                b.push(short, player)
        self.if_none_for(step, env, short)
