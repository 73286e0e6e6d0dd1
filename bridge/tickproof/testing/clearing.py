"""Empties a scratch world, so that what runs next finds nothing of what ran before."""

from itertools import pairwise, product

from tickproof.client import Client
from tickproof.formats import game_data
from tickproof.nbt.box import Box
from tickproof.structures.placed import OVERWORLD, block_args

MARGIN = 16
"""How far around a machine the world is loaded and cleared: parts of it can fly out."""

_LONGEST_DELAY = 200
"""Ticks to run until a cleared machine's scheduled ticks are gone. A burnt-out torch waits 160."""
_PERIOD = 80
"""Some blocks act when the game time is a multiple of this, or of a divisor."""
_MOST = 100_000
_ON_BLOCKS_AND_ENTITIES = frozenset(
    {"setblock", "fill", "clone", "data", "item", "summon", "kill", "tp", "teleport", "tag"}
    | {"execute", "say", "tellraw"}
)
_ELSEWHERE = frozenset({"storage", "score", "bossbar", "function", "in"})


def can_undo(command: str) -> bool:
    """Whether clearing undoes a command. It does not reach game rules, storage or scores."""
    words = command.strip().removeprefix("/").split()
    names = {word for before, word in pairwise(["run", *words]) if before == "run"}
    return names <= _ON_BLOCKS_AND_ENTITIES and _ELSEWHERE.isdisjoint(words)


def box_args(box: Box) -> dict[str, list[int]]:
    """A box as an operation's arguments, cut to the world's height."""
    (x0, y0, z0), (x1, y1, z1) = box.low, box.high
    lowest, highest = heights()
    return {"corner": [x0, max(y0, lowest), z0], "opposite": [x1, min(y1, highest), z1]}


def heights() -> tuple[int, int]:
    """The overworld's lowest and highest y."""
    return game_data.heights(OVERWORLD) or (0, 0)


class ScratchWorld:
    """The world of a lab of our own, in which everything may be removed."""

    def __init__(self, client: Client) -> None:
        self.client = client
        state = client.call("state").value
        self.engine: str = state["engine"]
        self.chooses_ids = "entity_ids" in state["capabilities"]
        self._chunks: set[tuple[int, int]] = set()

    def clear(self, box: Box) -> None:
        """Load and freeze the world around a box, with no block, entity or scheduled tick."""
        around = box.grown(MARGIN)
        self.client.call("load", box_args(around))
        (x0, _, z0), (x1, _, z1) = around.low, around.high
        delay = _LONGEST_DELAY if self._chunks else 0
        self._chunks.update(product(range(x0 >> 4, (x1 >> 4) + 1), range(z0 >> 4, (z1 >> 4) + 1)))
        time = self._remove_all()
        if ticks := delay + -(time + delay) % _PERIOD:
            self.client.call("step", {"ticks": ticks})

    def _remove_all(self) -> int:
        """Return the game time."""
        lowest, highest = heights()
        columns = (
            Box((x * 16, lowest, z * 16), (x * 16 + 15, highest, z * 16 + 15))
            for x, z in self._chunks
        )
        reads = [("blocks", box_args(column) | {"limit": _MOST}) for column in columns]
        reply = self.client.batch([("freeze", {}), ("entities", {"limit": _MOST}), *reads])
        _, listed, *pages = (result["value"] for result in reply.value["results"])
        cells = sorted(block[:3] for page in pages for block in page["blocks"])
        air = block_args([{"pos": cell, "state": "minecraft:air"} for cell in cells])
        types = sorted({entity["type"] for entity in listed["entities"]})
        self.client.batch([("place", air), *(("discard", {"types": [it]}) for it in types)])
        return reply.receipt.time
