"""The part of a world that a case watches, and its state between ticks."""

import re
import struct
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tickproof.formats.conformance import (
    BlockChanged,
    Cell,
    Change,
    EntityMoved,
    EntityRemoved,
    InventoryChanged,
    Point,
)
from tickproof.nbt.box import Box
from tickproof.testing.clearing import box_args

AIR = "minecraft:air"
MAX_CELLS = 1 << 20
"""The most cells that one call may read."""
MAX_RESULTS = 100_000

_MARGIN = 4
_MIN_MOVEMENT = 1e-9
_UUID_INTS = re.compile(r"\[I; (-?\d+), (-?\d+), (-?\d+), (-?\d+)\]$")

Call = tuple[str, dict[str, Any]]
Value = dict[str, Any]


def shifted(cell: Cell, by: Cell, sign: int = 1) -> Cell:
    """A cell moved by an offset, or with `sign=-1` back by it."""
    return cell[0] + sign * by[0], cell[1] + sign * by[1], cell[2] + sign * by[2]


@dataclass(frozen=True)
class WindowState:
    """A window between two ticks. Cells are in world coordinates, entities in the case's."""

    blocks: dict[Cell, str]
    slots: dict[tuple[Cell, int], str]
    entities: dict[int, EntityMoved]


class Window:
    """The box that is compared: a structure's, plus a margin. Entities are numbered from 1."""

    def __init__(self, origin: Cell, size: Cell, *, entities: bool) -> None:
        self.origin = origin
        self.box = Box(origin, shifted(origin, size)).grown(_MARGIN)
        self._watches_entities = entities
        self._numbers: dict[str, int] = {}

    def number(self, entity_uuid: str) -> int:
        """An entity's id in the trace. An entity that is new gets the next free one."""
        return self._numbers.setdefault(entity_uuid, len(self._numbers) + 1)

    def relative(self, point: Point) -> Point:
        x, y, z = (float(value) - start for value, start in zip(point, self.origin, strict=True))
        return x, y, z

    def reads(self) -> list[Call]:
        """The calls whose values `state` takes."""
        calls = [
            ("blocks", box_args(self.box) | {"limit": MAX_CELLS}),
            ("containers", box_args(self.box) | {"limit": MAX_RESULTS}),
        ]
        return calls + self.entity_reads(nbt=False) if self._watches_entities else calls

    def entity_reads(self, *, nbt: bool) -> list[Call]:
        """The calls whose values `entities_inside` takes."""
        # An entity counts if its hitbox touches the window, and only a selector tests hitboxes.
        (x, y, z), (dx, dy, dz) = self.box.low, shifted(self.box.high, self.box.low, -1)
        selector = f"@e[x={x},y={y},z={z},dx={dx},dy={dy},dz={dz}]"
        return [
            ("entities", {"limit": MAX_RESULTS, "nbt": nbt}),
            ("cmd", {"command": f"execute as {selector} run data get entity @s UUID"}),
        ]

    def state(self, values: list[Value]) -> WindowState:
        blocks, containers, *entities = values
        palette = blocks["palette"]
        return WindowState(
            {(x, y, z): palette[index] for x, y, z, index in blocks["blocks"]},
            {
                (tuple(container["pos"]), item["slot"]): f"{item['count']}x {item['id']}"
                for container in containers["containers"]
                if "block" in container
                for item in container["items"]
            },
            {each.id: each for each in map(self._entity, entities_inside(*entities))}
            if entities
            else {},
        )

    def changes(self, before: WindowState, after: WindowState) -> Iterator[Change]:
        """The net changes from one state to the next."""
        for cell in sorted({cell for cell, _ in before.blocks.items() ^ after.blocks.items()}):
            states = before.blocks.get(cell, AIR), after.blocks.get(cell, AIR)
            yield BlockChanged(shifted(cell, self.origin, -1), *states)
        for cell, slot in sorted({key for key, _ in before.slots.items() ^ after.slots.items()}):
            stacks = before.slots.get((cell, slot), ""), after.slots.get((cell, slot), "")
            yield InventoryChanged(shifted(cell, self.origin, -1), slot, *stacks)
        for number, entity in after.entities.items():
            earlier = before.entities.get(number)
            if earlier is None or not close(earlier.pos, entity.pos, _MIN_MOVEMENT):
                yield entity
        yield from map(EntityRemoved, sorted(before.entities.keys() - after.entities.keys()))

    def _entity(self, entity: Value) -> EntityMoved:
        vx, vy, vz = map(float, entity["vel"])
        position = self.relative(entity["pos"])
        return EntityMoved(self.number(entity["uuid"]), entity["type"], position, (vx, vy, vz))


def entities_inside(listed: Value, selected: Value) -> list[Value]:
    """The listed entities that the selector found, in tick order."""
    found = {
        str(uuid.UUID(bytes=struct.pack(">4i", *map(int, match.groups()))))
        for message in selected["messages"]
        if (match := _UUID_INTS.search(message))
    }
    return [entity for entity in listed["entities"] if entity["uuid"] in found]


def close(first: Point, second: Point, tolerance: float) -> bool:
    """Whether no component differs by more than the tolerance."""
    return all(abs(a - b) <= tolerance for a, b in zip(first, second, strict=True))
