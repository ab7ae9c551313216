import json

import pytest

from interpreter import SetupError, loads
from interpreter.bots import parse_bots
from interpreter.learning.policy import fingerprint, read_policy
from tests.learning.games import ORCHARD, untrained

POLICY = untrained(loads(ORCHARD), 2)


def changed(**keys):
    return json.dumps(json.loads(POLICY.text) | keys)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_back_however_it_is_saved(tmp_path, encoding):
    (path := tmp_path / "a.policy").write_text(json.dumps(json.loads(POLICY.text), indent=1), encoding, newline="\r\n")
    assert parse_bots(f"trained:{path}", 1)[0].policy.text == POLICY.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ORCHARD, "is not a policy"),
        ("[" * 100_000, "is not a policy"),
        (POLICY.text[:500], "is damaged"),
        (changed(version=2), "is in version 2"),
        (changed(players="two"), "`players` is missing or wrong"),
        (changed(patience=2**40), "`patience` is missing or wrong"),
        (changed(weights={}), "no `position` weights"),
        (changed(weights=POLICY.tables | {"move": {"x": [1, 2]}}), "the weights of `x` are wrong"),
        (changed(weights=POLICY.tables | {"move": {"x": [4000] * 49}}), "the weights of `x` are wrong"),
        (changed(weights=POLICY.tables | {"move": {"x": [0.5] * 49}}), "the weights of `x` are wrong"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, message):
    (path := tmp_path / "a.policy").write_text(text)
    with pytest.raises(SetupError, match=message):
        read_policy(path)


def test_a_missing_file_says_how_to_make_one():
    with pytest.raises(SetupError, match=r"cannot read the policy `gone.policy`.*rules-run train"):
        parse_bots("trained:gone.policy", 2)


def test_the_fingerprint_goes_by_what_is_played():
    same = [
        ORCHARD,
        f"# A note\n{ORCHARD}about: Grow fruit.\n",
        ORCHARD.replace("{worth: number}", "\n  worth: number"),
    ]
    assert len({fingerprint(loads(text)) for text in same}) == 1
    others = [loads(ORCHARD), loads(ORCHARD.replace("times: 6", "times: 5")), loads(ORCHARD, {"fruit.worth": 3})]
    assert len(set(map(fingerprint, others))) == 3
