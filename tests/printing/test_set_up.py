import pytest

from interpreter import load, loads
from interpreter.printing.set_up import set_up


@pytest.mark.parametrize(
    "game, steps",
    [
        (
            "love-letter",
            [
                "Choose a player at random as “starter”.",
                "Shuffle the deck.",
                "Deal 1 card from the deck to the spare, face down.",
                "With 2 players: deal 3 cards from the deck to the open pile, face up.",
                "Deal 1 card from the deck to each player's hand.",
            ],
        ),
        (
            "sushi-go",
            [
                "Shuffle the deck.",
                "Deal cards from the deck to each player's hand: 10 (2 players), 9 (3), 8 (4), 7 (5).",
            ],
        ),
        (
            "six-nimmt",
            [
                "Shuffle the deck.",
                "Deal 10 cards from the deck to each player's hand.",
                "Deal 1 card from the deck to each of the 4 rows, face up.",
            ],
        ),
        (
            "goofspiel",
            [
                "Move all 13 cards of spades from the deck to player 1's hand, face up.",
                "Move all 13 cards of clubs from the deck to player 2's hand, face up.",
                "Shuffle the deck.",
                "Deal 1 card from the deck to the prize, face up.",
            ],
        ),
        (
            "kuhn",
            [
                "Shuffle the deck.",
                "Deal 1 card from the deck to each player's hand.",
                "Set each player's “stake” to 1.",
            ],
        ),
    ],
)
def test_shipped_games(game, steps):
    assert set_up(load(game), load(game).players) == steps


@pytest.mark.parametrize(
    ("kingdom", "picking", "kinds"),
    [
        ([], ["Choose 3 for “extra” at random."], "the chosen kinds"),
        (["moat"], ["Choose 2 for “extra” at random."], "moat and the chosen kinds"),
        (["moat", "gardens", "witch"], [], "moat, gardens and witch"),
    ],
)
def test_starting_decks_and_a_supply(kingdom, picking, kinds):
    assert set_up(load("dominion", {"kingdom": kingdom, "kingdom_piles": 3}), [2]) == [
        "Give each player seven coppers and three estates for their deck.",
        *picking,
        f"Move the cards of {kinds} from the box to the supply, in a pile for each kind, face up.",
        "Shuffle each player's deck.",
        "Deal 5 cards from each player's deck to their hand.",
    ]


def test_a_number_that_the_setup_section_sets_is_told():
    game = loads("extends: kuhn\nvariables: {pot: {}}\nsetup: set pot to 4")
    assert set_up(game, [2])[-1] == "Set “pot” to 4."


def told(steps):
    game = loads(
        "name: T\nplayers: 2..3\ncards: {coin: {copies: 20}, gem: {copies: 20}}\n"
        f"zones: {{deck: {{}}, hand: {{per: player}}}}\nphases: {{game: {steps}}}"
    )
    return set_up(game, game.players)


def test_cards_dealt_round_by_round_from_any_seat_are_one_step():
    dealing = "{repeat: {each: clockwise(dealer), do: deal 1 from deck to hand}, times: 4}"
    steps = told(f"[shuffle deck, {{random: dealer, from: players, quiet: true}}, {dealing}]")
    assert steps == ["Shuffle the deck.", "Deal 4 cards from the deck to each player's hand."]


def test_cards_that_chance_does_not_decide_are_named():
    steps = told("[shuffle deck, {each: players, do: 'move first(only(deck, gem), 2) to hand'}]")
    assert steps[1] == "Move two gems from the deck to each player's hand."


def test_what_chance_decides_is_not_told_as_a_rule():
    steps = told("[shuffle deck, {random: size, from: 1..6}, deal size from deck to players.hand]")
    assert steps[1:] == ["Choose “size” at random.", "The rest of the set-up depends on chance: see the rules."]


def test_a_long_set_up_is_cut_short_and_says_so():
    steps = told("{repeat: [deal 1 from deck to p1.hand, move p1.hand to deck], times: 600}")
    assert (len(steps), steps[-1]) == (26, "The rest of the set-up is too long to list: see the rules.")
