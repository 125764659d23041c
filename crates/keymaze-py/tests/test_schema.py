"""The published schema and the reader agree. It is tested here because Python has a validator to hand."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import keymaze

ROOT = Path(__file__).parents[3]
SCHEMA = Draft202012Validator(json.loads((ROOT / "docs/level.schema.json").read_text()))


@pytest.mark.parametrize(
    "path", [*sorted(ROOT.glob("levels/*.toml")), ROOT / "crates/keymaze/tests/library/version-1.toml"]
)
def test_levels_are_valid(path):
    assert list(SCHEMA.iter_errors(json.loads(keymaze.load(path).to_text("json")))) == []


@pytest.mark.parametrize(
    "fault",
    [
        {"version": 4},
        {"map": 5},
        {"titel": "a"},
        {"rules": {"directions": 6}},
        {"rules": {"walkers": 0}},
        {"legend": {"ab": "wall"}},
        {"legend": {"a": "lava"}},
        {"legend": {"a": {"tile": "arrow", "direction": "up-left"}}},
        {"expect": {"moves": -1}},
        {"expect": {"moves": {"least": 1}}},
    ],
)
def test_both_refuse(fault):
    level = {"map": "@$"} | fault
    assert not SCHEMA.is_valid(level)
    with pytest.raises(keymaze.InputError):
        keymaze.parse(json.dumps(level))
