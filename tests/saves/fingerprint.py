"""Prints a digest of a seeded game of each shipped game: `python -m tests.saves.fingerprint [MOVES]`.

It covers the moves, views, events, a sample and the saves, and must not depend on the Python or its hash seed.
"""

import hashlib
import json
import sys

from interpreter import shipped_games
from tests.saves.playing import played, shipped


def fingerprints(moves=None):
    for name in shipped_games():
        state = played(shipped(name).start(seed=11), moves)
        seen = [state.view(0), state.events(0), state.sample(1 % state.players, 5).to_json(), state.to_json()]
        yield f"{name} {hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:16]}"


if __name__ == "__main__":
    print(*fingerprints(*map(int, sys.argv[1:])), sep="\n")
