"""A seat's link yields that seat's view and nothing else."""

import json
import random
import re

import pytest

from tests.web.hosting import edit

SEED = 7_340_021_998_877
TOOLS = ["undo", "open", "hint", "new", "seat", "recording", "example"]


def oxen(text):
    return set(re.findall(r"\box \d+", text))


def test_nothing_sent_to_a_seat_names_a_hidden_card(host):
    """In one deal of 6 nimmt! every card is unique, and none goes back into hiding."""
    hosted = host("six-nimmt", "person person person", SEED, {"limit": "1"})
    state, dice = hosted.table.state, random.Random(1)
    guests = {0: hosted.seat(0), None: hosted.onlooker}
    catalogue = hosted.onlooker.look()["cards"]
    assert catalogue == host("six-nimmt", "person person person", 5, {"limit": "1"}).onlooker.look()["cards"]
    keys = [hosted.designer.path, *hosted.table.seating.links[1:]]
    while not state.over:
        for seat, guest in guests.items():
            zones = ["deck", *(f"p{other + 1}.hand" for other in range(3) if other != seat)]
            hidden = {card for zone in zones for card in state.evaluate(f"cards({zone})")}
            shown = guest.look()
            assert shown.pop("cards") == catalogue
            answers = [guest.request("GET", path) for path in ("", "state?open=1", "state?seat=1", "image/0")]
            tried = guest.post("move", seat=0, question=shown["question"] or "", move="ox")
            sent = json.dumps([shown, tried]) + "".join(f"{body}{headers}" for _, body, headers in answers)
            assert len(hidden) > 60
            assert oxen(sent)
            assert not oxen(sent) & hidden
            assert not [secret for secret in [str(SEED), *(key.split("/")[2] for key in keys)] if secret in sent]
        assert oxen(json.dumps(hosted.designer.look("open=1")["view"])) >= hidden  # The search can find them.
        decision = dice.choice(state.decisions)
        assert hosted.seat(decision.player).play(dice.choice(decision.moves).text) == (200, {})


@pytest.mark.parametrize("game, seats", [("amul", 3), ("seasalt", 2), ("love-letter", 3), ("hearts", 4)])
def test_a_seat_is_sent_the_same_in_a_world_that_it_cannot_tell_apart(host, game, seats):
    hosted = host(game, "person " * seats)
    table, guest, dice, differed = hosted.table, hosted.seat(0), random.Random(2), 0

    def sent():
        return {key: value for key, value in guest.look().items() if key not in ("question", "stamp")}

    for number in range(25):
        true = table.state
        true.play(dice.choice(true.decisions[0].moves))
        before = sent()
        table.state = true.sample(0, number)
        assert sent() == before
        differed += table.state.evaluate("cards(p2.hand) + cards(deck)") != true.evaluate(
            "cards(p2.hand) + cards(deck)"
        )
        table.state = true
    assert differed > 10


def test_a_secret_step_of_another_seat_does_not_even_change_the_stamp(host):
    hosted = host("hearts", "person person person person")
    before = hosted.seat(0).look()
    hosted.seat(1).play_some(2)
    assert hosted.seat(0).look() == before


@pytest.mark.parametrize("tool", TOOLS)
def test_only_the_designer_has_tools(host, duel, tool):
    hosted = host(duel, "person person")
    for guest in (hosted.seat(0), hosted.onlooker):
        assert guest.post(tool, seat=0) == (403, {"error": "Only the designer's link can do that."})
        assert "designer" not in guest.look()


def test_a_link_plays_only_its_own_seat(host, duel):
    hosted = host(duel, "person person")
    question = hosted.seat(0).look()["question"]
    for guest in (hosted.seat(1), hosted.onlooker):
        assert guest.post("move", seat=0, question=question, move="rob")[0] == 403
    assert hosted.table.state.history == []


def test_a_seat_given_to_a_bot_loses_its_link(host, duel):
    hosted = host(duel, "person person")
    old = hosted.seat(1)
    for occupant in ("random", "person"):
        assert hosted.designer.post("seat", seat=1, occupant=occupant)[0] == 200
        assert old.request("GET", "state")[0] == 404
    assert hosted.seat(1).look()["view"]["seat"] == 1


def test_only_the_designer_reads_a_failed_rule(host, duel):
    edit(duel, "do: set plan to size", "do: set plan to size div won")
    hosted = host(duel, "person person")
    assert hosted.seat(0).play("boast 1") == (
        409,
        {"error": "A rule failed, so the move was not played. The host can see why."},
    )
    assert "size div won" in hosted.designer.look()["designer"]["problem"]["text"]
    assert "size div won" not in json.dumps(hosted.seat(0).look())
    assert hosted.seat(0).play("rob") == (200, {})
