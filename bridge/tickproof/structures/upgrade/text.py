"""Text, such as a name or a sign's line. It was a string of JSON, and is now NBT."""

import json
from typing import Any

from nbtlib.tag import Byte, Compound, Double, Int, String

from tickproof.nbt.tags import Tag, list_of

_CLICK_VALUES = {
    "open_url": "url",
    "open_file": "path",
    "run_command": "command",
    "suggest_command": "command",
    "change_page": "page",
}
_PLAIN_KEYS = ("extra", "with")


def as_json(literal: str) -> String:
    """Return plain words as the JSON of a text."""
    return String(json.dumps({"text": str(literal)}))


def from_json(old: Tag) -> Tag:
    """Return a text as NBT. A string that is not JSON is taken as plain words."""
    if not isinstance(old, String):
        return old
    try:
        value = json.loads(old)
        if value is None:
            return String("")
        return _tag(_text(value)) if isinstance(value, str | list | dict) else old
    except (ValueError, RecursionError):
        return old


def _text(value: Any) -> Any:
    """Spell a text as the game would save it, so that equal names make stacks that merge."""
    if isinstance(value, list):
        return list(map(_text, value))
    if not isinstance(value, dict):
        return value
    if value.keys() == {"text"}:
        return str(value["text"])
    for key in value.keys() & _PLAIN_KEYS:
        value[key] = _text(value[key])
    if isinstance(click := value.pop("clickEvent", None), dict):
        value["click_event"] = _click(click)
    if isinstance(hover := value.pop("hoverEvent", None), dict):
        value["hover_event"] = _hover(hover)
    return value


def _click(event: dict[str, Any]) -> dict[str, Any]:
    key, value = _CLICK_VALUES.get(str(event.get("action")), "value"), event.get("value")
    is_page = key == "page" and str(value).isdecimal()
    return {"action": event.get("action"), key: int(str(value)) if is_page else value}


def _hover(event: dict[str, Any]) -> dict[str, Any]:
    action, contents = event.get("action"), event.get("contents", event.get("value"))
    if action == "show_text":
        return {"action": action, "value": _text(contents)}
    shown = contents if isinstance(contents, dict) else {"id": contents}
    if action == "show_entity":
        shown = {"id": shown.get("type"), "uuid": shown.get("id"), "name": shown.get("name")}
    return {"action": action, **shown}


def _tag(value: Any) -> Tag:
    if isinstance(value, dict):
        return Compound({key: _tag(it) for key, it in value.items() if it is not None})
    if isinstance(value, list):
        return list_of(_tag(it) for it in value if it is not None)
    return {bool: Byte, int: Int, float: Double, str: String}[type(value)](value)
