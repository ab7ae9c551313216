"""Whether a text could ever be a move. A misspelt move is never on offer, so `not_offered` would pass for it."""

from __future__ import annotations

import re

from dsl.checking.shapes import FLAG_WORDS, whole_number
from dsl.diagnostics import suggest
from dsl.model import steps as s
from interpreter.errors import SetupError
from interpreter.play.compiled import Compiled
from interpreter.play.decisions import DONE, arguments_in, copy_of
from interpreter.play.naming import seat_name


class Vocabulary:
    def __init__(self, compiled: Compiled) -> None:
        rules, self.naming = compiled.rules, compiled.naming
        self.actions: dict[str, list[s.Action]] = {}
        for action in (action for menu in rules.menus for action in menu.actions):
            self.actions.setdefault(" ".join(action.name.casefold().split()), []).append(action)
        types = [attribute.type.item or attribute.type for attribute in rules.attributes.values()]
        values = [value for type in types if type.values for value in type.values.values]
        self.words = [DONE, *map(seat_name, range(compiled.players)), *self.naming.whole_texts, *values]
        self.words += self.naming.face_texts
        self.folded = {word.casefold() for word in (*self.words, *FLAG_WORDS, "none")}

    def check(self, text: str) -> None:
        """Raises SetupError if no decision of the game could offer this."""
        text = " ".join(text.split())
        if self._is_value(text):
            return
        named = [name for name in self.actions if f"{text.casefold()} ".startswith(f"{name} ")]
        problem = SetupError(f"`{text}` is never a move in this game", suggest(text, [*self.actions, *self.words]))
        for name in sorted(named, key=len):
            written = [part for part in arguments_in(text[len(name) :]) if part]
            odd = next((part for part in written if not self._is_value(part)), None)
            if odd is not None:
                problem = SetupError(f"`{odd}` is not a card or value in this game", suggest(odd, self.words))
            elif any(len(action.arguments) == len(written) for action in self.actions[name]):
                return
            else:
                wanted = ", ".join(local.name.upper() for local in self.actions[name][0].arguments)
                problem = SetupError(f"`{text}` is never a move in this game", f"write `{f'{name} {wanted}'.strip()}`")
        raise problem

    def _is_value(self, text: str) -> bool:
        card, within, zone = text.rpartition(" in ")
        if within and zone in self.naming.zones:
            text = card
        if (
            self.naming.usual(text).casefold() in self.folded
            or whole_number(text) is not None
            or re.fullmatch(r"card \d+", text)
        ):
            return True
        try:
            return bool(self.naming.faces(copy_of(text)[0]))
        except SetupError:
            return False
