"""What the tools declare, and how they read their arguments. No server is needed."""

import re

import pytest
from jsonschema import Draft202012Validator

from tickproof.errors import BadInput
from tickproof.operations.hints import respelled
from tickproof.operations.mcp.tool_table import TOOLS

BY_NAME = {tool.name: tool for tool in TOOLS}
TYPES = ("object", "array", "string", "integer", "number", "boolean")
KEYWORDS = {
    *("type", "anyOf", "description", "default", "enum", "properties", "required", "items"),
    *("minimum", "maximum", "minItems", "maxItems", "maxLength"),
}
"""Those that OpenAI, Gemini and Anthropic all take."""
NAME = re.compile(r"[a-zA-Z_]\w{0,47}", re.ASCII)
"""Of the 64 characters that a name may have, `mcp__tickproof__` takes 16."""


def nodes(schema, depth=1):
    yield schema, depth
    children = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for child in [*children, schema["items"]] if "items" in schema else children:
        yield from nodes(child, depth + 1)


@pytest.mark.parametrize("tool", TOOLS, ids=BY_NAME)
def test_a_tool_stays_within_what_every_models_api_takes(tool):
    schema = tool.input_schema()
    Draft202012Validator.check_schema(schema)
    assert NAME.fullmatch(tool.name)
    assert len(tool.description()) <= 1024
    assert schema["type"] == "object"
    assert schema.keys() <= {"type", "properties", "required"}
    for node, depth in nodes(schema):
        assert depth <= 10
        assert node.keys() <= KEYWORDS
        assert ("anyOf" in node) != (node.get("type") in TYPES)
        assert ("items" in node) == (node.get("type") == "array")
        assert all(isinstance(choice, str) and choice for choice in node.get("enum", ()))
        assert all(abs(node.get(bound, 0)) < 2**53 for bound in ("minimum", "maximum"))
        assert all(map(NAME.fullmatch, node.get("properties", ())))
        assert set(node.get("required", ())) <= set(node.get("properties", ()))


@pytest.mark.parametrize(
    ("tool", "sent", "meant"),
    [
        ("step", {"ticks": "5", "until": None}, {"ticks": 5}),
        ("step", {"ticks": 5.0, "until": "", "expect_revision": "null"}, {"ticks": 5}),
        ("use", {"pos": "[1, -2, 3]", "action": None}, {"pos": [1, -2, 3]}),
        ("use", {"pos": ["1", -2.0, 3]}, {"pos": [1, -2, 3]}),
        ("blocks", {"nbt": "False", "picture": "true", "out": ""}, {"nbt": False, "picture": True}),
        ("events", {"types": '["7"]'}, {"types": ["7"]}),
        ("lab", {"action": "up", "seed": str(2**62 + 1)}, {"seed": 2**62 + 1}),
        ("answer", {"answer": '{"a": ["1", null]}'}, {"answer": {"a": ["1", None]}}),
        (
            "batch",
            {"calls": [{"op": "use", "args": '{"pos": "[1, 2, 3]", "face": null}'}]},
            {"calls": [{"op": "use", "args": {"pos": [1, 2, 3]}}]},
        ),
    ],
)
def test_an_argument_is_read_as_its_parameters_type(tool, sent, meant):
    assert repr(BY_NAME[tool].choose(sent).args) == repr(meant)


@pytest.mark.parametrize("text", ["5", "true", "null", '"quoted"', "{Count:1b}", "[1, 2", ""])
def test_text_stays_text(text):
    assert BY_NAME["cmd"].choose({"command": text}).args == {"command": text}
    assert BY_NAME["answer"].choose({"answer": text}).args == {"answer": text}


def test_json_in_a_text_parameter_stays_text():
    calls = [{"op": "mark", "args": {"label": '{"a": [1]}'}}]
    assert BY_NAME["batch"].choose({"calls": calls}).args == {"calls": calls}


@pytest.mark.parametrize(
    ("seed", "said"), [("five", "integer"), ("1.5", "integer"), (2.0**62, "lost its last digits")]
)
def test_what_is_no_exact_number_is_refused(seed, said):
    with pytest.raises(BadInput, match=said):
        BY_NAME["lab"].choose({"action": "up", "seed": seed})


def test_a_hint_names_arguments_and_keeps_commands_whole():
    hint = "Pass --look-at or --java, or run `tickproof aim --look-at 1 2 3`."
    meant = "Pass `look_at` or --java, or run `tickproof aim --look-at 1 2 3`."
    assert respelled(hint, ["look_at"]) == meant
    assert "Without `apply`" in BY_NAME["snapshot"].restricted_to({"restore"}).description()
