"""The package's classes and keywords have the fields and words of the Rust types, which `schema.json` describes."""

import ast
import dataclasses
import json
import typing
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import pytest

import keymaze
from keymaze import _generate, _options, _results

TYPES = json.loads((Path(__file__).parents[2] / "keymaze-wasm/schema.json").read_text())["definitions"]


def parts(schema: dict[str, Any]) -> list[dict[str, Any]]:
    """The schema, and all that it is made of by reference, union or intersection."""
    inner = [part for keyword in ("allOf", "anyOf", "oneOf") for part in schema.get(keyword, [])]
    if "$ref" in schema:
        inner.append(TYPES[schema["$ref"].rpartition("/")[2]])
    return [schema, *(found for part in inner for found in parts(part))]


def fields(name: str) -> dict[str, dict[str, Any]]:
    """Each field that any form of this type has."""
    found: dict[str, dict[str, Any]] = {}
    for part in parts(TYPES[name]):
        for field, schema in part.get("properties", {}).items():
            found.setdefault(field, {"anyOf": []})["anyOf"].append(schema)
    return found


def words(schema: dict[str, Any]) -> set[object]:
    choices = (part.get("enum", [part.get("const")]) for part in parts(schema))
    return {word for choice in choices for word in choice} - {None}


def literals(hint: object) -> set[object]:
    if typing.get_origin(hint) is typing.Literal:
        return set(typing.get_args(hint))
    return {word for part in typing.get_args(hint) for word in literals(part)}


def assert_alike(python: type, rust: dict[str, dict[str, Any]]) -> None:
    hints = typing.get_type_hints(python)
    assert set(hints) == set(rust)
    for name, hint in hints.items():
        if literals(hint) and words(rust[name]):
            assert literals(hint) == words(rust[name]), name


LIMIT = {name: fields("Limit")[name] for name in ("reason", "reason_code", "lower_bound")}
CHECK_STATUS = {"anyOf": [fields("Check")["status"], {"const": "limit"}]}


@pytest.mark.parametrize(
    ("python", "rust"),
    [
        (keymaze.Result, fields("Verdict")),
        (keymaze.Found, fields("Solution")),
        (keymaze.Analysis, fields("Analysis")),
        (keymaze.Skip, fields("Skip")),
        (keymaze.Replay, fields("Replay")),
        (keymaze.Check, fields("Check") | LIMIT | {"status": CHECK_STATUS}),
        (_results.Failure, fields("Failure")),
        (keymaze.Mending, fields("Mending")),
        (keymaze.Fix, fields("Fix") | {"level": {}}),
        (keymaze.Advice, {name: fields("Hint")[name] for name in ("moves_left", "best_moves")}),
        (keymaze.Held, fields("Inventory")),
        (_options.Rules, fields("RuleChanges")),
    ],
)
def test_a_class_has_the_fields_of_its_rust_type(python: type, rust: dict[str, dict[str, Any]]) -> None:
    assert_alike(python, rust)


def test_the_readers_take_the_rules_as_keywords_beside_the_other_options() -> None:
    options = fields("RuleChanges") | fields("Reading") | {"max_memory": {}}
    del options["rules"]
    assert_alike(_options.Reading, options)


def test_the_generators_take_every_field_of_a_request() -> None:
    request = fields("RuleChanges") | fields("Request")
    for name in "width", "height", "rules":
        del request[name]
    # No symmetry is `None` here.
    request["symmetry"] = {"enum": list(words(request["symmetry"]) - {"none"})}
    assert_alike(_generate.Shape, request)


def test_a_tile_has_every_attribute_of_a_legend_entry() -> None:
    table = TYPES["Entries"]["additionalProperties"]["anyOf"][1]
    assert {field.name for field in dataclasses.fields(keymaze.Tile)} == set(table["properties"])


def test_the_objectives_are_the_same() -> None:
    assert literals(_options.Objective) == words(TYPES["Objective"])


def test_no_module_imports_itself_by_way_of_others() -> None:
    def imports(path: Path) -> set[str]:
        nodes = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom))
        return {node.module or name.name for node in nodes if node.level for name in node.names}

    graph = {
        path.stem: imports(path) for path in Path(keymaze.__file__).parent.glob("*.py*") if path.is_file()
    }
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("_errors") < order.index("_level") < order.index("__init__")
