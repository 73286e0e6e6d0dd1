"""Events and their origins in a few words, for reasons and listings."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.checks import counted
from tickproof.evidence.index import Origin
from tickproof.formats.block_states import block_id, properties
from tickproof.formats.events import Event

_LONGEST = 160

Data = Mapping[str, Any]


def describe(event: Event) -> str:
    """Say what an event tells, without its type."""
    try:
        text = _WORDINGS.get(event.type, _fields)(event.data)
    except MALFORMED:
        return ""
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."


def describe_origin(origin: Origin) -> str:
    """Say who caused an event."""
    root = origin.root
    if origin.kind == "call":
        return f"call {origin.call} ({root.data.get('op')})"
    if origin.kind == "foreign":
        return f"nobody's call: {root.type} {root.seq} ({describe(root)})"
    return "something before the run" if root.cause else "nothing that is known"


def _short(name: str) -> str:
    return name.removeprefix("minecraft:")


def _pos(pos: list[float]) -> str:
    return " ".join(str(round(value, 2)) for value in pos)


def _entity(data: Data) -> str:
    return f"{_short(data['type'])} {data['uuid'][:8]}"


def _holder(data: Data | None) -> str:
    if data is None:
        return "nowhere"
    return str(data["uuid"][:8]) if "uuid" in data else _pos(data["pos"])


def _block(data: Data) -> str:
    return f"{_short(block_id(data['block']))} at {_pos(data['pos'])}"


def _use(data: Data) -> str:
    item = f"{data['item']} on " if "item" in data else ""
    return f"{data['actor']['name']} uses {item}{_block(data)}"


def _item(data: Data) -> str:
    label = f": {data['label']}" if "label" in data else ""
    return f"[{data['index']}] {data['op']}{label}"


def _change(data: Data) -> str:
    before, after = (_short(block_id(data[side])) for side in ("from", "to"))
    if before != after:
        return f"{before} to {after} at {_pos(data['pos'])}"
    changed = ", ".join(it for it in properties(data["to"]) if it not in properties(data["from"]))
    return f"{after} to {changed} at {_pos(data['pos'])}"


def _inventory(data: Data) -> str:
    """What came and went, first so that a narrow row shows it: `+1 bow in chest at 5 -60 19`."""
    gained = Counter[str]()
    for side, sign in (("after", 1), ("before", -1)):
        for stack in data[side]:
            gained[_short(stack["id"])] += sign * stack["count"]
    changes = ", ".join(f"{count:+} {name}" for name, count in gained.items() if count)
    holder = _entity(data) if "uuid" in data else _block(data)
    return f"{changes or 'same counts'} in {holder}"


def _fields(data: Data) -> str:
    """Word a type that has no entry below: its plain fields, and its position."""
    plain = (item for item in data.items() if isinstance(item[1], str | int | float))
    text = ", ".join(f"{name} {_short(str(value))}" for name, value in plain if name != "key")
    return f"{text} at {_pos(data['pos'])}".lstrip() if "pos" in data else text


_WORDINGS: dict[str, Callable[[Data], str]] = {
    "session_start": lambda d: f"Minecraft {d['minecraft']}, Tickproof {d['version']}",
    "phase": lambda d: f"{d['from']} to {d['to']}",
    "keyframe": lambda d: f"{len(d['blocks'])} blocks, {len(d['entities'])} entities",
    "call": lambda d: f"{d['op']} {d['id']}",
    "result": lambda d: f"{d['id']} {d['error'] or 'ok'}",
    "batch_item": _item,
    "command": lambda d: f"{d['origin']}: {d['command']}",
    "block_use": _use,
    "block_attack": lambda d: f"{d['actor']['name']} punches {_block(d)}",
    "block_change": _change,
    "block_data_change": _block,
    "block_event": _block,
    "block_tick": _block,
    "fluid_tick": _block,
    "entity_added": lambda d: f"{_entity(d)} at {_pos(d['pos'])}",
    "entity_entered": lambda d: f"{_entity(d)} enters {d['region']}",
    "entity_exit": lambda d: f"{_entity(d)} leaves {d['region']}",
    "entity_sample": lambda d: f"{_entity(d)} at {_pos(d['pos'])}",
    "entity_pushed": lambda d: f"{_entity(d)} by {d['by']}",
    "entity_teleported": lambda d: f"{_entity(d)} to {_pos(d['to'])}",
    "entity_data_change": lambda d: f"{', '.join(d['changed'])} of {_entity(d)}",
    "entity_removed": lambda d: f"{_entity(d)} {d['reason'].lower()} at {_pos(d['pos'])}",
    "item_transfer": lambda d: f"from {_holder(d['from'])} to {_holder(d['to'])}",
    "inventory_change": _inventory,
    "tick_order": lambda d: f"{len(d['uuids'])} entities",
    "chat": lambda d: f"{d['actor']['name']}: {d['text']}",
    "mark": lambda d: f"{d['label']}",
    "probe_load": lambda d: f"{d['name']} {d['sha256'][:12]}",
    "probe_scan": lambda d: f"{d['probe']} reads {len(d['state']) + len(d['contents'])} anew",
    "probe_write": lambda d: f"{d['probe']} {d['kind']} {json.dumps(d['data'])}",
    "probe_read": lambda d: counted(len(d["indexes"]), "observation"),
    "probe_unload": lambda d: f"{d['name']}: {d['error'] or d['reason']}",
    "not_modelled": lambda d: f"{d['what']} at {_pos(d['pos'])}",
    "stall": lambda d: f"in {d['probe'] or d['in']}: {d['error'] or 'it cannot keep up'}",
    "stall_end": lambda _: "the server keeps up again",
    "access_denied": lambda d: f"{d['transport']}: {d['reason']}",
    "hook_error": lambda d: f"{d['hook']}: {d['error']}",
}
