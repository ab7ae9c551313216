import jsonschema
import pytest
import yaml

from dsl.schema import json_schema
from tests.dsl.helpers import GAMES, SHIPPED

VALIDATOR = jsonschema.Draft7Validator(json_schema())


def as_json(value):
    """What an editor hands to the schema: every key is text."""
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    return [as_json(item) for item in value] if isinstance(value, list) else value


def test_the_schema_is_one():
    jsonschema.Draft7Validator.check_schema(json_schema())


@pytest.mark.parametrize("path", SHIPPED + sorted((GAMES.parent / "tests/games").rglob("*.yaml")), ids=lambda p: p.stem)
def test_every_shipped_file_passes(path):
    VALIDATOR.validate(as_json(yaml.safe_load(path.read_text(encoding="utf-8"))))


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("{extends: amul, cards: deck.csv}", True),
        ("{extends: amul, cards: {silk: remove}, winner: {most: remove}}", True),
        ("{extends: amul, cards: [a.csv, {from: b.ods, tabs: [A, B], columns: {Anzahl: copies}}]}", True),
        ("{extends: amul, cards: {from: a.csv, encoding: cp1250, other_columns: ignore}}", True),
        ("{extends: amul, cards: {from: a.csv, tab: A}}", False),
        ("examples: [{name: a, expect: true}]", True),
        ("name: No cards", False),
        ("{extends: amul, zone: {}}", False),
        ("{extends: amul, zones: {box: {visible: some}}}", False),
        ("{extends: amul, phases: {buy: [{if: true}]}}", False),
        ("{extends: amul, phases: {buy: [{if: true, then: {chose: x}}]}}", False),
    ],
)
def test_variants_pass_and_wrong_shapes_do_not(text, valid):
    assert VALIDATOR.is_valid(yaml.safe_load(text)) == valid
