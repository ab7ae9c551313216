"""No edit, undo or new deal loses a game."""

import json

from interpreter import load, restore
from tests.web.hosting import after, edit


def texts(hosted):
    return [move.text for move in hosted.table.state.history]


def lines(hosted):
    return [(line["moves"], line["why"], line["own_rules"]) for line in hosted.designer.post("lines")[1]["lines"]]


def test_a_game_that_an_edit_cut_short_can_be_returned_to_under_its_own_rules(host, duel):
    hosted = host(duel, "person person")
    for seat, move in enumerate(["boast 1", "boast 3"]):
        hosted.seat(seat).play(move)
    line = after(hosted, lambda: edit(duel, "size: 1..3", "size: 1..2"))["designer"]["news"]["line"]
    hosted.seat(1).play("boast 2")
    hosted.designer.post("undo")
    assert lines(hosted) == [(2, "before an undo", False), (2, "before an edit", True)]
    assert hosted.designer.post("return", line=line) == (200, {})
    assert hosted.seat(0).play("boast 3") == (200, {})
    assert texts(hosted) == ["boast 1", "boast 3", "boast 3"]
    assert hosted.designer.look()["designer"]["own_rules"]
    hosted.designer.post("reload")
    assert (texts(hosted), lines(hosted)[0]) == (["boast 1"], (3, "before an edit", True))


def test_a_line_that_begins_another_is_not_listed(host, duel):
    hosted = host(duel, "person person")
    for seat in (0, 1, 0):
        hosted.seat(seat).play("boast 1")
    hosted.designer.post("undo")
    hosted.designer.post("undo")
    hosted.designer.post("new", players=2, seed="")
    assert lines(hosted) == [(3, "before an undo", False)]
    assert hosted.designer.post("return", line=7)[0] == 404


def test_moves_are_not_said_to_stand_if_the_cards_have_changed(host, duel):
    hosted = host(duel, "person person")
    hosted.seat(0).play("boast 1")
    news = after(hosted, lambda: edit(duel, "Beats a lower", "Beats any lower"))["designer"]["news"]
    assert (news["text"], lines(hosted)) == ("Rules reloaded. Every move still stands.", [])
    news = after(hosted, lambda: edit(duel, "1..12", "1..13"))["designer"]["news"]
    assert "the cards have changed" in news["text"]
    assert (texts(hosted), lines(hosted)) == (["boast 1"], [(1, "before an edit", True)])


def test_links_outlive_an_edit_of_the_number_of_players(host, duel):
    hosted = host(duel, "person person person")
    friends = [hosted.join(1, "Ann"), hosted.join(2, "Bob")]
    after(hosted, lambda: edit(duel, "players: 2..3", "players: 1..2"))
    assert [(each.look()["view"]["seat"], each.look()["benched"]) for each in friends] == [(1, False), (None, True)]
    after(hosted, lambda: edit(duel, "players: 1..2", "players: 3"))
    assert [each.look()["view"]["seat"] for each in friends] == [1, 2]


def test_a_save_holds_its_seating(host, duel):
    source = host(duel, "random person person")
    source.join(2, "Ann")
    source.designer.asked()
    text = source.designer.post("recording")[1]["text"]
    assert restore(text).history == source.table.state.history
    other = host(duel, "person person")
    ann = other.join(1, "ann")
    assert other.designer.post("open", text=text, pause=True) == (200, {})
    shown = other.designer.look()
    assert (shown["seats"], shown["view"]["seat"], shown["paused"]) == (["random", "person", "person"], 1, False)
    assert ann.look()["view"]["seat"] == 2

    alone = host(duel, "person greedy")
    alone.designer.post("open", text=text)
    assert (
        alone.invitation.get("seats")["people"][2] | {"name": "Ann", "free": True} == alone.designer.look()["people"][2]
    )


def test_a_save_cannot_name_a_bot_to_import(host, duel):
    hosted = host(duel, "person random")
    save = json.loads(hosted.designer.post("recording")[1]["text"])
    save["table"]["seats"][1]["occupant"] = "json:JSONDecoder"
    assert hosted.designer.post("open", text=json.dumps(save))[0] == 200
    assert hosted.designer.look()["seats"] == ["person", "greedy"]
    save["table"]["seats"].pop()
    assert "should list 2 seats" in hosted.designer.post("open", text=json.dumps(save))[1]["error"]


def test_bots_wait_if_a_save_does_not_say_who_sat_where(host, duel):
    state, hosted = load(duel).start(2, 1), host(duel, "person random")
    state.play("boast 1")
    hosted.designer.post("open", text=state.to_json(), pause=True)
    assert hosted.designer.post("hint", seat=1)[0] == 200  # A bot would have moved in this time.
    assert (hosted.designer.look()["paused"], texts(hosted)) == (True, ["boast 1"])
    hosted.designer.post("unpause")
    assert hosted.designer.asked()["paused"] is False


def test_an_edit_of_an_option_that_is_set_says_so(host, duel):
    hosted = host(duel, "person random", options={"prize": "3"})
    shown = after(hosted, lambda: edit(duel, "prize: 1", "prize: 2"))["designer"]
    assert "`--set prize=3` overrides" in shown["news"]["text"]
    assert shown["overrides"] == [{"name": "prize", "value": "3", "file": "2"}]
    assert "--set" not in after(hosted, lambda: edit(duel, "Your tactic", "Tactic"))["designer"]["news"]["text"]


def test_undo_takes_back_a_whole_pick(host):
    hosted = host("hearts", "person person person person")
    seat = hosted.seat(0)
    shown = seat.look()
    moves = [move["text"] for move in shown["view"]["decision"]["moves"][:3]]
    assert seat.post("move", seat=0, question=shown["question"], moves=[*moves[:2], "nonsense"])[0] == 409
    assert texts(hosted) == []
    assert seat.post("move", seat=0, question=shown["question"], moves=moves) == (200, {})
    assert texts(hosted) == moves
    hosted.designer.post("undo")
    assert texts(hosted) == []
