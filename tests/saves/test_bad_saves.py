import contextlib
import copy
import json
import os

import pytest

from interpreter import PlayError, SaveError, restore
from interpreter.chance import Dice
from interpreter.saves import write_atomically
from tests.pins import stored
from tests.saves.make_fixtures import FIXTURES
from tests.saves.playing import everything, played


def fixture(name):
    return (FIXTURES / "v1" / f"{name}.json").read_text()


def deepest_rest(in_trigger):
    saves = (pin["save"] for pin in stored.pins("resting-places")["samples"])
    fitting = (save for save in saves if ("the triggers" in str(save["sample"]["calls"])) == in_trigger)
    return stored.text("resting-places", max(fitting, key=lambda save: len(str(save["sample"]["calls"]))))


def changed(text, *path, to):
    data = place = json.loads(text)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = to
    return json.dumps(data)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("name: Kuhn poker", "not a rules-run save"),
        ('{"seed": 1}', "not a rules-run save"),
        ("[" * 100_000, "not a rules-run save"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a rules-run save"),
        (None, "not a NoneType"),
        ('{"format": "rules-run save",}', "not valid JSON at line 1"),
        ('{"format": "rules-run save", "version": 3}', "version 3, and this rules-run reads up to 2; upgrade"),
        ('{"format": "rules-run save", "version": ' + "9" * 5000 + "}", "too long"),
        ('{"format": "rules-run save",\n "version" 1, "game": "Kuhn poker"}', "not valid JSON at line 2, column 12"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_foreign_or_newer_file_is_named_as_such(text, message):
    with pytest.raises(SaveError, match=message):
        restore(text)


def test_a_save_cut_anywhere_says_so():
    text = fixture("position").rstrip()
    for length in range(1, len(text)):
        with pytest.raises(SaveError, match="cut short"):
            restore(text[:length])


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("golden-kuhn", ["moves", 0], "bet", "move 1 should read like `p1: stop`"),
        ("golden-kuhn", ["moves", 0], "p1: \x1b[2J", "move 1 \\(`p1: \ufffd\\[2J`\\) is not legal"),
        ("golden-hearts", ["start", "seed"], "7", "does not agree with its own rules"),
        ("golden-kuhn", ["position", "variables", "p1.stake"], 9, r"`p1.stake` is \d instead of 9"),
        ("golden-kuhn", ["players"], "2", "`players` should be a whole number"),
        (
            "golden-kuhn",
            ["rules", "files", 0, "text"],
            "name: [",
            "the rules inside the save cannot be used: kuhn.yaml:",
        ),
        ("sampled-love-letter", ["sample", "zones", "deck"], [], "has more of"),
        ("sampled-love-letter", ["sample", "zones", "deck"], ["princess"] * 2, "too few of `princess`"),
        ("sampled-love-letter", ["sample", "values", "ending"], [7], "a value that these rules cannot give it"),
        ("sampled-love-letter", ["sample", "values", "waiting cards"], [[None]], "not those of these rules"),
        ("sampled-love-letter", ["sample", "values", "variable starter"], [3], "expected a player"),
        ("sampled-love-letter", ["sample", "values", "variable tokens"], [2**31, 0, 0], "expected a whole number"),
        ("sampled-love-letter", ["sample", "calls", 0, "at"], "phase `turn`: after `effect` of `king`", "not run from"),
        ("sampled-love-letter", ["sample", "known", "deck"], [99], "there is no card at"),
        ("sampled-simultaneous", ["sample", "answers", 0], [["p2.hand", 0]], "p1 cannot have picked"),
    ],
)
def test_an_altered_save_is_refused_with_the_cause(name, path, value, message):
    with pytest.raises(SaveError, match=message):
        restore(changed(fixture(name), *path, to=value))


def places(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value[:3]) if isinstance(value, list) else ()
    for key, item in items:
        yield (*path, key)
        yield from places(item, (*path, key)) if key != "rules" else ()


ODD_VALUES = [None, True, -1, 0, 1, 5, 2**70, 1.5, "", "p1", "\ud800", [], [[]], [None], ["deck", 0], {}, {"a": []}]


@pytest.mark.parametrize("name", ["position", "sampled-recursion", "sampled-simultaneous", "resting", "resting-1"])
@pytest.mark.parametrize("saved_again", [False, True])
def test_any_value_in_any_place_is_refused_or_gives_a_game_that_plays(name, saved_again):
    whole = deepest_rest(name.endswith("1")) if name.startswith("resting") else fixture(name)
    whole = restore(whole).to_json() if saved_again else whole
    dice, refused = Dice(1), 0
    paths = list(places(json.loads(whole)))
    for path in paths:
        text = changed(whole, *path, to=copy.deepcopy(ODD_VALUES[dice.below(len(ODD_VALUES))]))
        try:
            state = restore(text)
        except SaveError:
            refused += 1
            continue
        with contextlib.suppress(PlayError):
            everything(played(state, 3))
    assert refused > len(paths) // 2


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    write_atomically(path := tmp_path / "game.json", "old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, "new")
    assert [(found.name, found.read_text()) for found in tmp_path.iterdir()] == [("game.json", "old")]


def test_a_write_keeps_links_and_permissions_and_names_the_file_that_failed(tmp_path):
    (real := tmp_path / "real.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)
    with pytest.raises(FileNotFoundError) as caught:
        write_atomically(missing := tmp_path / "nowhere" / "game.json", "new")
    assert caught.value.filename == str(missing)
