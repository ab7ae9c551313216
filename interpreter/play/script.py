"""Outcomes of chance that are fixed in advance."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from dsl.diagnostics import suggest
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.backends.python.machine import Machine, Script
from interpreter.errors import SetupError
from interpreter.lowering import ir
from interpreter.play.naming import Naming

Chance = Mapping[str, Any] | Sequence[Mapping[str, Any]]


def as_list(chance: Chance | None) -> list[dict[str, Any]]:
    if chance is None:
        return []
    outcomes = [chance] if isinstance(chance, Mapping) else chance or []
    if not isinstance(outcomes, Sequence) or not all(isinstance(outcome, Mapping) for outcome in outcomes):
        raise SetupError(
            "`chance` must map zones and `random` names to outcomes, or list such mappings", path=("chance",)
        )
    return [{key: list(v) if isinstance(v, list | tuple) else v for key, v in outcome.items()} for outcome in outcomes]


class Scripts:
    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self.face_of = naming.layout.face_of

    def read(self, chance: list[dict[str, Any]]) -> Script:
        steps = (step for procedure in self.naming.layout.rules.procedures for step in s.walk(procedure.steps))
        picks = {step.result.local.name for step in steps if isinstance(step, s.Random)} if chance else set()
        script: list[tuple[int | str, Any]] = []
        for number, outcomes in enumerate(chance):
            for key, outcome in outcomes.items():
                try:
                    if key in self.naming.zones and (key not in picks or isinstance(outcome, list)):
                        cards = outcome if isinstance(outcome, list) else [outcome]
                        script.append((self.naming.zones[key], [(str(c), self.naming.faces(str(c))) for c in cards]))
                    elif key in picks:
                        script += [(key, [each]) for each in (outcome if isinstance(outcome, list) else [outcome])]
                    else:
                        help = suggest(str(key), [*sorted(picks), *self.naming.zones])
                        raise SetupError(f"`{key}` is neither a zone nor the name of a `random` step", help)
                except SetupError as error:
                    raise SetupError(error.message, error.help, ("chance", number, key)) from None
        return tuple(script)

    def stack(self, machine: Machine, zone: int) -> None:
        """After a shuffle, brings the cards that the script names to the top."""
        cards, top = machine.zones[zone], []
        for text, faces in machine.fixed(zone) or ():
            card = next((card for card in reversed(cards) if self.face_of[card] in faces), None)
            if card is None:
                message = f"`chance` puts `{text}` on `{self.naming.zone_texts[zone]}`, but the shuffle has none left"
                raise SetupError(message, path=("chance",))
            cards.remove(card)
            top.append(card)
        cards += reversed(top)

    def rig(self, machine: Machine, draw: ir.Draw, items: Sequence[int], drawn: int) -> int:
        """What a `random` step picks: the script's outcome if it has one."""
        for written in machine.fixed(draw.name) or ():
            try:
                if draw.type == t.CARD:
                    faces = self.naming.faces(str(written))
                    return next(card for card in items if self.face_of[card] in faces)
                return items[items.index(self.naming.parsed(draw.type, written))]
            except (StopIteration, ValueError):
                help = suggest("", [self.naming.text(draw.type, item) for item in items])
                raise SetupError(
                    f"`chance` sets `{draw.name}` to `{written}`, which it cannot be", help, ("chance",)
                ) from None
        return drawn
