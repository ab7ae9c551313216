"""Rulings in docs/games.md that the games' own examples do not show."""

from interpreter import load


def tied_round(tokens):
    """Both end with a priest in hand, and with discards worth 4."""
    given = {"deck": ["handmaid"], "p1.hand": ["priest"], "p2.hand": ["priest"], "p2.discards": ["baron", "guard"]}
    state = load("love-letter").start(2, 1, given=given | {"p1.tokens": tokens, "p2.tokens": tokens}, at="turn")
    state.play("handmaid")
    return state


def test_love_letter_after_a_shared_round_the_last_winner_begins():
    state = tied_round(0)
    assert (state.evaluate("players.tokens"), state.decisions[0].player) == ([1, 1], 1)


def test_love_letter_two_who_reach_the_goal_at_once_share_the_win():
    result = tied_round(6).result
    assert (result.scores, result.winners) == ([7, 7], [0, 1])


def test_amul_first_pick_begins_at_any_seat():
    game = load("amul")
    assert {game.start(3, seed).evaluate("first_pick") for seed in range(30)} == {0, 1, 2}
