import pytest

from interpreter import load
from interpreter.cli.narration import Story


def told(*sentences, one_by_one=False):
    story, lines = Story(), []
    for sentence in sentences:
        type = "turn" if sentence == "turn" else "say"
        story.add({"type": type, "minor": type == "turn", "sentence": sentence})
        lines += story.take(finished_only=True) if one_by_one else []
    return [str(line) for line in lines + story.take()]


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize(
    ("sentences", "lines"),
    [
        (["p2 plays two crabs", "p2 searches pile 1"], ["p2 plays two crabs and searches pile 1"]),
        (["p2 searches pile 1", "p2 takes it from pile 1"], ["p2 searches pile 1 and takes it from it"]),
        (["p1 plays x and y", "p1 stops"], ["p1 plays x and y, and stops"]),
        (
            ["p1 draws a crab", "p1 draws two fish and an eel", "p1 draws a boat"],
            ["p1 draws a crab, two fish, an eel and a boat"],
        ),
        (["p1 draws a card", "p1 draws two cards"], ["p1 draws three cards"]),
        (
            ["p1 puts a crab on pile 1", "p1 puts an eel on pile 2"],
            ["p1 puts a crab on pile 1 and an eel on pile 2"],
        ),
        (["p1 turns up x in their hand", "p1 turns up y in their hand"], ["p1 turns up x and y in their hand"]),
        (["p1 discards card 2 of their hand", "p1 discards x"], ["p1 discards card 2 of their hand (x)"]),
        (["p1 bids", "turn", "p1 folds"], ["p1 bids", "p1 folds"]),
        (["p1 wins!", "p1 folds"], ["p1 wins!", "p1 folds"]),
        (["p1 bids", "p1 and p2 tie", "p1's hand is shuffled"], ["p1 bids", "p1 and p2 tie", "p1's hand is shuffled"]),
        (
            ["p1 stops", "p1 scores 1", "p2 scores 2", "p2 leads"],
            ["p1 stops", "p1 scores 1", "p2 scores 2", "p2 leads"],
        ),
        (["p1 draws a card", "p2 draws a card", "p3 draws a card"], ["p1, p2 and p3 each draw a card"]),
    ],
)
def test_joining(sentences, lines, one_by_one):
    assert told(*sentences, one_by_one=one_by_one) == lines


@pytest.mark.parametrize(
    ("game", "cards", "words"),
    [
        ("seasalt", ["crab black", "sailor orange"], "a black crab and an orange sailor"),
        ("seasalt", ["crab black", "crab light_blue"], "two crabs (black, light blue)"),
        ("seasalt", ["fish black", "fish black", "shoal", None], "two black fish, the shoal and another card"),
        ("seasalt", [None, None], "two cards"),
        ("hearts", ["spades Q", "spades 2", "clubs 3"], "the Q and 2 of spades and the 3 of clubs"),
        ("leduc", ["queen hearts"], "the queen of hearts"),
        ("sushi-go", ["maki 2", "maki 2", "chopsticks"], "maki 2 x2 and chopsticks"),
    ],
)
def test_cards_are_named_as_players_name_them(game, cards, words):
    compiled = load(game).compiled()
    assert compiled.sentences.faces([card and compiled.naming.faces(card)[0] for card in cards]) == words


def test_a_designers_own_article_is_not_doubled(run, coins):
    coins("grab: {", 'grab: {say: "{me} wants the {top(deck)}", ')
    shown = run("coins.yaml --bots random").stdout
    assert "wants the coin" in shown and "the a " not in shown
