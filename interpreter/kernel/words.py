"""Hashes sentences as they read, so that two which read alike are alike in a record, whichever step says them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from dsl.model import types as t
from interpreter.kernel.moves import MODULUS, code
from interpreter.lowering.program import Program

_BASE = 1_000_003
_MOST_IN_ORDER = 4  # A sentence sorts more cards than this.


@dataclass(frozen=True)
class Wording:
    """How sentences name things. The host knows, and the kernel needs only to tell them apart."""

    values: dict[t.Type, list[str]]  # for each value of a type from `none` on; for cards, one unseen and then each face
    families: list[object]  # cards of a family are named together


class Words:
    def __init__(self, program: Program, wording: Wording) -> None:
        self.hashes: list[int] = []
        self.powers: list[int] = []
        self.face_of = program.layout.face_of
        self.comma, self.last, self.nothing, self.no_card = map(self._add, (",", "and", "nothing", "none"))
        firsts = {type: [*map(self._add, texts)][0] for type, texts in wording.values.items()}  # noqa: RUF015
        self.befores = [self._add(part.before) for part in program.parts]
        self.afters = [self._add(sentence.after) for sentence in program.sentences]
        self.is_list = [int(part.type.is_list) for part in program.parts]
        self.firsts = [firsts.get(part.type.item or part.type, -1) for part in program.parts]
        self.is_card = [int(t.CARD in (part.type, part.type.item)) for part in program.parts]
        self.first_card = firsts[t.CARD]
        self.families = [code(family) for family in wording.families]
        self.faces = [0] * (program.layout.cards + 1)  # those of a part that the listener is told
        self.hash = 0

    def _add(self, text: str) -> int:
        hash, letters = 0, "".join(text.split())
        for letter in letters:
            hash = (hash * _BASE + ord(letter)) % MODULUS
        self.hashes.append(hash)
        self.powers.append(pow(_BASE, len(letters), MODULUS))
        return len(self.hashes) - 1

    def resume(self, hash: int) -> None:
        self.hash = hash

    def text(self, number: int) -> None:
        self.hash = (self.hash * self.powers[number] + self.hashes[number]) % MODULUS

    def _letter(self, letter: int) -> None:
        self.hash = (self.hash * _BASE + letter) % MODULUS

    def _number(self, number: int) -> None:
        if number < 0:
            self._letter(45)
        unit = 1
        while unit * 10 <= abs(number):
            unit *= 10
        while unit > 0:
            self._letter(48 + abs(number) // unit % 10)
            unit //= 10

    def values(self, part: int, values: Sequence[int]) -> None:
        """Anything but cards."""
        if len(values) == 0:
            self.text(self.nothing)
        for at in range(len(values)):
            if at > 0:
                self.text(self.last if at == len(values) - 1 else self.comma)
            if self.firsts[part] < 0:
                self._number(values[at])
            else:
                self.text(self.firsts[part] + 1 + values[at])

    def cards(self, part: int, seen: int, unseen: int) -> None:
        """The first `seen` of `faces`, and some more that are not named."""
        if seen + unseen == 0:
            self.text(self.nothing if self.is_list[part] else self.no_card)
        elif seen + unseen == 1:
            self.text(self.first_card + (self.faces[0] + 1 if seen else 0))
        else:
            total = unseen
            for at in range(seen):
                name = self.hashes[self.first_card + 1 + self.faces[at]]
                rank = self._rank(at) if seen <= _MOST_IN_ORDER else 1
                total = (total + (name * name % MODULUS + name) % MODULUS * rank) % MODULUS
            self._letter(total)

    def _rank(self, at: int) -> int:
        """A number for where a card comes in a short list, which goes by family and then by name, as first met."""
        face = self.faces[at]
        families = 1
        names = 1
        family_met = False
        for earlier in range(at + 1):
            other = self.faces[earlier]
            if self._name(other) == self._name(face):
                break
            family_met = family_met or self.families[other] == self.families[face]
            new_name = True
            new_family = True
            for before in range(earlier):
                new_name = new_name and self._name(self.faces[before]) != self._name(other)
                new_family = new_family and self.families[self.faces[before]] != self.families[other]
            names += new_name and self.families[other] == self.families[face]
            families += new_family and not family_met
        return families * (_MOST_IN_ORDER + 1) + names

    def _name(self, face: int) -> int:
        return self.hashes[self.first_card + 1 + face]
