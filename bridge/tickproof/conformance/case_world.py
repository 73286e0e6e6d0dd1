"""Sets cases up on a server of their own, one after another, each in empty space."""

from tickproof import nbt
from tickproof.client import Client
from tickproof.conformance.window import AIR, MAX_CELLS, MAX_RESULTS, Window, box_args, slices
from tickproof.formats.conformance import Case, Cell
from tickproof.nbt.box import Box

_MODES = {"in-world": "silent", "quiet": "quiet", "paste": "paste"}

_SURROUNDINGS = 16
"""How far around a window the world is loaded and cleared: a machine can fly out of it."""
_LONGEST_DELAY = 200
"""Ticks to run until a cleared build's scheduled ticks are gone. A burnt-out torch waits 160."""


class CaseWorld:
    """A frozen scratch world, which is cleared before each case."""

    def __init__(self, client: Client) -> None:
        self.client = client
        state = client.call("state").value
        self.engine: str = state["engine"]
        self.chooses_ids = "entity_ids" in state["capabilities"]
        self._used: Box | None = None

    def set_up(self, case: Case, structure: nbt.Structure) -> Window:
        """Bring the world to just before the case's tick 0."""
        window = Window(case.origin, structure.size, entities=case.entities)
        self._clear(window.box.grown(_SURROUNDINGS))
        blocks = [
            {"pos": block.pos, "state": block.state}
            | ({} if block.nbt is None else {"nbt": nbt.canonical_snbt(block.nbt)})
            for block in structure.blocks
        ]
        mode = _MODES[case.placement]
        self.client.call("place", {"blocks": blocks, "origin": case.origin, "mode": mode})
        for entity_uuid in self._spawn(case, structure):
            window.number(entity_uuid)
        if case.warmup:
            self.client.call("step", {"ticks": case.warmup})
        return window

    def _spawn(self, case: Case, structure: nbt.Structure) -> list[str]:
        entities = [_entity_snbt(entity, case.origin) for entity in structure.entities]
        first_id = case.first_id if self.chooses_ids else None
        spawned = self.client.call("spawn", {"entities": entities, "first_id": first_id})
        return list(spawned.value["uuids"])

    def _clear(self, box: Box) -> None:
        self.client.call("load", box_args(box))
        self.client.call("freeze")
        for each in dict.fromkeys([self._used or box, box]):
            self._clear_blocks(each)
        self._used = box
        entities = self.client.call("entities", {"limit": MAX_RESULTS}).value["entities"]
        if types := sorted({entity["type"] for entity in entities}):
            self.client.call("discard", {"types": types})
        self.client.call("step", {"ticks": _LONGEST_DELAY})

    def _clear_blocks(self, box: Box) -> None:
        for part in slices(box):
            found = self.client.call("blocks", box_args(part) | {"limit": MAX_CELLS}).value[
                "blocks"
            ]
            if found:
                air = [{"pos": block[:3], "state": AIR} for block in found]
                self.client.call("place", {"blocks": air, "mode": "silent"})


def _entity_snbt(entity: nbt.Entity, origin: Cell) -> str:
    pos = nbt.list_of(nbt.Double(at + start) for at, start in zip(entity.pos, origin, strict=True))
    return nbt.canonical_snbt(nbt.Compound({**entity.nbt, "Pos": pos}))
