"""Comparing the state that the events lead to with a later keyframe, for the `machine` check."""

from collections.abc import Iterator, Sequence

from tickproof.evidence.world import Fields, WorldState
from tickproof.formats.events import Event


class Machine(WorldState):
    """The world as a keyframe and the logged changes since then explain it."""

    def __init__(self, keyframe: Event) -> None:
        super().__init__()
        self.apply(keyframe)

    def differences(self, seen: WorldState) -> Iterator[str]:
        """Say how a later keyframe differs from what the log led to."""
        for pos in sorted(self.blocks.keys() | seen.blocks.keys()):
            expected, found = self.state_at(pos), seen.state_at(pos)
            if expected != found:
                yield f"block {' '.join(map(str, pos))} is {found}, not {expected}"
        for uuid in sorted(self.entities.keys() | seen.entities.keys()):
            was, now = self.entities.get(uuid), seen.entities.get(uuid)
            if now is None:
                yield f"entity {uuid} is gone"
            elif was is None:
                yield f"entity {uuid} has appeared"
            elif (was.get("items") or []) != (now.get("items") or []):
                yield f"entity {uuid} holds other items"
            elif was["pos"] != now["pos"]:
                yield f"entity {uuid} is elsewhere"

    def _update_entity(self, data: Fields) -> Sequence[str]:
        if (known := self.entities.get(data["uuid"])) is None:
            return super()._update_entity(data)
        # Taking its items too would hide a change of them that no event told of.
        known["pos"] = data["pos"]
        return (data["uuid"],)
