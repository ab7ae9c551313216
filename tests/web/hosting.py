"""A real table on loopback, and a visitor without a browser."""

import http.client
import json
import random
import threading
import time

from interpreter.web.rulebook import Rulebook
from interpreter.web.seating import Seating, link
from interpreter.web.server import Server
from interpreter.web.table import Table


def eventually(look, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


class Hosted:
    def __init__(self, game, seats, seed=1, options=None, names=()):
        self.table = Table(Rulebook(game, options), Seating(seats.split()), seed)
        self.server = Server(self.table, "127.0.0.1", 0, names)
        self.thread = threading.Thread(target=self.server.run_table, daemon=True)
        self.thread.start()
        self.designer = Visitor(self, link(self.table.seating.designer_key))
        self.onlooker = Visitor(self, link(self.table.seating.onlooker_key))

    def seat(self, seat):
        return Visitor(self, self.table.seating.links[seat])

    def close(self):
        self.server.should_exit = True
        self.thread.join(10)
        assert not self.thread.is_alive()


class Visitor:
    def __init__(self, hosted, path):
        self.port, self.path, self.url = hosted.server.listener.getsockname()[1], path, hosted.server.here + path

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path if path.startswith("/") else self.path + path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read(), response.headers
        finally:
            connection.close()

    def post(self, path, **body):
        status, text, _ = self.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        return status, json.loads(text)

    def look(self, query=""):
        status, text, _ = self.request("GET", f"state?{query}")
        assert status == 200, text
        return json.loads(text)

    def until(self, holds):
        return eventually(lambda: holds(shown := self.look()) and shown)

    def asked(self):
        return self.until(lambda shown: shown["question"] or shown["view"]["result"])

    def play(self, move):
        shown = self.asked()
        return self.post("move", seat=shown["view"]["seat"], question=shown["question"], move=move)

    def play_some(self, moves):
        dice = random.Random(0)
        for _ in range(moves):
            if decision := self.asked()["view"]["decision"]:
                assert self.play(dice.choice(decision["moves"])["text"]) == (200, {})
        return self.asked()


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
