"""Starts play in the middle of the rules, as an example's `start` asks."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from typing import assert_never

from dsl.diagnostics import suggest
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.flow import Flow
from interpreter.lowering.frames import Calls, Enter
from interpreter.lowering.program import Entry


class CannotEnter(Exception):
    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.help = help


@dataclass(frozen=True)
class _Hop:
    """A step on the way, with the steps before it in its list, and the procedure that it leads into, if any."""

    step: s.Step
    before: tuple[s.Step, ...]
    callee: s.Procedure | None = None


def _can_be_worked_out(step: s.Step) -> bool:
    """Whether it gives a name that needs no step to have run."""
    store = step.value.store if isinstance(step, s.Let) and isinstance(step.value, x.Place) else None
    return isinstance(step, s.Let) and not (isinstance(store, x.Variable) and store.is_result)


class Entering:
    def __init__(self, flow: Flow, calls: Calls) -> None:
        self.flow, self.calls = flow, calls
        self.p, self.b = flow.p, flow.b

    def entry(self, names: tuple[str, ...], player: int) -> Entry:
        way = self._shortest_way(names)
        final = way[-1] if way else None
        if final and final.callee is None:
            label = self.flow.offering.starts[final.step]
        else:
            label = self.p.program.frames[final.callee if final and final.callee else self.p.rules.procedures[0]].body
        resting = [label]

        def body() -> ir.Int:
            self.calls.push(self.p.root)
            for hop in way:
                if call := self._pass(hop, a.const(player)):
                    self.calls.push(call)
                    resting.append(call.back)
            return a.ZERO

        prepare = self.flow.context.function([], body)
        written = {
            part.slot if isinstance(part, ir.Store) else part.target.slot
            for statement in prepare.body
            for part in statement.walk()
            if isinstance(part, ir.Store | ir.StoreList)
        }
        read = {part.slot for line in prepare.body for part in line.walk() if isinstance(part, ir.Load | ir.SlotList)}
        needed = {slot for at in resting for slot in self.calls.liveness.at[at]} | (read & set(self.p.program.held))
        if missing := needed - written:
            where, name = min(missing, key=lambda slot: slot.base).name.split(": ", 1)
            message = f"play cannot start there: {where} needs `{name}`, which is picked earlier"
            raise CannotEnter(message, "start before that choice, and make it under `moves`")
        return Entry(prepare, label)

    def _shortest_way(self, names: tuple[str, ...]) -> list[_Hop]:
        rules = self.p.rules
        known = [p.name for p in rules.procedures if p.role in ("phase", "action")] + [
            menu.name for menu in rules.menus
        ]
        for name in names:
            if name not in known:
                raise CannotEnter(f"the game has no phase or menu `{name}`", suggest(name, known))
        game, matched = rules.procedures[0], int(names[0] == "game")
        waiting: deque[tuple[s.Procedure, int, list[_Hop]]] = deque([(game, matched, [])])
        seen = {(game, matched)}
        while waiting:
            procedure, matched, way = waiting.popleft()
            if matched == len(names):
                return way
            for hops in self._ways_within(procedure.steps, []):
                step, reached = hops[-1].step, matched
                reached += isinstance(step, s.Offer) and step.menu.name == names[reached]
                if reached == len(names):
                    return way + hops
                for callee in self.p.graph.called_by(step):
                    further = reached + (callee.name == names[reached])
                    if (callee, further) not in seen and (step, callee) in self.p.calls:
                        seen.add((callee, further))
                        waiting.append((callee, further, [*way, *hops[:-1], replace(hops[-1], callee=callee)]))
        raise CannotEnter("play never gets from `game` to " + ", then ".join(f"`{name}`" for name in names))

    def _ways_within(self, steps: list[s.Step], outer: list[_Hop]) -> list[list[_Hop]]:
        ways = []
        for position, step in enumerate(steps):
            hops = [*outer, _Hop(step, tuple(filter(_can_be_worked_out, steps[:position])))]
            if s.Does.RUN_OTHERS in step.does or isinstance(step, s.Offer):
                ways.append(hops)
            if not isinstance(step, s.Pick | s.Offer):
                ways += [way for body in step.bodies() for way in self._ways_within(body, hops)]
        return ways

    def _pass(self, hop: _Hop, player: ir.Int) -> Enter | None:
        """Sets up one step as if play were inside it, in this player's pass. Gives the call that it is making."""
        flow, b, step = self.flow, self.b, hop.step
        for earlier in hop.before:
            assert isinstance(earlier, s.Let)
            flow.let(earlier, flow.envs[earlier])
        env, b.span = flow.envs[step], step.span
        values: list[ir.Int | ir.List] = []
        match step:
            case s.Repeat():
                slots = flow.enter_repeat(step, env, player)
                if slots.left:
                    b.store(slots.left, a.op("-", a.op("max", a.load(slots.left), 1), 1))
            case s.For():
                slots = flow.enter_for(step, env)
                assert slots.items
                items = a.slot_list(slots.items[0])
                if step.local is None:
                    found = flow.context.summaries.position(items, player)
                    b.fail_if(a.op("==", found, 0), step.span, "{} does not act in this loop", (t.PLAYER, player))
                    flow.take_item(step, slots, a.op("-", found, 1))
                else:
                    b.fail_if(a.op("==", a.length(items), 0), step.span, "this loop has no pass to start in")
                    flow.take_item(step, slots, a.ZERO)
            case s.Run():
                values = [player if step.player else env.me, *self.p.arguments(step.arguments, env)]
            case s.RunEffect():
                values = [player, flow.scalars.of(step.card, env)]
            case s.SealedOffer():
                pass  # It is entered at its very start.
            case s.Offer():
                offer = flow.offering.enter(step, env)
                if hop.callee:
                    if len(hop.callee.parameters) > len(step.menu.parameters):
                        message = f"play cannot start inside {hop.callee.title}, which has arguments"
                        raise CannotEnter(message, "start at its menu, and take it under `moves`")
                    if offer.taken:
                        b.store(offer.taken, 1)
                    values = flow.offering.passed_on(offer)
            case (
                s.Move()
                | s.Deal()
                | s.Shuffle()
                | s.Reveal()
                | s.Tell()
                | s.Set()
                | s.Let()
                | s.Group()
                | s.End()
                | s.Win()
                | s.Say()
                | s.If()
                | s.Choose()
                | s.Random()
                | s.Fire()
            ):
                pass  # these keep nothing while other steps run
            case _:
                assert_never(step)
        if hop.callee is None:
            return None
        self.p.triggers.count_action(hop.callee, 1)
        return replace(
            self.p.calls[step, hop.callee], values=[b.pin(v) if isinstance(v, ir.Int) else v for v in values]
        )
