"""A real table on loopback, and a visitor without a browser."""

import http.client
import json
import random
import re
import subprocess
import sys
import threading
import time

from websockets.sync.client import connect

from interpreter.web.playtests import Playtests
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
    def __init__(self, game, seats, seed=1, options=None, names=(), address="127.0.0.1", keep=None):
        self.table = Table(Rulebook(game, options), Seating(seats.split()), seed)
        self.table.playtests = keep and Playtests(keep, "game")
        self.server = Server(self.table, address, 0, names)
        self.port = self.server.listener.getsockname()[1]
        self.thread = threading.Thread(target=self.server.run_table, daemon=True)
        self.thread.start()
        self.designer = Visitor(self.port, link(self.table.seating.designer_key))
        self.onlooker = Visitor(self.port, link(self.table.seating.onlooker_key))

    @property
    def invitation(self):
        return Visitor(self.port, self.table.seating.invitation)

    def join(self, seat, name):
        return self.invitation.join(seat, name)

    def seat(self, seat):
        return Visitor(self.port, self.table.seating.links[seat])

    def close(self):
        self.server.should_exit = True
        self.thread.join(10)
        assert not self.thread.is_alive()


class Visitor:
    def __init__(self, port, path):
        self.port, self.path, self.url = port, path, f"http://127.0.0.1:{port}{path}"

    def join(self, seat, name):
        status, answer = self.post("sit", seat=seat, name=name)
        assert status == 200, answer
        return Visitor(self.port, answer["link"])

    def socket(self, query="", **options):
        return connect(f"ws://127.0.0.1:{self.port}{self.path}live?{query}", proxy=None, max_size=None, **options)

    def get(self, path):
        status, text, _ = self.request("GET", path)
        assert status == 200, text
        return json.loads(text)

    def heard(self):
        return [each["text"] for each in self.look()["announcements"]]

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
        return self.get(f"state?{query}")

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


class Served:
    """`rules-run serve` as a process of its own. `links` has those that it printed, by their first word."""

    def __init__(self, *words):
        command = [sys.executable, "-m", "interpreter", "serve", *map(str, words), "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.lines = []
        self._reader = threading.Thread(target=lambda: [self.lines.append(line) for line in self.process.stdout])
        self._reader.start()
        eventually(lambda: "designer" in self.links or not self._reader.is_alive(), 60)
        assert "designer" in self.links, self.lines
        self.designer = self.links["designer"]
        self.designer.look()  # It answers only once everything has been printed.

    @property
    def links(self):
        found = re.findall(r"(\w+) +https?://[^/:]+:(\d+)(/\S+)", "".join(self.lines))
        return {name: Visitor(int(port), path) for name, port, path in found}

    def kill(self):
        self.process.kill()
        self._reader.join()
        self.process.stdout.close()
        self.process.wait()
        return "".join(self.lines)


def heard_on(socket, holds):
    """The first message for which something holds."""
    while not holds(message := json.loads(socket.recv(30))):
        pass
    return message


def after(hosted, change):
    story = hosted.designer.look()["story"]
    change()
    return hosted.designer.until(lambda shown: shown["story"] != story)


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
