"""`rules-run print` on decks in which every card differs, beside Typst setting the same words in plain boxes.

python benchmarks/printing.py
"""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

WORDS = "draw discard a card each player may score two points for every red of your hand then pass the deck to left"
PLAIN = """
import sys, typst
source = b'''#set page(margin: 9mm)
#grid(columns: (63.5mm,) * 3, rows: 88.9mm, stroke: 1pt, inset: 4mm,
  ..json("cards.json").values().map(card => strong(card.name) + parbreak() + card.text))'''
typst.compile(source, sys.argv[1], root=".", pdf_tags=False)
"""


def write_deck(folder: Path, size: int, pictures: bool) -> None:
    dice, cards = random.Random(size), {}
    for number in range(size):
        card = {
            "name": f"Card {number}",
            "text": " ".join(dice.choices(WORDS.split(), k=dice.randint(3, 60))),
            "colour": dice.choice(["red", "green", "blue", "yellow"]),
            "cost": dice.randint(0, 9),
            "power": dice.randint(0, 9),
        }
        if pictures:
            card["image"] = f"{number}.jpg"
            noise = Image.frombytes("RGB", (40, 30), dice.randbytes(3600))
            noise.resize((1200, 900), Image.Resampling.BICUBIC).save(folder / f"{number}.jpg")
        cards[f"card_{number}"] = card
    rules = {
        "name": "Many",
        "players": "2..4",
        "attributes": {"colour": ["red", "green", "blue", "yellow"], "cost": "number", "power": "number"},
        "cards": cards,
        "zones": {"deck": {}, "hand": {"per": "player"}},
        "phases": {"game": ["shuffle deck", "deal 5 from deck to players.hand"]},
    }
    (folder / "cards.json").write_text(json.dumps(cards))
    (folder / "many.yaml").write_text(json.dumps(rules, indent=1))


def measure(arguments: list[str], folder: Path) -> tuple[float, float]:
    """Seconds of processor time, and peak megabytes."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[1])}
    with subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.DEVNULL, env=environment) as run:
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    pdf = ["--out", "cards.pdf", "--backs"]
    cases = [("PDF", size, False, pdf) for size in (125, 250, 500, 1000, 2000)]
    cases += [
        ("PDF, a picture each", 500, True, pdf),
        ("Tabletop Simulator", 500, False, ["--tabletop", "tabletop"]),
        ("PNGs", 500, False, ["--png", "png"]),
    ]
    print(f"{'':<22}{'cards':>6}{'cpu s':>8}{'ms a card':>11}{'x plain':>9}{'MB':>6}")
    for name, size, pictures, flags in cases:
        with tempfile.TemporaryDirectory() as scratch:
            write_deck(Path(scratch), size, pictures)
            plain, _ = measure(["-c", PLAIN, "plain.pdf"], Path(scratch))
            cpu, megabytes = measure(["-m", "interpreter", "print", "many.yaml", *flags], Path(scratch))
        print(
            f"{name:<22}{size:>6}{cpu:>8.1f}{1000 * cpu / size:>11.1f}{cpu / plain:>9.1f}{megabytes:>6.0f}", flush=True
        )


if __name__ == "__main__":
    main()
