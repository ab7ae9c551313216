"""Reading and checking games from tests."""

from pathlib import Path

from dsl import check_rules
from dsl.diagnostics import Report, RulesError
from dsl.reading import Files, read_game
from dsl.reading.nodes import Mapping, Scalar

GAMES = Path(__file__).parents[2] / "games"
SHIPPED = sorted(GAMES.rglob("*.yaml"))


def plain(node):
    """A tree without its places."""
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Mapping):
        return {name: plain(value) for name, (_, value) in node.entries.items()}
    return [plain(item) for item in node.items]


def write(folder, files):
    """Writes the files, and gives the first one's path."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / next(iter(files))


def rules_of(path, **confinement):
    report = Report()
    return check_rules(read_game(path, Files(GAMES, **confinement), report), report)


def diagnostics_of(path, **confinement):
    try:
        return rules_of(path, **confinement).warnings
    except RulesError as error:
        return error.diagnostics


def deck_of(rules):
    """Everything about the cards that play depends on, but for formulas and steps."""
    return [
        (face.text, face.data, face.name, face.back, [(stock.zone.name, stock.copies) for stock in face.stock])
        for face in rules.faces
    ]
