"""A saved object for Tabletop Simulator, and the sheets of pictures that it points to."""

from __future__ import annotations

import hashlib
import io
import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

from PIL import Image

from interpreter.play.game import Game
from interpreter.play.sentences import spoken
from interpreter.printing.deck import Card
from interpreter.printing.paper import INCH
from interpreter.printing.typesetter import Typesetter

COLUMNS, ROWS, PIXELS = 10, 7, 4096  # the most that a sheet may have
_MOST_DPI = 300
_THUMBNAIL = 256
_DECKS_IN_A_ROW = 6
_TAG = re.compile(r"\[(?=/?(?:[bcisu]|su[bp]|url(?:=[^\]]*)?|-|[0-9a-f]{2}|[0-9a-f]{6}|[0-9a-f]{8})\])", re.IGNORECASE)


def files(
    typesetter: Typesetter, game: Game, cards: Sequence[Card], stem: str, address: Callable[[str], str]
) -> Iterator[tuple[str, bytes]]:
    """Names and contents. The saved object comes last, so that it never points to a sheet that is not there yet."""
    different = list(dict.fromkeys(cards))
    ids: dict[Card, int] = {}
    sheets: dict[str, dict[str, Any]] = {}
    for number, start in enumerate(range(0, len(different), COLUMNS * ROWS), 1):
        some = different[start : start + COLUMNS * ROWS]
        ids |= {card: 100 * number + slot for slot, card in enumerate(some)}
        columns, rows = _grid(len(some))
        unique = len({card.look.back for card in some}) > 1
        pictures = {
            "FaceURL": _sheet(typesetter, some, "front", columns, rows),
            "BackURL": _sheet(typesetter, some, "back", columns, rows) if unique else _sheet(typesetter, some, "back"),
        }
        # The program keeps whatever it has once fetched from an address, so a changed sheet needs a new name.
        names = {key: f"{stem}-{hashlib.sha256(data).hexdigest()[:10]}.jpg" for key, data in pictures.items()}
        yield from ((names[key], data) for key, data in pictures.items())
        layout = {"NumWidth": columns, "NumHeight": rows, "BackIsHidden": True, "UniqueBack": unique, "Type": 0}
        sheets[str(number)] = {key: address(name) for key, name in names.items()} | layout
    yield f"{stem}.png", _thumbnail(typesetter, cards[0])
    yield f"{stem}.json", json.dumps(_Save(game, ids, sheets).whole(cards), indent=2).encode()


def _grid(cards: int) -> tuple[int, int]:
    """Few columns give each card more pixels. The program's own dialogue allows no fewer than two each way."""
    columns = min(COLUMNS, max(2, math.ceil(math.sqrt(cards * COLUMNS / ROWS))))
    return columns, max(2, math.ceil(cards / columns))


def _sheet(typesetter: Typesetter, cards: Sequence[Card], side: str, columns: int = 1, rows: int = 1) -> bytes:
    size = typesetter.style.size
    dpi = min(_MOST_DPI, INCH * (PIXELS // columns) / size.width, INCH * (PIXELS // rows) / size.height)
    pictures = _drawn(typesetter, cards[: columns * rows], side, dpi)
    width, height = pictures[0].size
    sheet = Image.new("RGB", (width * columns, height * rows), "white")
    for slot, picture in enumerate(pictures):
        sheet.paste(picture, (slot % columns * width, slot // columns * height))
    return _encoded(sheet, "JPEG", quality=92, subsampling=0)


def _thumbnail(typesetter: Typesetter, card: Card) -> bytes:
    [picture] = _drawn(typesetter, [card], "front", INCH * _THUMBNAIL / max(typesetter.style.size))
    square = Image.new("RGBA", (_THUMBNAIL, _THUMBNAIL))
    square.paste(picture, ((_THUMBNAIL - picture.width) // 2, (_THUMBNAIL - picture.height) // 2))
    return _encoded(square, "PNG")


def _drawn(typesetter: Typesetter, cards: Sequence[Card], side: str, dpi: float) -> list[Image.Image]:
    return [Image.open(io.BytesIO(png)) for png in typesetter.pngs([(card, side) for card in cards], dpi, bleed=0)]


def _encoded(picture: Image.Image, format: str, **options: int) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, format, **options)
    return stream.getvalue()


class _Save:
    def __init__(self, game: Game, ids: dict[Card, int], sheets: dict[str, dict[str, Any]]) -> None:
        self.game, self.ids, self.sheets = game, ids, sheets
        self._guids = (f"{number:06x}" for number in count(0xA00001))

    def whole(self, cards: Sequence[Card]) -> dict[str, Any]:
        piles = {name: pile for name in self.game.rules.zones if (pile := [c for c in cards if c.zone == name])}
        return {
            "SaveName": _plain(self.game.name),
            "GameMode": "",
            "Date": "",
            "Table": "",
            "Sky": "",
            "Note": "",
            "Rules": "",
            "LuaScript": "",
            "ObjectStates": [self._pile(name, pile, place) for place, (name, pile) in enumerate(piles.items())],
        }

    def _pile(self, zone: str, cards: Sequence[Card], place: int) -> dict[str, Any]:
        face_up = self.game.rules.zones[zone].visible in ("all", "top")
        transform = {
            "posX": 4.5 * (place % _DECKS_IN_A_ROW), "posY": 1.0, "posZ": -4.5 * (place // _DECKS_IN_A_ROW) + 0.0,
            "rotX": 0.0, "rotY": 180.0, "rotZ": 0.0 if face_up else 180.0,
            "scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0,
        }  # fmt: skip
        if len(cards) == 1:  # A deck has at least two.
            return self._card(cards[0], transform)
        cards = cards[::-1] if face_up else cards  # A deck is listed from its back.
        ids = [self.ids[card] for card in cards]
        return self._object("DeckCustom", spoken(zone), "", transform, ids) | {
            "Hands": False,
            "DeckIDs": ids,
            "ContainedObjects": [self._card(card, transform) for card in cards],
        }

    def _card(self, card: Card, transform: dict[str, float]) -> dict[str, Any]:
        look = card.look
        facts = (look.colour, *look.symbols, *look.details, card.players)
        description = "\n".join(filter(None, (look.text, " · ".join(filter(None, facts)))))
        title = look.title.replace("\ufe0e", "")
        own = {"Hands": True, "CardID": self.ids[card]}
        return self._object("Card", title, description, transform, [self.ids[card]]) | own

    def _object(
        self, name: str, nickname: str, description: str, transform: dict[str, float], ids: Sequence[int]
    ) -> dict[str, Any]:
        return {
            "GUID": next(self._guids),
            "Name": name,
            "Transform": transform,
            "Nickname": _plain(nickname),
            "Description": _plain(description),
            "ColorDiffuse": dict.fromkeys("rgb", 0.713235259),  # as the program saves cards
            "Locked": False,
            "Grid": True,
            "Snap": True,
            "Autoraise": True,
            "Sticky": True,
            "Tooltip": True,
            "HideWhenFaceDown": True,  # or the name would show under the pointer
            "SidewaysCard": False,
            "CustomDeck": {sheet: self.sheets[sheet] for sheet in dict.fromkeys(str(id // 100) for id in ids)},
            "LuaScript": "",
        }


def _plain(text: str) -> str:
    """The program reads `[b]` and `[ff0000]` as markup; an invisible space breaks such a tag up."""
    return _TAG.sub("[\u200b", text)
