"""Puts sets of faces, as hints leave them, in terms of attributes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.play.naming import Naming
from interpreter.play.sentences import listing, spoken


def _plain_attributes(naming: Naming) -> Iterator[x.Attribute]:
    return (each for each in naming.layout.rules.attributes.values() if each.form == "data" and not each.type.is_list)


def _values(naming: Naming, attribute: x.Attribute, faces: Sequence[int]) -> list[x.Constant]:
    return sorted({naming.layout.faces[face].data[attribute.name] for face in faces})


def narrowed(naming: Naming, faces: Sequence[int]) -> dict[str, list[Any]]:
    """The values that these faces have, of each attribute of which they lack some."""
    every = range(len(naming.layout.faces))
    return {
        each.name: [naming.plain(each.type, value) for value in values]
        for each in _plain_attributes(naming)
        if (values := _values(naming, each, faces)) != _values(naming, each, every)
    }


def in_words(naming: Naming, faces: Sequence[int]) -> str:
    """What follows `is` or `are`: `red`, `of rank 3`, or else the faces themselves."""
    for attribute in _plain_attributes(naming) if faces else ():
        values = _values(naming, attribute, faces)
        if sum(face.data[attribute.name] in values for face in naming.layout.faces) == len(faces):
            texts = [spoken(naming.text(attribute.type, value)) for value in values]
            if attribute.type == t.FLAG and len(values) == 1:
                return "not " * (not values[0]) + spoken(attribute.name)
            either = " or ".join(texts)
            return either if all(text[0].isalpha() for text in texts) else f"of {spoken(attribute.name)} {either}"
    return "among " + listing([spoken(naming.face_texts[face]) for face in faces]) if faces else "of no known kind"
