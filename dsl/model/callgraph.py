"""Which procedures run which: what follows for recursion, `end` and triggers."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from dsl.model import steps as s
from dsl.model.rules import Rules, Trigger
from dsl.model.sources import Sources


class CallGraph:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.sources = rules, Sources(rules.procedures)
        # Runs the triggers whose events are waiting.
        self.dispatcher = s.Procedure("dispatcher", "", "the triggers", rules.span)
        self.callees = {self.dispatcher: [trigger.body for trigger in rules.triggers]}
        self._effects: dict[str, list[s.Procedure]] = {}
        for procedure in rules.procedures:
            called = [callee for step in s.walk(procedure.steps) for callee in self.called_by(step)]
            fires = any(self.fired_by(step) for step in s.walk(procedure.steps)) or self.around(procedure)
            self.callees[procedure] = called + ([self.dispatcher] if fires and procedure.role != "trigger" else [])
        self._component = self._components()
        self.escaping = self._escaping()

    def called_by(self, step: s.Step) -> list[s.Procedure]:
        match step:
            case s.Run():
                return [step.procedure]
            case s.Offer() if not isinstance(step, s.SealedOffer):
                return [action.body for action in step.menu.actions]
            case s.RunEffect(attribute=attribute):
                if attribute.name not in self._effects:
                    effects = (face.effects.get(attribute.name) for face in self.rules.faces)
                    self._effects[attribute.name] = [effect for effect in dict.fromkeys(effects) if effect]
                return self._effects[attribute.name]
            case _:
                assert s.Does.RUN_OTHERS not in step.does, step
                return []

    def run_by(self, step: s.Step) -> list[s.Procedure]:
        """What a step calls, or the dispatcher if it can set off triggers."""
        return [self.dispatcher] if self.fired_by(step) else self.called_by(step)

    def reached(self, procedures: Iterable[s.Procedure]) -> set[s.Procedure]:
        """These procedures, and all that can run while they do."""
        waiting = list(found := set(procedures))
        while waiting:
            more = set(self.callees[waiting.pop()]) - found
            found |= more
            waiting += more
        return found

    @cached_property
    def asking(self) -> set[s.Procedure]:
        """The procedures during which a player can be asked."""
        waiting = [each for each in self.callees if any(s.Does.ASK in step.does for step in s.walk(each.steps))]
        found = set(waiting)
        while waiting:
            more = set(self.callers[waiting.pop()]) - found
            found |= more
            waiting += more
        return found

    def fired_by(self, step: s.Step) -> list[Trigger]:
        """The triggers that a step could set off: those on leaving a zone before those on entering one."""
        if isinstance(step, s.Fire):
            return [each for each in self.rules.triggers if (each.event, each.subject) == (step.event, step.subject)]
        if s.Does.MOVE_CARDS not in step.does or isinstance(step, s.Turn) or not self.rules.triggers:
            return []
        assert isinstance(step, s.Move | s.Deal), step
        source, target = (step.cards, step.to) if isinstance(step, s.Move) else (step.source, step.targets)
        return [
            trigger
            for event, zones in (("leaves", self.sources.zones(source)), ("enters", self.sources.zones(target)))
            for trigger in self.rules.triggers
            if trigger.event == event and (zones is None or self.rules.zones[trigger.subject] in zones)
        ]

    def around(self, procedure: s.Procedure) -> list[Trigger]:
        """The triggers on a procedure's start or end."""
        events = {"phase": ("starts", "ends"), "action": ("taken",)}.get(procedure.role, ())
        return [
            each
            for each in self.rules.triggers
            if (each.event in events and each.subject == procedure.name and each.of in (None, procedure))
            or (each.event == "check" and procedure.role == "action")
        ]

    def is_recursive(self, caller: s.Procedure, callee: s.Procedure) -> bool:
        return self._component[caller] is self._component[callee]

    def _components(self) -> dict[s.Procedure, s.Procedure]:
        """Kosaraju's algorithm: procedures that can reach each other get the same leader."""
        finished: list[s.Procedure] = []
        seen: set[s.Procedure] = set()
        for root in self.callees:
            path = [] if root in seen else [(root, iter(self.callees[root]))]
            seen.add(root)
            while path:
                callee = next((callee for callee in path[-1][1] if callee not in seen), None)
                if callee is None:
                    finished.append(path.pop()[0])
                else:
                    seen.add(callee)
                    path.append((callee, iter(self.callees[callee])))
        self.callers: dict[s.Procedure, list[s.Procedure]] = {procedure: [] for procedure in self.callees}
        for caller, callees in self.callees.items():
            for called in callees:
                self.callers[called].append(caller)
        leaders: dict[s.Procedure, s.Procedure] = {}
        for leader in reversed(finished):
            waiting = [leader]
            while waiting:
                if (procedure := waiting.pop()) not in leaders:
                    leaders[procedure] = leader
                    waiting += self.callers[procedure]
        return leaders

    def _escaping(self) -> dict[s.Procedure, set[str]]:
        """For each procedure, the names whose `end` can leave it and go on unwinding."""
        escaping: dict[s.Procedure, set[str]] = {procedure: set() for procedure in self.callees}
        waiting = [(p, step.name) for p in self.callees for step in s.walk(p.steps) if isinstance(step, s.End)]
        while waiting:
            procedure, name = waiting.pop()
            if name not in escaping[procedure] and not procedure.is_called(name):
                escaping[procedure].add(name)
                waiting += [(caller, name) for caller in self.callers[procedure]]
        return escaping
