"""Where in the rules play is, once a step has depended on a secret.

Onlookers keep track if the step's outcomes begin with different events. Otherwise they lose track for a stretch of
steps, which lasts until the events that follow it cannot be mistaken for any inside it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from dsl.model import steps as s
from dsl.model.callgraph import CallGraph
from dsl.secrecy.signs import OVER, Signs, is_everyone, look_alike, questions, signs_of

_EFFORT = 300_000  # Past this much work, all control counts as secret.
_ON = ""  # among the ways out of some steps: on to the next, and not by an `end`


class _Start(NamedTuple):
    """How some steps can begin: with one of these signs, or by leaving in one of these ways without any."""

    signs: Signs = frozenset()
    ways_out: frozenset[str] = frozenset()

    def either(self, *others: _Start) -> _Start:
        return _Start(*(mine.union(*theirs) for mine, *theirs in zip(self, *others, strict=True)))


_SILENT = _Start(ways_out=frozenset({_ON}))


class _Place(NamedTuple):
    steps: list[s.Step]
    position: int
    parent: s.Step | s.Procedure
    procedure: s.Procedure


class _TooMuchWork(Exception):
    pass


class Control:
    def __init__(self, graph: CallGraph) -> None:
        self.graph, self.rules = graph, graph.rules
        self.secret: set[s.Step] = set()  # onlookers cannot tell whether, or how often, these run
        self.unclear: set[Hashable] = set()  # questions that could be taken for one of those until they are answered
        self._settled: set[s.Step] = set()
        self._places: dict[s.Step, _Place] = {}
        self._callers: dict[s.Procedure, list[s.Step]] = {procedure: [] for procedure in graph.callees}
        for procedure in self.rules.procedures:
            self._index(procedure.steps, procedure, procedure)
        self._under_triggers = graph.reached([graph.dispatcher])
        self._has_end_triggers = any(trigger.event in ("ends", "taken", "check") for trigger in self.rules.triggers)
        self._starts: dict[s.Procedure, _Start] = {}
        self._effort = _EFFORT

    def _index(self, steps: list[s.Step], parent: s.Step | s.Procedure, procedure: s.Procedure) -> None:
        for position, step in enumerate(steps):
            self._places[step] = _Place(steps, position, parent, procedure)
            for callee in self.graph.run_by(step):
                self._callers[callee].append(step)
            for body in step.bodies():
                self._index(body, step, procedure)

    def _work(self, amount: int = 1) -> None:
        self._effort -= amount
        if self._effort < 0:
            raise _TooMuchWork

    def depends_on_secret(self, step: s.Step, may_be_seen: bool) -> None:
        """`may_be_seen` is false if it also remembers a secret, such as a loop's list, whatever it shows."""
        if step in self._settled or step in self.secret:
            return
        try:
            self._starts = self._starts or self._procedure_starts()
            if may_be_seen and self._is_evident(step):
                self._settled.add(step)
            elif tail := self._tail(step):
                self.secret |= tail
            else:
                self._lose_track(step)
        except _TooMuchWork:
            self.secret = set(self._places)

    def ends_game(self, steps: list[s.Step]) -> bool:
        """Whether these steps are sure to end the game at once. No question can then follow them."""
        if not steps or not self._is_final(steps[-1]):
            return False
        earlier = s.walk(steps[:-1])
        return not any(step.does & (s.Does.ASK | s.Does.LEAVE) or self.graph.run_by(step) for step in earlier)

    def _is_final(self, step: s.Step) -> bool:
        is_game = isinstance(step, s.End) and step.name == "game" and not self._callers[self.rules.procedures[0]]
        return isinstance(step, s.Win) or (is_game and not self._has_end_triggers)

    def _is_evident(self, step: s.Step) -> bool:
        """Whether the next event or question shows which way the step went."""
        own, sure = signs_of(step, self.graph)
        if isinstance(step, s.If):
            if final := [body for body in step.bodies() if self.ends_game(body)]:
                self.secret.update(inner for body in final for inner in s.walk(body))
                return True
            one, other = (self._from(self._start(body), step) for body in step.bodies())
        elif isinstance(step, s.Repeat):
            one, other = own or self._from(self._start(step.body), step), self._from(_SILENT, step)
        elif isinstance(step, s.Pick) and sure:
            one, other = own, self._from(self._start(step.if_none or []), step)
        elif step.does & (s.Does.ASK | s.Does.RUN_OTHERS) or step.bodies():
            return False
        else:
            return not look_alike(own, self._from(self._after_triggers(step), step))
        return not look_alike(one, other) and not (questions(one) and questions(other))

    def _tail(self, step: s.Step) -> set[s.Step] | None:
        """The steps from this one on, out through its callers, until what shows next cannot be taken for theirs.

        None if they would ask, run or end something, or come round again. Where play rests is then in doubt too.
        """
        tail = set(s.walk([step]))
        ends, passed = {step: _SILENT}, set[s.Step]()  # where the tail stops, and how play goes on inside that step
        while not any(each.does & (s.Does.ASK | s.Does.LEAVE) or self.graph.run_by(each) for each in tail):
            self._work(len(tail))
            within = frozenset[tuple[str, Hashable]]().union(*(signs_of(each, self.graph)[0] for each in tail))
            last = next((end for end, start in ends.items() if look_alike(within, self._from(start, end))), None)
            if last is None:
                return tail
            steps, position, parent, procedure = self._places[last]
            if ends.pop(last) != _SILENT or procedure in self._under_triggers or self.graph.around(procedure):
                return None
            passed.add(last)
            if following := steps[position + 1 : position + 2]:
                tail.update(s.walk(following))
                onward = {following[0]: _SILENT}
            else:
                outer = self._callers[parent] if isinstance(parent, s.Procedure) else [parent]
                onward = {each: self._again(each).either(_SILENT) for each in outer}
            ends |= {end: start for end, start in onward.items() if end not in passed or start != _SILENT}
        return None

    def _lose_track(self, step: s.Step) -> None:
        waiting, tried = [step], {step}
        while waiting:
            steps, first, parent, procedure = self._places[waiting.pop()]
            self.secret.add(steps[first])
            for last in range(first, len(steps)):
                self.secret.update(s.walk([steps[last]]))
                if self._is_bounded(steps[first : last + 1], procedure, parent is procedure and last + 1 == len(steps)):
                    break
            else:
                wider = self._runners(parent) if isinstance(parent, s.Procedure) else [parent]
                waiting += [each for each in wider if each not in tried]
                tried.update(wider)

    def _runners(self, procedure: s.Procedure) -> list[s.Step]:
        """The steps during which a procedure can run. A trigger on `game` itself spoils all of it."""
        if procedure.role != "trigger":
            return self._callers[procedure]
        around = [each for each in self.rules.procedures if self.graph.around(each)]
        game = self.rules.procedures[0]
        if game in around:
            self.secret = set(self._places)
        return [*self._callers[self.graph.dispatcher], *(step for each in around for step in self._callers[each])]

    def _is_bounded(self, steps: list[s.Step], procedure: s.Procedure, to_its_end: bool) -> bool:
        inside = list(s.walk(steps))
        callees = {callee for step in inside for callee in self.graph.run_by(step)}
        reached = self.graph.reached(callees)
        self._work(len(inside) + len(reached))
        ended = {step.name for step in inside if isinstance(step, s.End) and not self._is_final(step)}
        ended.update(name for callee in callees for name in self.graph.escaping[callee])
        if not self._has_end_triggers and not self._callers[self.rules.procedures[0]]:
            ended.discard("game")
        if any(not (to_its_end and procedure.is_called(name)) for name in ended):
            return False
        if self.graph.dispatcher in reached and procedure in self._under_triggers:
            return False  # The triggers that it sets off wait until later.
        inside += [step for each in reached for step in s.walk(each.steps)]
        self._work(len(inside))
        within = frozenset[tuple[str, Hashable]]().union(*(signs_of(step, self.graph)[0] for step in inside))
        following = self._from(_SILENT, steps[-1])
        if look_alike(within, following):
            return False
        if questions(within):
            self.unclear |= questions(following)
        return True

    def _procedure_starts(self) -> dict[s.Procedure, _Start]:
        self._starts = dict.fromkeys(self.graph.callees, _Start())
        waiting = dict.fromkeys(self.graph.callees)
        while waiting:
            procedure, _ = waiting.popitem()
            if (start := self._procedure_start(procedure)) != self._starts[procedure]:
                self._starts[procedure] = start
                waiting |= dict.fromkeys(self.graph.callers[procedure])
        return self._starts

    def _procedure_start(self, procedure: s.Procedure) -> _Start:
        if procedure is self.graph.dispatcher:
            return _SILENT.either(*(self._starts[trigger.body] for trigger in self.rules.triggers))
        signs, ways_out = self._start(procedure.steps)
        events = {trigger.event for trigger in self.graph.around(procedure)}
        if "starts" in events or (events and ways_out):
            triggers = self._starts[self.graph.dispatcher]
            signs, ways_out = signs | triggers.signs, ways_out | (triggers.ways_out - {_ON})
        return _Start(signs, frozenset(_ON if procedure.is_called(name) else name for name in ways_out))

    def _start(self, steps: Iterable[s.Step]) -> _Start:
        found = _SILENT
        for step in steps:
            if _ON not in found.ways_out:
                break
            found = _Start(found.signs, found.ways_out - {_ON}).either(self._step_start(step))
        return found

    def _step_start(self, step: s.Step) -> _Start:
        self._work()
        signs, sure = signs_of(step, self.graph)
        if self._is_final(step):
            return _Start(frozenset({OVER}))
        if isinstance(step, s.End):
            return _Start(ways_out=frozenset({step.name}))
        bodies = [_Start(frozenset({OVER})) if self.ends_game(body) else self._start(body) for body in step.bodies()]
        if isinstance(step, s.Turns):
            bodies = []
        elif isinstance(step, s.Run | s.RunEffect | s.Fire):
            bodies = [self._starts[callee] for callee in self.graph.run_by(step)]
        sure = sure or isinstance(step, s.If | s.Group | s.Run)
        sure = sure or (isinstance(step, s.For) and is_everyone(step.source))
        sure = sure or (type(step) is s.Repeat and not (step.times or step.while_))
        return _Start(signs).either(*bodies, *([] if sure else [_SILENT]))

    def _after_triggers(self, step: s.Step) -> _Start:
        return self._starts[self.graph.dispatcher] if self.graph.fired_by(step) else _SILENT

    def _from(self, start: _Start, step: s.Step) -> Signs:
        """The first signs from somewhere inside a step, where going on means the end of the step."""
        signs = set(start.signs)
        waiting: list[s.Step | s.Procedure | str] = [way or step for way in start.ways_out]
        seen = set(waiting)
        while waiting:
            self._work()
            for onward, then in self._next(waiting.pop()):
                signs |= onward.signs
                found = {way or then for way in onward.ways_out} - seen
                waiting += found
                seen |= found
        return frozenset(signs)

    def _next(self, left: s.Step | s.Procedure | str) -> list[tuple[_Start, s.Step | s.Procedure]]:
        """What can follow a step, a procedure or an `end`, each with what has been left if that shows nothing."""
        game, dispatcher = self.rules.procedures[0], self.graph.dispatcher
        triggers = self._starts[dispatcher]
        if isinstance(left, str):
            passing = triggers if self._has_end_triggers else _SILENT
            named = [each for each in self.rules.procedures if each.is_called(left)]
            return [(passing, each) for each in named]
        if left is dispatcher:
            around = [each for each in self.rules.procedures if self.graph.around(each)]
            return [
                *((_SILENT, step) for step in self._callers[dispatcher]),
                *((self._start(each.steps).either(_SILENT), each) for each in around),
            ]
        if isinstance(left, s.Procedure):
            ending = triggers if self.graph.around(left) else _SILENT
            found = [(ending.either(self._again(step)), step) for step in self._callers[left]]
            last = [(_Start(ending.signs | {OVER}), left)] if left is game else []
            return [*found, *last, *([(triggers, dispatcher)] if left.role == "trigger" else [])]
        steps, position, parent, procedure = self._places[left]
        rest = self._start(steps[position + 1 :])
        if _ON in rest.ways_out and not isinstance(parent, s.Procedure):
            rest = rest.either(self._again(parent))
        if procedure in self._under_triggers and self.graph.run_by(left):
            rest = _Start(rest.signs | triggers.signs, rest.ways_out)  # Those that it set off run later.
        return [(rest, parent)]

    def _again(self, step: s.Step) -> _Start:
        """How a step goes on once something inside it has finished, besides by ending."""
        if isinstance(step, s.Turns) or (isinstance(step, s.Offer) and step.times and type(step) is s.Offer):
            return _Start(signs_of(step, self.graph)[0])
        repeats = isinstance(step, s.Repeat | s.For | s.SealedOffer) or (
            isinstance(step, s.Choose) and step.result.local.per_player
        )
        return _Start().either(*map(self._start, step.bodies())) if repeats else _Start()
