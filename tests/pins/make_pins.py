"""Pins what a release does: copy this folder into a checkout of it, and run `python -m tests.pins.make_pins FOLDER`.

For each game, NAME.json.xz has its rules and saves, and NAME.txt the playthrough of its recording. The saves stand for
files that users keep, so they are never written again.
"""

import contextlib
import json
import lzma
import sys
from pathlib import Path

from interpreter import PlayError, SampleError, SetupError, load, shipped_games
from interpreter.chance import Dice
from tests.pins.playthrough import playthrough
from tests.saves.playing import invented, picked, played

TESTS = Path(__file__).parents[1]
SHORTER = {"seasalt": {"target": 20}, "extra-salt": {"target": 20}}
PLAYED_ON = 40


def games():
    for name in shipped_games():
        yield name, load(name, SHORTER.get(name))
    for path in [*sorted(TESTS.glob("games/files/*.yaml")), TESTS / "battery/files/hidden-things.yaml"]:
        yield path.stem, load(path)
    for name in ("orders", "resting-places"):
        yield name, load(TESTS / f"pins/files/{name}.yaml")
    for seed in range(16):
        yield f"made-up-{seed:02}", invented(seed)


def without_rules(state):
    return {key: value for key, value in json.loads(state.to_json()).items() if key != "rules"}


def sequel(state):
    """How seeded play goes on from a state."""
    try:
        saved = without_rules(played(state, PLAYED_ON, first_copies=True))
    except PlayError as error:
        return error.diagnostics[0].message
    return {"moves": saved["moves"], "position": saved["position"]}


def pinned(state, seat):
    return {"save": without_rules(state), "seat": seat, "view": state.view(seat), "sequel": sequel(state)}


def samples(game, players, seeds):
    """Two for each way in which play rests, and one of the finished game."""
    met = {}
    for seed in seeds:
        state, dice = game.start(players, seed=seed), Dice(seed, 7)
        for number in range(400):
            seat = dice.below(players)
            with contextlib.suppress(SampleError):
                sample = state.sample(seat, number)
                way = json.dumps([call["at"] for call in without_rules(sample)["sample"]["calls"]])
                met[way] = met.get(way, 0) + 1
                if met[way] in (1, 4):
                    yield pinned(played(sample, number % 2), seat)
            if state.over:
                break
            state.play(picked(state, dice))


def positions(game, players):
    """A position from the middle of a game, started at each phase and menu that allows it."""
    middle = without_rules(played(game.start(players, seed=9), 6))["position"]
    given = {**middle["zones"], **middle["variables"]}
    names = {each.name for each in (*game.rules.procedures, *game.rules.menus)}
    for at in [None, *sorted(names)]:
        with contextlib.suppress(SetupError, PlayError):
            yield pinned(played(game.start(players, seed=4, given=given, at=at, player=1), 2), 0)


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for name, game in games():
        players = min(game.players.start + 1, game.players[-1])
        recording = played(game.start(players, seed=1226))
        pins = {
            "rules": json.loads(recording.to_json())["rules"],
            "recording": without_rules(recording),
            "samples": [
                pin
                for count in sorted({game.players.start, players})
                for pin in samples(game, count, range(6 if name == "resting-places" else 2))
            ],
            "positions": list(positions(game, players)),
        }
        with (folder / f"{name}.json.xz").open("xb") as stream:
            stream.write(lzma.compress(json.dumps(pins).encode()))
        (folder / f"{name}.txt").write_text(playthrough(recording), encoding="utf-8")
        print(
            name,
            len(recording.history),
            "moves,",
            len(pins["samples"]),
            "samples,",
            len(pins["positions"]),
            "positions",
        )
