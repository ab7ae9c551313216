"""Invitations, presence, stand-ins, rematches, and the sockets that carry them."""

import contextlib
import json

import pytest
from websockets import InvalidStatus

from tests.web.hosting import heard_on


def test_the_invitation_gives_each_free_seat_once(host, duel):
    hosted = host(duel, "person person person")
    invitation, printed = hosted.invitation, hosted.seat(1)
    assert [person["free"] for person in invitation.get("seats")["people"]] == [False, True, True]
    assert "pike" not in json.dumps(invitation.get("seats"))
    ann = hosted.join(1, "  Ann\u202e\n Lee ")
    assert (ann.look()["view"]["seat"], ann.look()["people"][1]["name"]) == (1, "Ann Lee")
    assert printed.request("GET", "state")[0] == 404
    for seat, name, words in [
        (1, "Bob", "just taken"),
        (0, "Bob", "just taken"),
        (2, "ann lee", "at the table already"),
        (2, "P1", "at the table already"),
        (2, " \u200b", "Give a name"),
        (2, "B" * 25, "at most 24"),
        (3, "Bob", "from 0 to 2"),
    ]:
        assert words in invitation.post("sit", seat=seat, name=name)[1]["error"]
    hosted.designer.post("invitation")
    assert invitation.post("sit", seat=2, name="Bob")[0] == 404
    assert ann.request("GET", "qr")[0] == 403


def test_presence_and_a_stand_in(host, duel, monkeypatch):
    monkeypatch.setattr("interpreter.web.company._GRACE_SECONDS", 0)
    hosted = host(duel, "person person person")
    ann, bob = hosted.join(1, "Ann"), hosted.join(2, "Bob")
    with bob.socket() as watching:
        with ann.socket():
            heard_on(watching, lambda shown: shown["people"][1]["present"])
            assert bob.post("stand-in", seat=1)[0] == 403
        heard_on(watching, lambda shown: not shown["people"][1]["present"])
        hosted.designer.play("boast 1")
        assert hosted.onlooker.post("stand-in", seat=1)[0] == 403
        assert bob.post("stand-in", seat=1) == (200, {})
        heard_on(watching, lambda shown: shown["question"])
    assert bob.post("stand-in", seat=1, on=False)[0] == 403
    assert ann.post("stand-in", seat=1, on=False) == (200, {})
    assert bob.heard()[-2:] == ["A bot stands in for p2.", "p2 is back."]
    bob.play("boast 1")
    hosted.designer.play("boast 1")
    assert ann.play("boast 2") == (200, {})


def test_a_rematch_waits_for_everyone_who_is_present(host):
    hosted = host("kuhn", "person person")
    ann = hosted.join(1, "Ann")
    assert ann.post("rematch")[0] == 409
    hosted.designer.play("bet")
    ann.play("fold")
    with ann.socket() as socket:
        socket.recv(30)
        hosted.designer.post("rematch")
        assert heard_on(socket, lambda shown: shown["people"][0]["rematch"])["view"]["result"]
        ann.post("rematch")
        dealt = heard_on(socket, lambda shown: not shown["view"]["result"])
    assert (dealt["view"]["seat"], [person["rematch"] for person in dealt["people"]]) == (1, [False, False])
    assert hosted.designer.post("lines")[1]["lines"][0]["over"]


def test_an_answer_that_already_stands_is_not_refused(host, duel):
    hosted = host(duel, "person person")
    seat = hosted.seat(0)
    asked = {"seat": 0, "question": seat.look()["question"]}
    assert [seat.post("move", **asked, move=move)[0] for move in ("boast 1", "boast 1", "boast 2")] == [200, 200, 409]
    assert len(hosted.table.state.history) == 1


def test_a_socket_is_checked_like_a_request(host, duel):
    hosted = host(duel, "person person", names=["table.example"])
    seat = hosted.seat(0)
    for origin in (f"http://127.0.0.1:{seat.port}", "https://table.example"):
        with seat.socket(origin=origin) as socket:
            assert json.loads(socket.recv(30))["view"]["seat"] == 0
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"), seat.socket(origin=origin):
            pass
    for query, words in [("seat=1", "Only the designer"), ("open=1", "Only the designer"), ("since=x", "whole number")]:
        with seat.socket(query) as socket:
            assert words in json.loads(socket.recv(30))["error"]


def test_sockets_are_sent_each_event_once_and_nothing_for_a_secret_step(host):
    hosted = host("hearts", "person person person person")
    with contextlib.ExitStack() as stack:
        socket = stack.enter_context(hosted.seat(0).socket())
        events = heard_on(socket, lambda shown: shown["people"][0]["present"])["events"]
        hosted.seat(1).play_some(2)
        with pytest.raises(TimeoutError):
            socket.recv(0.3)
        for seat, moves in enumerate([3, 1, 3, 3]):
            for _ in range(moves):
                hosted.seat(seat).play(hosted.table.state.decision(seat).moves[0].text)
        while len(events) < len(hosted.table.state.events(0)):
            events += json.loads(socket.recv(30))["events"]
    assert events == hosted.table.state.events(0)


def test_the_others_see_for_how_long_the_host_looks(host, duel):
    hosted = host(duel, "person person")
    ann = hosted.join(1, "Ann")
    with ann.socket() as socket:
        with hosted.designer.socket("open=1"):
            heard_on(socket, lambda shown: shown["host_looking"])
            hosted.designer.play("boast 1")
            ann.play("boast 1")
        heard_on(socket, lambda shown: not shown["host_looking"])
    assert ann.heard().count("The host has looked at all cards.") == 1
