"""The watched regions as the log has them, to find changes that it never told of."""

from collections.abc import Iterator
from typing import Any

from tickproof.formats.events import Event

_AIR = frozenset({"minecraft:air", "minecraft:cave_air", "minecraft:void_air"})

STATE_CHANGES = frozenset({"block_change", "entity_added", "entity_removed", "inventory_change"})
SIGHTINGS = frozenset({"entity_entered", "entity_sample"})


def is_reload(event: Event) -> bool:
    """Tell whether an entity only left or came back with its chunk."""
    if event.type == "entity_removed":
        return str(event.data["reason"]).startswith("UNLOADED")
    return event.type == "entity_added" and bool(event.data["loaded"])


class Machine:
    """Block states and followed entities, from a keyframe and the changes since."""

    def __init__(self, keyframe: Event) -> None:
        self._blocks = {tuple(block["pos"]): block["state"] for block in keyframe.data["blocks"]}
        self._items: dict[str, Any] = {}
        self._places: dict[str, Any] = {}
        for entity in keyframe.data["entities"]:
            self.follow(entity)
        self._regions = [
            (region["corner"], region["opposite"])
            for region in keyframe.data["watch"]["regions"]
            if region["blocks"]
        ]

    def apply(self, event: Event) -> None:
        """Take one of STATE_CHANGES. A reload changes nothing, so what it altered is noticed."""
        data = event.data
        if event.type == "block_change":
            self._set_block(tuple(data["pos"]), data["to"])
        elif event.type == "inventory_change":
            if data.get("uuid") in self._items:
                self._items[data["uuid"]] = data["after"]
        elif is_reload(event):
            return
        elif event.type == "entity_removed":
            self._items.pop(data["uuid"], None)
            self._places.pop(data["uuid"], None)
        elif "nbt" in data:
            self.follow(data)

    def follow(self, entity: dict[str, Any]) -> None:
        """Take the data of one of SIGHTINGS."""
        uuid = entity["uuid"]
        self._places[uuid] = entity["pos"]
        if uuid not in self._items:
            self._items[uuid] = entity.get("items") or []

    def differences(self, seen: "Machine") -> Iterator[str]:
        """Say how a later keyframe differs from what the log led to."""
        for pos in sorted(self._blocks.keys() | seen._blocks.keys()):
            expected, found = self._blocks.get(pos, "air"), seen._blocks.get(pos, "air")
            if expected != found:
                yield f"block {' '.join(map(str, pos))} is {found}, not {expected}"
        for uuid in sorted(self._items.keys() | seen._items.keys()):
            if uuid not in seen._items:
                yield f"entity {uuid} is gone"
            elif uuid not in self._items:
                yield f"entity {uuid} has appeared"
            elif self._items[uuid] != seen._items[uuid]:
                yield f"entity {uuid} holds other items"
            elif self._places[uuid] != seen._places[uuid]:
                yield f"entity {uuid} is elsewhere"

    def _set_block(self, pos: tuple[int, ...], state: str) -> None:
        if state in _AIR:
            self._blocks.pop(pos, None)
        elif pos in self._blocks or self._watches(pos):  # Links from outside are logged too.
            self._blocks[pos] = state

    def _watches(self, pos: tuple[int, ...]) -> bool:
        return any(
            all(min(a, b) <= at <= max(a, b) for at, a, b in zip(pos, *box, strict=True))
            for box in self._regions
        )
