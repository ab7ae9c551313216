import pytest

from interpreter import load, loads
from interpreter.looks import looks
from interpreter.play.loading import shipped_games
from interpreter.web import catalogue


def by_id(game, players=None):
    return {look.id: look for look in looks(game.rules, players).values()}


def small(cards, more=""):
    return loads(f"name: T\nplayers: 2..4\nzones: {{deck: {{}}}}\nphases: {{game: skip}}\ncards: {cards}\n{more}")


@pytest.mark.parametrize(
    "game, card, expected",
    [
        ("hearts", "spades Q", {"short": "Q♠\ufe0e", "numbered": True, "symbols": ("penalty 13",), "colour": ""}),
        (
            "seasalt",
            "crab dark_blue",
            {"title": "Crab (dark blue)", "colour": "dark blue", "details": ("partner crab",)},
        ),
        ("amul", "rider A", {"index": "A", "symbols": ("table only", "mongol 1", "swords 2")}),
        ("amul", "silver", {"symbols": ("table or hand", "trade 1")}),
        ("love-letter", "baron", {"index": "3", "numbered": False, "symbols": ()}),
        ("dominion", "market", {"colour": "action", "symbols": ("cost 5",)}),
        ("dominion", "silver", {"colour": "treasure", "symbols": ("cost 3", "coins 2")}),
        ("duel", "ghoul", {"colour": "creature", "symbols": ("cost 2", "attack 1", "health 3")}),
        ("six-nimmt", "ox 55", {"short": "55", "symbols": ("heads 7",)}),
    ],
)
def test_what_a_card_shows(game, card, expected):
    look = by_id(load(game))[card]
    assert {key: getattr(look, key) for key in expected} == expected


@pytest.mark.parametrize("name", [*shipped_games(), None])
def test_colour_is_never_the_only_sign(name):
    found = by_id(load(name) if name else small("{red: {name: Stop}, blue: {name: Stop}}")).values()
    assert len({(look.name, look.index, look.glyph, look.colour, look.symbols) for look in found}) == len(found)


def test_an_attribute_is_not_lost_because_another_has_its_value():
    attributes = "attributes: {cost: number, power: number, colour: [red, blue], wants: colour}"
    look = by_id(small("{pike: {vary: {cost: 1..2}, power: 2, colour: red, wants: red}}", attributes))["pike 2"]
    assert (look.colour, look.symbols) == ("red", ("cost 2", "power 2", "red"))


def test_a_formula_gives_its_value_for_each_number_of_players():
    game = small("{gem: {worth: count(players) div 2}}", "attributes: {worth: formula}")
    assert by_id(game)["gem"].symbols == ("worth 1 (2\N{EN DASH}3 players), 2 (4)",)
    assert by_id(game, 4)["gem"].symbols == ("worth 2",)


def test_a_formula_may_rest_on_another_of_the_cards_own():
    game = small("{gem: {cost: 2, worth: this.cost * 3}}", "attributes: {cost: formula, worth: formula}")
    assert by_id(game)["gem"].formulas == {"cost": "2", "worth": "6"}


def test_kinds_differ_and_keep_their_looks_when_others_come_and_go():
    whole = by_id(load("sushi-go"))
    assert len({look.emblem for look in whole.values()}) == len({look.paint for look in whole.values()}) == 10
    before, after = by_id(small("{fish: {}, crab: {}, boat: {}}")), by_id(small("{crab: {}, boat: {}, shell: {}}"))
    assert (before["crab"], before["boat"]) == (after["crab"], after["boat"])


def test_the_table_shows_a_card_the_same_for_any_number_of_players():
    few, many = ({card["id"]: card["look"] for card in catalogue.cards(load("amul"), n)} for n in (3, 8))
    assert few == {id: many[id] for id in few} != many
