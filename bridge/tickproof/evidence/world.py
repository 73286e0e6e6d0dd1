"""The state of the watched regions, rebuilt from events.

The `machine` check, the state chain and the report's scene are views of it.
"""

from collections.abc import Sequence
from typing import Any

from tickproof.formats.block_states import AIR, block_id
from tickproof.formats.event_types import EVENT_TYPES
from tickproof.formats.events import Event
from tickproof.formats.spec import Box

Pos = tuple[int, ...]
Fields = dict[str, Any]


class WorldState:
    """Blocks and followed entities, from the last keyframe and the events since."""

    def __init__(self) -> None:
        self.blocks: dict[Pos, Fields] = {}
        """Each block's `state`, `nbt` and `items`, as far as they are known. Air has no state."""
        self.entities: dict[str, Fields] = {}
        """Each entity's latest `type`, `pos`, `vel`, `nbt` and `items`, by its UUID."""
        self.order: list[str] = []
        """The UUIDs in tick order, as last logged."""
        self._regions: list[Box] = []

    def apply(self, event: Event) -> Sequence[Pos | str]:
        """Take the next event, and return the positions and UUIDs that it may have changed."""
        data, kind = event.data, EVENT_TYPES.get(event.type)
        match kind and kind.updates:
            case "entity":
                return self._update_entity(data)
            case "block":
                return self._change_block(tuple(data["pos"]), data["from"], data["to"])
            case "block_data" if tuple(data["pos"]) in self.blocks:
                self.blocks[tuple(data["pos"])]["nbt"] = data["nbt"]
                return (tuple(data["pos"]),)
            case "addition" if "nbt" in data:  # Only a followed entity is logged with its NBT.
                return self._update_entity(data)
            case "removal" if self.entities.pop(data["uuid"], None):
                return (data["uuid"],)
            case "items" if "pos" in data:
                self.blocks.setdefault(tuple(data["pos"]), {})["items"] = data["after"]
                return (tuple(data["pos"]),)
            case "items" if data["uuid"] in self.entities:
                self.entities[data["uuid"]]["items"] = data["after"]
                return (data["uuid"],)
            case "order":
                self.order = data["uuids"]
            case "everything":
                return self._reset(data)
        return ()

    def state_at(self, pos: Pos) -> str:
        """Return a block's state, or `air`."""
        return self.blocks.get(pos, {}).get("state") or "air"

    def _reset(self, keyframe: Fields) -> Sequence[Pos | str]:
        before: list[Pos | str] = [*self.blocks, *self.entities]
        regions = keyframe["watch"]["regions"]
        self._regions = [Box(it["corner"], it["opposite"]) for it in regions if it["blocks"]]
        self.blocks = {tuple(block["pos"]): dict(block) for block in keyframe["blocks"]}
        self.entities = {entity["uuid"]: dict(entity) for entity in keyframe["entities"]}
        self.order = list(self.entities)
        return list(dict.fromkeys([*before, *self.blocks, *self.entities]))

    def _change_block(self, pos: Pos, old: str, new: str) -> Sequence[Pos]:
        block = self.blocks.get(pos, {})
        # A change outside the regions is logged too, if it leads to one inside.
        if "state" not in block and not any(region.holds(pos) for region in self._regions):
            return ()
        if not block or block_id(old) != block_id(new):
            block = self.blocks[pos] = {}
        block["state"] = None if new in AIR else new
        return (pos,)

    def _update_entity(self, data: Fields) -> Sequence[str]:
        self.entities.setdefault(data["uuid"], {}).update(data)
        return (data["uuid"],)
