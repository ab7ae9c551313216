"""Writes the saves of the current format that `fixtures/` lacks: `python -m tests.saves.make_fixtures`.

A fixture stands for files that users keep, so it is never written again. Each holds its own rules.
"""

import json
from pathlib import Path

from interpreter import load, restore
from tests.saves.playing import played

FIXTURES = Path(__file__).parent / "fixtures"
GOLDEN = ["kuhn", "leduc", "goofspiel", "hearts", "love-letter", "six-nimmt", "sushi-go", "amul", "extra-salt"]


def states():
    for name in GOLDEN:
        game = load(name)
        yield f"golden-{name}", played(game.start(min(game.players[-1], 4), seed=2026))
    yield "simultaneous", played(load("hearts", {"cards_passed": 2}).start(seed=2**64 - 1), 5)
    yield "position", played(load("kuhn").start(seed=3, chance={"deck": ["king"]}, given={"p1.stake": 4}), 1)
    yield "sampled-simultaneous", played(played(load("hearts").start(seed=5), 7).sample(2, 8), 1)
    yield "sampled-love-letter", played(load("love-letter").start(3, seed=4), 9).sample(0, 1)
    yield "sampled-recursion", restore((FIXTURES / "v1/sampled-recursion.json").read_text())
    yield "sampled-from-the-start", played(load("leduc").start(seed=2), 12).sample(0, 1)
    yield (
        "sampled-replay",
        played(load(FIXTURES.parents[1] / "battery/files/hidden-things.yaml").start(seed=1), 16).sample(0, 1),
    )


if __name__ == "__main__":
    for name, state in states():
        if not (path := FIXTURES / f"v{json.loads(state.to_json())['version']}" / f"{name}.json").exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(state.to_json())
