"""Structure files: the game's binary form, the same as SNBT, and its packed text form."""

from collections.abc import Iterable
from pathlib import Path

from nbtlib.tag import Compound, Double, Int, List, String

from tickproof.files import write_atomic
from tickproof.nbt.box import Box
from tickproof.nbt.compression import compress
from tickproof.nbt.documents import load_nbt, reading
from tickproof.nbt.fields import compounds, field, three_floats, three_ints, without
from tickproof.nbt.parser import parse_snbt
from tickproof.nbt.printer import canonical_snbt, to_snbt
from tickproof.nbt.states import command_state, packed_state, state_from_tag, state_tag
from tickproof.nbt.structure import (
    UNVERSIONED,
    Block,
    Entity,
    Position,
    Structure,
    cell_of,
    shifted,
)
from tickproof.nbt.tags import NbtError, Tag, list_of
from tickproof.nbt.ticks import TICK_KEYS, tick_tags, ticks_in
from tickproof.nbt.writer import write_nbt

_CONTENT = ("blocks", "data", "palette", "palettes", "entities", *TICK_KEYS.values())


def load_structure(path: Path) -> Structure:
    """Read a `.nbt` or `.snbt` structure file."""
    root = load_nbt(path)
    with reading(f"{path} is not a valid structure"):
        return structure_from_tag(root)


def save_structure(structure: Structure, path: Path) -> None:
    """Write a `.nbt` file in binary and any other as text. Equal structures give equal bytes."""
    if path.suffix == ".nbt":
        write_atomic(path, compress(write_nbt(structure_tag(structure))))
    else:
        write_atomic(path, structure_snbt(structure))


def structure_from_tag(root: Compound) -> Structure:
    """Read any of the three forms. Of several palettes, as a shipwreck has, the first is used.

    Blocks may lie beyond the stated size, since some tools cap it and the game places them anyway.
    """
    size = three_ints(root, "size")
    if "data" in root:
        blocks = [
            _block(entry, command_state(str(field(entry, "state", String))))
            for entry in compounds(root, "data")
        ]
    else:
        palette = _palette(root)
        blocks = [_block(entry, _look_up(entry, palette)) for entry in compounds(root, "blocks")]
    if blocks:
        x, y, z = map(
            max, Box.around([block.pos for block in blocks]).high, shifted(size, (-1,) * 3)
        )
        size = x + 1, y + 1, z + 1
    entities = tuple(map(_entity, compounds(root, "entities")))
    return Structure(
        size,
        tuple(blocks),
        entities,
        data_version(root),
        ticks=tuple(ticks_in(root)),
        root=without(root, *_CONTENT),
    )


def data_version(root: Compound) -> int:
    """Return the version of the game that saved a file."""
    return int(field(root, "DataVersion", Int, Int(UNVERSIONED)))


def structure_tag(structure: Structure) -> Compound:
    """Return the `blocks` and `palette` form, which binary files hold."""
    palette = {state: Int(index) for index, state in enumerate(_states(structure))}
    return Compound(
        DataVersion=Int(structure.data_version),
        size=_ints(structure.size),
        blocks=list_of(_block_tag(block, palette[block.state]) for block in structure.blocks),
        entities=list_of(map(_entity_tag, structure.entities)),
        palette=list_of(map(state_tag, palette)),
        **tick_tags(structure.ticks),
    )


def structure_snbt(structure: Structure) -> str:
    """Return the packed text form that the game exports, with one block or entity on a line."""
    blocks = (_block_tag(block, String(packed_state(block.state))) for block in structure.blocks)
    entries = [
        f"DataVersion: {structure.data_version}",
        f"size: {to_snbt(_ints(structure.size))}",
        f"data: {_lines(blocks)}",
        f"entities: {_lines(map(_entity_tag, structure.entities))}",
        f"palette: {_lines(String(packed_state(state)) for state in _states(structure))}",
        *(f"{key}: {_lines(tags)}" for key, tags in tick_tags(structure.ticks).items()),
    ]
    return "{\n    " + ",\n    ".join(entries) + "\n}\n"


def _palette(root: Compound) -> list[str]:
    if "palettes" in root:
        root = Compound(palette=field(root, "palettes", List).get(0, List()))
    field(root, "palette", List)
    return [state_from_tag(entry) for entry in compounds(root, "palette")]


def _look_up(entry: Compound, palette: list[str]) -> str:
    index = int(field(entry, "state", Int))
    if not 0 <= index < len(palette):
        raise NbtError(f"State {index} is not in the palette of {len(palette)}")
    return palette[index]


def _block(entry: Compound, state: str) -> Block:
    nbt = field(entry, "nbt", Compound) if "nbt" in entry else None
    return Block(three_ints(entry, "pos"), state, nbt)


def _entity(entry: Compound) -> Entity:
    pos = three_floats(entry, "pos")
    block_pos = three_ints(entry, "blockPos") if "blockPos" in entry else cell_of(pos)
    return Entity(pos, block_pos, field(entry, "nbt", Compound))


def _states(structure: Structure) -> Iterable[str]:
    return dict.fromkeys(block.state for block in structure.blocks)


def _block_tag(block: Block, state: Tag) -> Compound:
    entry = Compound(pos=_ints(block.pos), state=state)
    if block.nbt is not None:
        entry["nbt"] = _sorted(block.nbt)
    return entry


def _entity_tag(entity: Entity) -> Compound:
    pos = list_of(map(Double, entity.pos))
    return Compound(blockPos=_ints(entity.block_pos), pos=pos, nbt=_sorted(entity.nbt))


def _sorted(nbt: Compound) -> Compound:
    return parse_snbt(canonical_snbt(nbt))


def _ints(position: Position) -> List:
    return list_of(map(Int, position))


def _lines(tags: Iterable[Tag]) -> str:
    lines = ",".join(f"\n        {to_snbt(tag)}" for tag in tags)
    return f"[{lines}\n    ]" if lines else "[]"
