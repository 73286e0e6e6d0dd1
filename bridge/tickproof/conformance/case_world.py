"""Sets cases up on a server of their own, one after another, each in empty space."""

from tickproof import nbt
from tickproof.conformance.window import Window
from tickproof.formats.conformance import Case, Cell
from tickproof.testing.clearing import ScratchWorld

_MODES = {"in-world": "silent", "quiet": "quiet", "paste": "paste"}


class CaseWorld(ScratchWorld):
    """A frozen scratch world, which is cleared before each case."""

    def set_up(self, case: Case, structure: nbt.Structure) -> Window:
        """Bring the world to just before the case's tick 0."""
        window = Window(case.origin, structure.size, entities=case.entities)
        self.clear(window.box)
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


def _entity_snbt(entity: nbt.Entity, origin: Cell) -> str:
    pos = nbt.list_of(nbt.Double(at + start) for at, start in zip(entity.pos, origin, strict=True))
    return nbt.canonical_snbt(nbt.Compound({**entity.nbt, "Pos": pos}))
