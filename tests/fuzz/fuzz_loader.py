"""Coverage-guided fuzzing of `load`, on games, variants and sheets. Not part of the test run.

pip install atheris
python -m tests.fuzz.fuzz_loader CORPUS_FOLDER -max_total_time=600 -timeout=10
"""

import random
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["dsl"]):
    from dsl import cards_csv
    from tests.dsl.helpers import SHIPPED, rules_of, write
    from tests.fuzz.mutations import load_and_play, mutate

BROKEN = Path(__file__).parents[1] / "dsl/broken"
BASE = (BROKEN / "base.yaml").read_text(encoding="utf-8")
SHEET_MARK = b"SHEET\n"


def seeds():
    for path in [*SHIPPED, *BROKEN.rglob("*.yaml")]:
        lines = path.read_bytes().partition(b"\nexamples:")[0].replace(b"../base", b"base").splitlines()
        yield b"\n".join(line.partition(b"###")[0].rstrip() for line in lines)[:6_000]
    yield from (SHEET_MARK + path.read_bytes() for path in BROKEN.rglob("*.csv"))
    yield SHEET_MARK + cards_csv(rules_of(BROKEN / "base.yaml")).encode()


def mutator(data, most, seed):
    chance = random.Random(seed)
    if chance.random() < 0.3:
        return atheris.Mutate(data, most)
    return mutate(data.decode(errors="replace"), chance).encode()[:most]


def main():
    corpus = Path(sys.argv[1])
    write(corpus, {f"seed-{n}": seed for n, seed in enumerate(seeds())})
    with tempfile.TemporaryDirectory() as name:
        folder = write(Path(name), {"base.yaml": BASE}).parent

        def attempt(data):
            files = {"game.yaml": data}
            if data.startswith(SHEET_MARK):
                files = {"game.yaml": "extends: base\ncards: deck.csv", "deck.csv": data.removeprefix(SHEET_MARK)}
            load_and_play(write(folder, files), moves=10)

        atheris.Setup(sys.argv, attempt, custom_mutator=mutator)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
