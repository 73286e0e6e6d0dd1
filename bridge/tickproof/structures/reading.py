"""The one reader of structure files, which tells a format by its content."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from nbtlib.tag import Compound

from tickproof.nbt import structure_files
from tickproof.nbt.documents import decode_nbt, read_limited, reading
from tickproof.nbt.structure import Structure
from tickproof.structures import foreign, litematic, sponge


class Format(NamedTuple):
    """A format that is read."""

    name: str
    marks: set[str]
    """Root tags of which any one shows that a file has this format."""
    data_version: Callable[[Compound], int]
    from_tag: Callable[[Compound], Structure]


_FORMATS = (
    Format("Litematica schematic", {"Regions"}, litematic.data_version, litematic.from_tag),
    Format("Sponge schematic", {"Schematic", "Width"}, sponge.data_version, sponge.from_tag),
    Format(
        "structure",
        {"size", "blocks", "palette", "palettes"},
        structure_files.data_version,
        structure_files.structure_from_tag,
    ),
)


def read_structure(path: Path) -> Structure:
    """Read a `.nbt`, `.snbt`, `.litematic` or `.schem` file, whatever its name.

    Returns:
        Its content, counted from its lowest corner.

    Raises:
        BadInput: The file is damaged, or is something else, which the error then names.
    """
    root = _root(path)
    form = format_of(root)
    if form is None:
        raise foreign.refusal(path, foreign.by_tags(root) or foreign.OTHER_NBT)
    with reading(f"{path} is not a valid {form.name}"):
        return form.from_tag(root)


def format_of(root: Compound) -> Format | None:
    """Return the format of a file's root tag, or None if it is no structure that is read here."""
    if foreign.by_tags(root):
        return None
    return next((form for form in _FORMATS if form.marks & root.keys()), None)


def _root(path: Path) -> Compound:
    if kind := foreign.by_content(path):
        raise foreign.refusal(path, kind)
    with reading(path):
        return decode_nbt(read_limited(path))
