"""What follows from an operation's declared result."""

import pytest

from tests.support.declared import check_result
from tickproof.operations import catalog
from tickproof.operations.declarations import declarations
from tickproof.operations.mcp.tool_table import TOOLS
from tickproof.operations.results import keys_of, result_schema

CLICK = {"operator": "Alex", "pos": [1, 2, 3], "before": "a", "after": "b"}


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (CLICK, "'reacted' is a required property"),
        (CLICK | {"reacted": None}, "not of type 'boolean'"),
        (CLICK | {"reacted": True, "pos": [0.5, 0, 0]}, "not of type 'integer'"),
        (CLICK | {"reacted": True, "sound": "click"}, "'sound' was unexpected"),
    ],
)
def test_a_result_that_has_drifted_is_caught(value, said):
    with pytest.raises(AssertionError, match=said):
        check_result("use", value, protocol=True)


def test_every_result_is_declared_with_known_types():
    for declared in [*declarations().values(), *map(catalog.find, catalog.names())]:
        assert result_schema(declared.result)["properties"], declared.name


def test_replay_compares_only_keys_that_exist():
    for declared in declarations().values():
        assert set(declared.replay) <= keys_of(declared.result).keys(), declared.name


def test_result_schemas_use_only_what_every_client_takes():
    def check(schema):
        assert schema.keys() <= {"type", "properties", "items", "description"}
        assert ("items" in schema) == ("array" in schema.get("type", ""))
        for inner in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
            check(inner)

    for tool in TOOLS:
        check(tool.output_schema())
