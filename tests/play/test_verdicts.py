"""Games that one player, or all together, win or lose."""

import pytest

from interpreter.cli.results import show_result
from tests.lowering.little import played


def ended(players, winner, last="skip"):
    return played(f"players: {players}\nwinner: {winner}\ngame: [set pot to 7, add 1 to p1.purse, {last}]")


@pytest.mark.parametrize(
    ("players", "winner", "last", "winners", "together", "sentence"),
    [
        (3, "{when: pot > 5, payoff: pot}", "skip", [0, 1, 2], True, "everyone wins"),
        (3, "{when: pot > 9, payoff: pot}", "skip", [], True, "everyone loses"),
        (3, "{most: pot}", "win none", [], True, "everyone loses"),
        (3, "{most: pot}", "win players", [0, 1, 2], True, "everyone wins"),
        (3, "{most: pot}", "skip", [0, 1, 2], True, "the game is over"),
        (1, "{when: purse > 0, payoff: pot}", "skip", [0], True, "p1 wins"),
        (1, "{when: purse > 1, payoff: pot}", "skip", [], True, "p1 loses"),
        (1, "{most: pot + purse - 1}", "skip", [0], True, "the game is over"),
        (3, "{when: purse > 1, payoff: pot}", "skip", [], False, "nobody wins"),
        (3, "{when: purse < 1, payoff: pot}", "skip", [1, 2], False, "p2 and p3 win"),
    ],
)
def test_the_result_and_its_words(players, winner, last, winners, together, sentence, capsys):
    state = ended(players, winner, last)
    assert (state.result.winners, state.result.together, state.result.scores) == (winners, together, [7] * players)
    event = state.events(0)[-1]
    assert (event["sentence"], event.get("together", False)) == (sentence, together)
    show_result(state)
    assert sentence.replace("p3 win", "p3 share the win") in capsys.readouterr().out


def test_a_score_that_all_share_is_shown_once(capsys):
    show_result(ended(3, "{when: pot > 5, payoff: pot}"))
    assert capsys.readouterr().out.split()[:3] == ["all", "score", "7"]
