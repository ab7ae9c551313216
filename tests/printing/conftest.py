import json
from pathlib import Path

import pytest

from tests.cli.conftest import run  # noqa: F401 - a fixture


@pytest.fixture
def write(run):  # noqa: F811
    """Writes a small game with these cards into the folder where commands run."""

    def write(cards, file="game.yaml", **sections):
        rules = {
            "name": "Trial",
            "players": "2..4",
            "cards": cards,
            "zones": {"deck": {}, "hand": {"per": "player"}},
            "phases": {"game": ["shuffle deck"]},
        }
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_text(json.dumps(rules | sections, indent=1, ensure_ascii=False), encoding="utf-8")

    return write


@pytest.fixture
def report(run):  # noqa: F811
    """Runs `print` with --json."""

    def report(line):
        result = run(f"print {line} --json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return report
