"""Rewrites a schema within the part of JSON Schema that every model's API takes.

One tool outside that part makes OpenAI and Gemini refuse the whole request. What is left out here
is still checked when the tool is called.
"""

from typing import Any

from tickproof.operations.params import LARGEST_IN_JSON

Schema = dict[str, Any]

_LIST_LEVELS = 2
"""An array must say what it holds, so lists of lists cannot be described to every depth."""


def portable(schema: Schema) -> Schema:
    """Return the schema with one type to a node, typed arrays, and no bound that JSON rounds."""
    kept = {key: value for key, value in schema.items() if _is_portable(key, value)}
    if "type" not in kept:
        return _any_value(_LIST_LEVELS) | kept
    if kept["type"] == "array":
        kept["items"] = portable(kept.get("items", {}))
    if "properties" in kept:
        kept["properties"] = {name: portable(it) for name, it in kept["properties"].items()}
    return kept


def _is_portable(key: str, value: Any) -> bool:
    if key in ("minimum", "maximum"):
        return bool(abs(value) <= LARGEST_IN_JSON)
    return key != "additionalProperties"


def _any_value(list_levels: int) -> Schema:
    kinds: list[Schema] = [{"type": it} for it in ("object", "string", "number", "boolean")]
    if list_levels:
        kinds.append({"type": "array", "items": _any_value(list_levels - 1)})
    return {"anyOf": kinds}
