"""The first place where two structures disagree, whichever formats they came from."""

from collections.abc import Iterator
from itertools import zip_longest

from tickproof import nbt
from tickproof.nbt.fields import without
from tickproof.snapshots.divergence import Divergence, in_tags
from tickproof.structures.grid import EMPTY
from tickproof.structures.hanging import moved


def in_structures(left: nbt.Structure, right: nbt.Structure) -> Divergence | None:
    """Compare blocks, then entities in order, then ticks. Air and UUIDs play no part."""
    return next(filter(None, _differences(left, right)), None)


def _differences(left: nbt.Structure, right: nbt.Structure) -> Iterator[Divergence | None]:
    ours, theirs = (
        {it.pos: it for it in side.blocks if it.state not in EMPTY} for side in (left, right)
    )
    for pos in sorted(ours.keys() | theirs.keys()):
        one, other = (side.get(pos, nbt.Block(pos, "minecraft:air")) for side in (ours, theirs))
        if one.state != other.state:
            yield Divergence(block=pos, field="state", left=one.state, right=other.state)
        elif one.nbt or other.nbt:
            # The block says which block entity it has, so a file need not.
            yield in_tags(
                *(without(it.nbt or nbt.Compound(), "id") for it in (one, other)), block=pos
            )
    entities = ([moved(it, (0, 0, 0)) for it in side.entities] for side in (left, right))
    for number, pair in enumerate(zip_longest(*entities, fillvalue=nbt.Compound())):
        yield in_tags(*pair, entity=number)
    for ticks in zip_longest(
        *(sorted(side.ticks, key=lambda it: it.kind) for side in (left, right))
    ):
        if ticks[0] != ticks[1]:
            first, second = (tick and tick._asdict() for tick in ticks)
            yield Divergence(field="ticks", left=first, right=second)
