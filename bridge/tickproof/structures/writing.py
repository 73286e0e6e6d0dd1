"""Writes a structure in the format that a file's name asks for."""

from collections.abc import Callable
from pathlib import Path

from nbtlib.tag import Compound

from tickproof.nbt import Structure, compress, structure_snbt, structure_tag, write_nbt
from tickproof.structures import litematic, sponge

_BINARY: dict[str, Callable[[Structure, str], bytes]] = {
    ".litematic": lambda structure, name: _packed(litematic.to_tag(structure, name)),
    ".schem": lambda structure, name: _packed(sponge.to_tag(structure, name)),
    ".nbt": lambda structure, _: _packed(structure_tag(structure)),
}


def encode_structure(structure: Structure, path: Path) -> bytes:
    """Return the content of a `.litematic`, `.schem` or `.nbt` file, or for any other name SNBT.

    Equal structures give equal bytes. A `.schem` has no place for scheduled ticks.

    Raises:
        BadInput: The structure is too large for the format.
    """
    encode = _BINARY.get(path.suffix.lower())
    return encode(structure, path.stem) if encode else structure_snbt(structure).encode()


def _packed(root: Compound) -> bytes:
    return compress(write_nbt(root))
