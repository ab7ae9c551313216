"""The saved object has the structure of public ones.

The keys and their types are those of the program's knowledge base (Save File Format, Custom Deck), and of the saves in
github.com/argonui/SCED and github.com/1j01/systemocracy.
"""

import json
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
from PIL import Image, ImageChops, ImageStat

from interpreter import load


def record(keys):
    return {"type": "object", "properties": keys, "required": list(keys), "additionalProperties": False}


def typed(type, names):
    return {name: {"type": type} for name in names.split()}


SHEET = record(
    typed("string", "FaceURL BackURL")
    | typed("boolean", "UniqueBack")
    | {"NumWidth": {"enum": [*range(2, 11)]}, "NumHeight": {"enum": [*range(2, 8)]}, "Type": {"const": 0}}
    | {"BackIsHidden": {"const": True}}  # or the last slot would stand for hidden cards
)
OBJECT = (
    typed("string", "Nickname Description LuaScript")
    | typed("boolean", "Locked Grid Snap Autoraise Sticky Tooltip HideWhenFaceDown Hands SidewaysCard")
    | {
        "GUID": {"type": "string", "pattern": "^[0-9a-f]{6}$"},
        "Transform": record(typed("number", "posX posY posZ rotX rotY rotZ scaleX scaleY scaleZ")),
        "ColorDiffuse": record(typed("number", "r g b")),
        "CustomDeck": {"patternProperties": {"^[1-9][0-9]*$": SHEET}, "additionalProperties": False},
    }
)
CARD = record(OBJECT | {"Name": {"const": "Card"}, "CardID": {"type": "integer"}})
DECK = record(
    OBJECT
    | {"Name": {"const": "DeckCustom"}, "DeckIDs": {"type": "array", "items": {"type": "integer"}}}
    | {"ContainedObjects": {"type": "array", "items": CARD, "minItems": 2}}
)
SAVE = record(
    typed("string", "SaveName GameMode Date Table Sky Note Rules LuaScript")
    | {"ObjectStates": {"type": "array", "items": {"oneOf": [DECK, CARD]}}}
)


def piles(path):
    saved = json.loads(Path(path).read_text())
    jsonschema.validate(saved, SAVE)
    guids = []
    for pile in saved["ObjectStates"]:
        cards = pile.get("ContainedObjects", [])
        guids += [each["GUID"] for each in (pile, *cards)]
        assert pile.get("DeckIDs", []) == [card["CardID"] for card in cards]
        assert set(pile["CustomDeck"]) == {str(card["CardID"] // 100) for card in cards or [pile]}
        assert all(card["CustomDeck"].items() <= pile["CustomDeck"].items() for card in cards)
    assert len(set(guids)) == len(guids)
    return saved["ObjectStates"]


def cut_out(card, side):
    """The picture that the program would show."""
    number, slot = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(number)]
    columns, rows = sheet["NumWidth"], sheet["NumHeight"]
    with Image.open(sheet[side].removeprefix("file:///")) as image:
        assert image.mode == "RGB" and max(image.size) <= 4096 and slot < columns * rows
        if side == "BackURL" and not sheet["UniqueBack"]:
            return image.copy()
        assert (image.width % columns, image.height % rows) == (0, 0)
        width, height = image.width // columns, image.height // rows
        left, top = slot % columns * width, slot // columns * height
        return image.crop((left, top, left + width, top + height))


def test_a_deck_for_each_starting_zone(run):
    result = run("print amul --players 3 --tabletop saved")
    assert "friends online cannot see" in result.stdout
    state, found = load("amul").start(3, at=None), piles("saved/amul.json")
    assert [(pile["Nickname"], pile["Transform"]["rotZ"]) for pile in found] == [
        ("deck", 180),
        ("palace", 0),
        ("bazaar", 0),
    ]
    assert len({pile["Transform"]["posX"] for pile in found}) == 3
    for pile in found:
        real = [id.replace("_", " ").lower() for id in state.evaluate(f"cards({pile['Nickname']})")]
        assert Counter(card["Nickname"].lower() for card in pile["ContainedObjects"]) == Counter(real)
    jewels = found[0]["ContainedObjects"][0]
    assert jewels["Description"].startswith("A set of 1 to 5 scores 3, 7, 12, 18, 25.\nyellow · hand only · gift 1")
    assert Image.open("saved/amul.png").size == (256, 256)


def test_each_id_leads_to_its_own_front_and_back_across_sheets(run, write):
    cards = {"ox": {"vary": {"n": "1..70"}}, "cow": {"back": "blue"}, "bull": {"back": "red", "starts_in": "pen"}}
    write(cards, attributes={"n": "number"}, zones={"deck": {}, "pen": {}})
    Path("plain.typ").write_text(
        "#let front(card, style) = rect(width: 100%, height: 100%,"
        " fill: rgb(3 * card.attributes.n, 99, card.name.len() * 50))\n"
    )
    run("print game.yaml --tabletop saved --template plain.typ --size 30x42")
    deck, lone = piles("saved/game.json")
    assert (deck["DeckIDs"], lone["Name"], lone["CardID"]) == ([*range(100, 170), 200], "Card", 201)
    assert [(sheet["NumWidth"], sheet["NumHeight"], sheet["UniqueBack"]) for sheet in deck["CustomDeck"].values()] == [
        (10, 7, False),
        (2, 2, True),
    ]
    for card in [*deck["ContainedObjects"][::9], *deck["ContainedObjects"][-2:], lone]:
        name, _, number = card["Nickname"].partition(" ")
        front, back = cut_out(card, "FaceURL"), cut_out(card, "BackURL")
        assert ImageStat.Stat(front).mean == pytest.approx([3 * int(number or 0), 99, 50 * len(name)], abs=1.4)
        assert front.width / front.height == pytest.approx(30 / 42, abs=0.005)
        red, _, blue = ImageStat.Stat(back).mean
        assert (blue > red) == (name == "Cow")


def test_a_sheet_of_large_cards_stays_within_the_limit_and_shows_the_same_as_the_pngs(run, write):
    write({"ox": {"vary": {"n": "1..5"}}}, attributes={"n": "number"})
    run("print game.yaml --tabletop saved --png png --dpi 30 --size 30x200")
    [deck] = piles("saved/game.json")
    shown = cut_out(deck["ContainedObjects"][3], "FaceURL")
    singles = {n: Image.open(f"png/ox-{n}_1.png").convert("RGB") for n in range(1, 6)}
    apart = {
        n: sum(ImageStat.Stat(ImageChops.difference(each, shown.resize(each.size))).mean) for n, each in singles.items()
    }
    assert min(apart, key=apart.get) == 4


def test_addresses_follow_the_base_url_and_change_with_the_cards(run, write):
    addresses = []
    for text in ("One.", "Two."):
        write({"coin": {"name": "[b]Coin [1]", "text": f"[ff0000]{text}[-]"}})
        run(["print", "game.yaml", "--tabletop", "saved", "--base-url", "https://example.org/my game"])
        [card] = piles("saved/game.json")
        addresses.append(card["CustomDeck"]["1"]["FaceURL"])
        assert Path("saved", addresses[-1].removeprefix("https://example.org/my%20game/")).is_file()
    assert addresses[0] != addresses[1]
    assert (card["Nickname"], card["Description"]) == ("[\u200bb]Coin [1]", "[\u200bff0000]Two.[\u200b-]")
