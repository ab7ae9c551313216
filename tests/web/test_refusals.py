import json

import pytest

from interpreter.web.guard import Guard
from interpreter.web.requests import MOST_BYTES
from tests.web.hosting import edit

JSON = {"Content-Type": "application/json"}


def test_host_and_origin_are_checked(host, duel):
    designer = host(duel, "person person", names=["table.example"]).designer
    cases = [
        ({"Host": f"localhost:{designer.port}"}, 200),
        ({"Host": "[::1]:80"}, 200),
        ({"Host": "table.example", "Origin": "https://table.example"}, 200),
        ({"Origin": f"http://127.0.0.1:{designer.port}"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ]
    for headers, status in cases:
        assert designer.request("GET", "state", headers=headers)[0] == status, headers
        assert designer.request("POST", "recording", "{}", JSON | headers)[0] == status, headers


def test_a_shared_table_answers_to_addresses_but_not_to_strange_names():
    guard = Guard(None, [], shared=True)
    assert guard._objection({"host": "192.0.2.1:8765", "origin": "http://192.0.2.1:8765"}) is None
    assert "--allow-host" in guard._objection({"host": "other.example:8765"})


def test_bad_requests_are_refused_in_words_and_change_nothing(host, duel):
    hosted = host(duel, "person person")
    designer, before = hosted.designer, hosted.designer.look()
    move = {"seat": 0, "question": before["question"], "move": "rob"}
    cases = [
        ("move", "{", 400, "not valid JSON"),
        ("move", b"\xff\xfe\xfd", 400, "not valid JSON"),
        ("move", "[" * 9000, 400, "not valid JSON"),
        ("move", "9" * 9000, 400, "not valid JSON"),
        ("move", "[]", 400, "JSON object"),
        ("move", " " * (MOST_BYTES + 1), 413, "at most 16,000 bytes"),
        ("move", iter([b" " * (MOST_BYTES + 1)]), 413, "at most 16,000 bytes"),
        ("move", move | {"seat": True}, 400, "`seat` must be a whole number"),
        ("move", move | {"seat": -1}, 400, "from 0 to 1"),
        ("move", move | {"move": None}, 400, "`move` must be text"),
        ("move", move | {"move": "fly \ud800"}, 409, "cannot play"),
        ("move", move | {"question": "old"}, 409, "moved on"),
        ("new", {"players": 9, "seed": ""}, 422, "for 2 to 3 players"),
        ("new", {"players": 2, "seed": "x"}, 400, "`seed` must be a whole number"),
        ("new", {"players": 2, "seed": "9" * 20}, 422, "64 bits"),
        ("seat", {"seat": 1, "occupant": "json:JSONDecoder"}, 400, "takes one of"),
        ("hint", {"seat": 1}, 409, "nothing to decide"),
        ("open", {"text": "hello"}, 422, "not a rules-run save"),
        ("undo", {}, 409, "take back"),
        ("dance", {}, 404, "no such tool"),
    ]
    for path, body, status, words in cases:
        found, text, _ = designer.request("POST", path, json.dumps(body) if isinstance(body, dict) else body, JSON)
        assert (found, words in json.loads(text)["error"]) == (status, True), (path, text)
    assert designer.request("POST", "move", json.dumps(move), {"Content-Type": "text/plain"})[0] == 415
    assert designer.request("GET", "state?since=x")[0] == 400
    for path in ("/", "/t/guess/", "/t/%ff%00/state", "/static/../app.py", "/static/%2e%2e/app.py"):
        assert designer.request("GET", path)[0] == 404
    assert designer.look() == before


def test_a_repeated_click_does_not_answer_the_next_question(host):
    seat = host("hearts", "person person person person").seat(0)
    shown = seat.look()
    first, second, *_ = (move["text"] for move in shown["view"]["decision"]["moves"])
    assert seat.post("move", seat=0, question=shown["question"], move=first)[0] == 200
    assert seat.post("move", seat=0, question=shown["question"], move=second)[0] == 409


@pytest.mark.parametrize(
    "name, status",
    [("art/pike.svg", 200), ("../outside.png", 404), ("link.png", 404), ("duel.yaml", 404), ("gone.png", 404)],
)
def test_only_pictures_under_the_games_folder_are_served(host, duel, name, status):
    (duel.parent / "art").mkdir()
    (duel.parent / "art" / "pike.svg").write_text("<svg/>")
    (duel.parent.parent / "outside.png").write_text("private")
    (duel.parent / "link.png").symlink_to(duel.parent.parent / "outside.png")
    edit(duel, "text: Beats", f"image: {name}, text: Beats")
    seat = host(duel, "person person").seat(0)
    found, body, headers = seat.request("GET", seat.look()["cards"][0]["image"])
    assert found == status
    assert (body == b"<svg/>" and "sandbox" in headers["Content-Security-Policy"]) or b"no such picture" in body
