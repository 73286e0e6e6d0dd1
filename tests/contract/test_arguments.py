"""Every declared bound is enforced, before anything changes."""

import json

import pytest
from jsonschema import Draft202012Validator

from tests.support.plot import SPOT
from tickproof import assets
from tickproof.client import Refused

OPERATIONS = {
    operation["name"]: operation
    for operation in json.loads(assets.operations_file().read_bytes())["operations"]
}
LONGEST_LIST_TRIED = 10_000

FITTING = {
    "boolean": True,
    "string": "a",
    "uuid": "00000000-0000-0000-0000-000000000001",
    "pos": SPOT,
    "point": SPOT,
    "list": [],
    "json": 1,
}
UNFIT = {
    "boolean": ["true", 1],
    "integer": ["1", 1.5, True, 2**64],
    "number": ["1", "NaN", True],
    "string": [1, ["a"]],
    "uuid": ["1-1-1-1-1", 1],
    "pos": [[1, 2], [1, 2, 3, 4], [1, 2, 3.5], [1, 2, 2**31], "1 2 3"],
    "point": [[1, 2], [1, 2, "3"], [1, 2, 1e300]],
    "list": [{}, "a"],
    "object": [[], "a"],
    "json": [],
}


def fitting(param):
    if param["type"] == "object":
        return required(param["fields"])
    return param.get("choices", [param.get("min", FITTING.get(param["type"], 1))])[0]


def required(params):
    return {name: fitting(param) for name, param in params.items() if param.get("required")}


def unfit(param):
    yield from UNFIT[param["type"]]
    if "choices" in param:
        yield "no-such-choice"
    elif param["type"] == "string":
        yield "a" * (param["max"] + 1)
    elif param["type"] in {"integer", "number"}:
        yield from (param["min"] - 1, param["max"] + 1)
    elif param["type"] == "list":
        yield from ([item] for item in UNFIT[param["item"]["type"]])
        if param["max"] <= LONGEST_LIST_TRIED:
            yield [fitting(param["item"])] * (param["max"] + 1)


def mistakes(params):
    """Yield wrong sets of arguments, each with the name that its refusal must give."""
    needed = required(params)
    yield "misspelt", {**needed, "misspelt": 1}
    for name in needed:
        yield name, {key: value for key, value in needed.items() if key != name}
    for name, param in params.items():
        yield from ((name, {**needed, name: value}) for value in unfit(param))


@pytest.mark.parametrize("op", OPERATIONS)
def test_a_wrong_argument_is_refused_by_name(shared_lab, op):
    tried = list(mistakes(OPERATIONS[op]["params"]))
    with shared_lab.client() as client:
        revision = client.call("freeze").receipt.revision
        refusals = client.pipeline((op, args) for _, args in tried)

    for (name, args), refusal in zip(tried, refusals, strict=True):
        assert isinstance(refusal, Refused), str(args)[:200]
        assert refusal.code == "bad_argument", refusal.message
        assert name in refusal.message
        assert refusal.fix
        assert refusal.receipt.revision == revision


def test_an_unknown_operation_is_refused_with_a_receipt(either):
    refusal = either.refusal("teleport")

    assert (refusal.code, "teleport" in refusal.message) == ("unknown_operation", True)
    assert refusal.receipt.last_seq == refusal.receipt.first_seq + 1


def test_discover_describes_every_operation(either):
    document = either.call("rpc.discover")
    methods = {method["name"]: method for method in document["methods"]}

    assert document["openrpc"].startswith("1.")
    assert methods.keys() == OPERATIONS.keys()
    for name, operation in OPERATIONS.items():
        described = {param["name"] for param in methods[name]["params"]}
        assert described - {"expect_revision"} == operation["params"].keys()


def test_discover_gives_schemas_that_fit_real_replies(plot):
    document = plot.call("rpc.discover")
    plot.cart()
    for method in document["methods"]:
        if method["name"] in ("state", "observe", "entities", "containers"):
            schema = method["result"]["schema"] | {"components": document["components"]}
            reply, validator = plot.client.call(method["name"]), Draft202012Validator(schema)
            validator.validate({"receipt": reply.receipt.to_json(), "value": reply.value})
            assert not validator.is_valid({"receipt": reply.receipt.to_json(), "value": {}})


@pytest.mark.parametrize(
    ("op", "args"),
    [
        ("blocks", {"corner": (0, 0, 0), "opposite": (1023, 1, 1023)}),
        ("blocks", {"corner": SPOT}),
        ("load", {"corner": (0, 0, 0), "opposite": (16 * 33, 0, 16 * 33)}),
        ("watch", {"regions": [{"name": "a", "corner": (0, 0, 0), "opposite": (1023, 1, 1023)}]}),
        ("entities", {"path": "Items[["}),
        ("spawn", {"entities": ["{id:"]}),
        ("operator.spawn", {"name": "two words", "pos": SPOT}),
        ("token.grant", {"name": "guest", "sha256": "not hex"}),
        ("events", {"types": ["block_chnage"]}),
    ],
)
def test_arguments_that_are_wrong_together_or_in_meaning(plot, op, args):
    assert plot.refusal(op, **args).code == "bad_argument"


@pytest.mark.parametrize(
    ("op", "args"),
    [
        ("entities", {"dimension": "minecraft:nowhere"}),
        ("use", {"pos": SPOT, "operator": "Nobody"}),
        ("why", {"seq": 2**50}),
    ],
)
def test_what_is_not_there(plot, op, args):
    assert plot.refusal(op, **args).code == "not_found"
