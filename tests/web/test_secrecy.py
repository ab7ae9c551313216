"""A seat's link yields that seat's view and nothing else."""

import json
import random
import re
import threading

import pytest
from websockets import WebSocketException

from interpreter import restore
from interpreter.play.saving import position
from tests.web.hosting import after, edit, eventually

SEED = 7_340_021_998_877
TOOLS = ["undo", "open", "hint", "new", "seat", "recording", "example"]
TOOLS += ["rewind", "lines", "return", "reload", "unpause", "vacate", "invitation"]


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


@pytest.mark.parametrize(
    "game, seats", [("amul", 3), ("seasalt", 2), ("love-letter", 3), ("hearts", 4), ("duel", 2), ("skyjo", 2)]
)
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
        differed += position(table.state)["zones"] != position(true)["zones"]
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
    assert "size div won" not in json.dumps(hosted.designer.look())  # The host plays too.
    assert "size div won" in hosted.designer.look("open=1")["designer"]["problem"]["text"]
    assert "size div won" not in json.dumps(hosted.seat(0).look())
    assert hosted.seat(0).play("rob") == (200, {})


class Tap:
    """Keeps all that a link is sent over its socket."""

    def __init__(self, visitor):
        self.visitor, self.messages, self.socket = visitor, [], visitor.socket().__enter__()
        self.thread = threading.Thread(target=self.listen, daemon=True)
        self.thread.start()

    def listen(self):
        try:
            for message in self.socket:
                self.messages.append(json.loads(message))
        except WebSocketException:
            pass

    def drain(self):
        """Once it has caught up: what came, and what the link's other routes give."""
        shown = self.visitor.look()
        eventually(lambda: self.messages and self.messages[-1].get("view") == shown["view"])
        eventually(lambda: self.messages[-1]["story"] == shown["story"])
        sent, self.messages[:] = self.messages[:], self.messages[-1:]
        rounds = [f"working?round={event['index']}" for event in shown["events"] if event["type"] == "round"]
        sent += [
            shown,
            self.visitor.get("working"),
            *(self.visitor.request("GET", path)[1].decode() for path in rounds),
        ]
        return json.dumps(
            [{k: v for k, v in each.items() if k != "cards"} if type(each) is dict else each for each in sent]
        )


def test_no_message_goes_beyond_a_seats_record_across_edits_undo_resuming_and_reseating(serve, tmp_path):
    """The host plays p1 and asks for nothing. The save says what each seat has seen."""
    rules = tmp_path / "oxen.yaml"
    rules.write_text("extends: six-nimmt\noptions: {hand_size: 3, row_length: 5}\n")
    served, dice = serve(rules, "--human", "all", "-p", 3, "--seed", SEED, "--port", 0), random.Random(3)
    host, invitation = served.designer, served.links["invite"]
    visitors = [host, invitation.join(1, "Ann"), invitation.join(2, "Bob")]
    taps, seen, sent_cards = [*map(Tap, visitors)], [set(), set(), set()], set()

    def check():
        state = restore(host.post("recording")[1]["text"])
        for seat, tap in enumerate(taps):
            before, seen[seat] = seen[seat], oxen(json.dumps(state.events(seat)))
            sent = tap.drain()
            assert oxen(sent) <= before | seen[seat]
            assert oxen(json.dumps(tap.visitor.look()["view"])) <= seen[seat]
            others = [each.path.split("/")[2] for each in visitors if seat and each is not visitors[seat]]
            assert not [secret for secret in (str(SEED), *others) if secret in sent]
            sent_cards.update(oxen(sent))
        return state

    def play(moves):
        for _ in range(moves):
            decision = dice.choice(check().decisions)
            move = dice.choice(decision.moves).text
            assert visitors[decision.player].post("note", text=f"I play {move}")[0] == 200
            assert visitors[decision.player].play(move) == (200, {})
        check()

    play(14)
    assert host.post("undo")[0] == 200
    play(2)
    after(served, lambda: edit(rules, "hand_size: 3", "hand_size: 2"))
    assert "keeping" in host.look()["designer"]["news"]["text"]
    check()
    assert host.post("return", line=host.look()["designer"]["news"]["line"])[0] == 200
    play(2)
    served.kill()
    serve(rules, "--resume")
    taps[:] = map(Tap, visitors)
    play(2)
    assert host.post("vacate", seat=2)[0] == 200
    taps[2].thread.join(30)
    assert "no longer" in taps[2].messages[-1]["error"]
    visitors[2] = invitation.join(2, "Cat")
    taps[2] = Tap(visitors[2])
    play(4)
    assert len(sent_cards) > 20


def test_a_host_who_plays_is_sent_no_secret_unasked_and_the_others_hear_of_every_look(host, duel):
    hosted = host(duel, "person person", SEED)
    designer, friend = hosted.designer, hosted.join(1, "Ann")
    designer.play("boast 1")
    friend.play("boast 3")
    shown = after(hosted, lambda: edit(duel, "size: 1..3", "size: 1..2"))
    assert not [secret for secret in ("boast 3", str(SEED)) if secret in json.dumps(shown)]
    assert friend.heard()[-1] == "The host has changed the rules, which rewinds the game."
    asked = designer.look("open=1")["designer"]
    assert ("boast 3" in asked["news"]["secret"], asked["seed"]) == (True, str(SEED))
    assert friend.heard()[-1] == "The host has looked at all cards."
    for act, told in [
        (lambda: designer.look("seat=1"), "looked at p2's cards"),
        (lambda: designer.post("recording"), "saved the game"),
        (lambda: designer.post("hint", seat=1), "asked what p2 should play"),
        (lambda: designer.post("example"), "as an example"),
        (lambda: designer.post("move", seat=1, question=friend.look()["question"], move="boast 2"), "move for p2"),
        (lambda: designer.post("undo"), "taken back a move"),
        (lambda: designer.post("rewind", seat=0, event=99), "rewound the game"),
        (lambda: designer.post("new", players=2, seed="4"), "a seed that they chose"),
        (lambda: designer.post("return", line=1), "another line of play"),
        (lambda: designer.post("seat", seat=1, occupant="host"), "host now plays p2"),
    ]:
        act()
        assert told in friend.heard()[-1]


def test_the_host_keeps_their_own_seat_and_never_inherits_a_friends(host, duel):
    hosted = host(duel, "person person person")
    designer = hosted.designer
    designer.post("seat", seat=1, occupant="host")
    assert designer.look()["view"]["seat"] == 1
    designer.post("seat", seat=1, occupant="greedy")
    assert designer.look()["view"]["seat"] is None
    designer.post("seat", seat=0, occupant="host")
    with hosted.seat(0).socket() as socket:
        socket.recv(30)
    assert designer.look()["view"]["seat"] is None


def test_trying_a_pick_shows_nothing_of_what_follows_it(host, duel):
    edit(duel, "blind: true", "blind: true\n          count: 2")
    hosted = host(duel, "person person")
    seat = hosted.seat(0)
    seat.play("rob")
    shown = seat.look()
    asked = {"seat": 0, "question": shown["question"]}
    assert shown["amounts"] == {"least": 2, "most": 2}
    assert "pike" not in json.dumps(seat.post("try", **asked, moves=["card 1"]))
    assert seat.post("try", **asked, moves=["card 1", "card 2"]) == (200, {"decision": None})
    assert seat.post("try", **asked, moves=["card 1", "card 2", "boast 1"])[0] == 409
    assert hosted.seat(1).post("try", **asked, moves=["card 1"])[0] == 403
    assert seat.look() == shown


def test_an_amount_that_is_a_secret_cannot_be_tried_out(host, duel):
    edit(duel, "blind: true", "blind: true\n          count: 2 + top(deck).power mod 2")
    seat = host(duel, "person person").seat(0)
    seat.play("rob")
    shown = seat.look()
    assert shown["amounts"] is None
    assert seat.post("try", seat=0, question=shown["question"], moves=["card 1", "card 2"])[0] == 409


@pytest.mark.parametrize(
    "goal, can_be_tried", [("15", True), ("15 + won", True), ("14 + top(deck).power mod 2", False)]
)
def test_a_set_can_be_tried_out_only_under_a_condition_that_the_seat_knows(host, duel, goal, can_be_tried):
    paying = f"{{choose: paid, from: hand, count: any, where: sum(paid.power) >= {goal}}}"
    edit(duel, "{offer: tactics, prompt: Your tactic?}", paying)
    seat = host(duel, "person person").seat(0)
    shown = seat.look()
    first = shown["view"]["decision"]["moves"][0]["text"]
    assert shown["amounts"] == ({"least": None, "most": None} if can_be_tried else None)
    assert seat.post("try", seat=0, question=shown["question"], moves=[first])[0] == (200 if can_be_tried else 409)
