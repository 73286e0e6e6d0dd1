"""Flint's checks of entities."""

import math
from operator import attrgetter
from typing import Any

from tickproof.client.causes import because, events_since
from tickproof.formats.expectations import Signal
from tickproof.formats.flint.entries import EntityCheck
from tickproof.nbt.structure import cell_of
from tickproof.testing.case import Attempt, spelt

_MOST = 100_000
_SHOWN = 3
_CHANGES = {
    "entity_added": "added",
    "entity_pushed": "pushed",
    "entity_teleported": "teleported",
    "entity_removed": "removed",
}

Entity = dict[str, Any]


def check_entities(attempt: Attempt, check: EntityCheck, uuid: str | None, label: str) -> bool:
    """Check the entity with this UUID, or else all of the check's type. Fail if that is wrong."""
    which = {"uuid": uuid} if uuid else {"type": check.type}
    found = attempt.client.call("entities", which | {"limit": _MOST}).value["entities"]
    if _holds(check, found):
        return True
    name = check.entity_alias or _short(check.type)
    point = found[0]["pos"] if found else check.pos or (0, 0, 0)
    values = _expected(check), ", ".join(map(_actual, found[:_SHOWN])) or "none"
    place = f"the entity {name}, checked by {label}"
    attempt.fail(Signal(name, [cell_of(point)]), place, values, _cause(attempt, which))
    return False


def _holds(check: EntityCheck, found: list[Entity]) -> bool:
    if not (check.exists and found):
        return not found and (not check.exists or check.count == 0)
    return check.count in {None, len(found)} and all(
        check.type in {None, it["type"]}
        and math.dist(check.pos or it["pos"], it["pos"]) <= check.position_tolerance
        for it in found
    )


def _expected(check: EntityCheck) -> str:
    if not check.exists:
        return "none"
    count = "" if check.count is None else f"{check.count} "
    near = f" within {check.position_tolerance} of {spelt(check.pos)}" if check.pos else ""
    return f"{count}{_short(check.type)}{near}"


def _actual(entity: Entity) -> str:
    return f"{_short(entity['type'])} at {spelt([round(at, 3) for at in entity['pos']])}"


def _short(entity_type: str | None) -> str:
    return (entity_type or "it").removeprefix("minecraft:")


def _cause(attempt: Attempt, which: dict[str, Any]) -> tuple[str, int | None]:
    client, start = attempt.client, attempt.start
    events = (it for kind in _CHANGES for it in events_since(client, start.seq, kind))
    own = (it for it in events if which.items() <= it.data.items())
    last = max(own, key=attrgetter("seq"), default=None)
    if last is None:
        return "Nothing ever added one.", None
    when = f"in tick {last.time - start.time} (event {last.seq})"
    return f"It was {_CHANGES[last.type]} {when}, {because(client, last.seq, start)}.", last.seq
