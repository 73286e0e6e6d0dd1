"""Holds real results to what their operations declare."""

from functools import cache

from jsonschema import Draft202012Validator

from tickproof.operations import catalog
from tickproof.operations.declarations import declarations
from tickproof.operations.results import result_schema

_ENTRIES_CHECKED = 20


@cache
def _validator(name, protocol):
    declared = declarations()[name] if protocol else catalog.find(name)
    return Draft202012Validator(result_schema(declared.result, exact=True))


def check_result(name, result, *, protocol=False):
    """Fail on a key that is missing, undeclared or of another type."""
    sample = {k: v[:_ENTRIES_CHECKED] if isinstance(v, list) else v for k, v in result.items()}
    errors = [f"{e.json_path}: {e.message}" for e in _validator(name, protocol).iter_errors(sample)]
    assert not errors, f"{name} does not return what it declares: {errors[:5]}"
    for item in result["results"] if name == "batch" else ():
        check_result(item["op"], item["value"], protocol=True)
