"""The one reader of structure files, which tells a format by its content."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nbtlib.tag import Compound

from tickproof.nbt import structure_files
from tickproof.nbt.documents import decode_nbt, read_limited, reading
from tickproof.nbt.saves import open_save
from tickproof.nbt.structure import UNVERSIONED, Position, Structure
from tickproof.structures import foreign, litematic, sponge, versions
from tickproof.structures.upgrade import upgrade


class Format(NamedTuple):
    """A format that is read."""

    name: str
    marks: set[str]
    """Root tags of which any one shows that a file has this format."""
    data_version: Callable[[Compound], int]
    from_tag: Callable[[Compound], Structure]


GAME = Format(
    "structure",
    {"size", "blocks", "palette", "palettes"},
    structure_files.data_version,
    structure_files.structure_from_tag,
)
_FORMATS = (
    Format("Litematica schematic", {"Regions"}, litematic.data_version, litematic.from_tag),
    Format("Sponge schematic", {"Schematic", "Width"}, sponge.data_version, sponge.from_tag),
    GAME,
)


@contextmanager
def _no_collections() -> Iterator[None]:
    """Making a million tuples would set the garbage collector off again and again, for nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # These two calls move them to the oldest generation, which spares two scans of them all.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()


@_no_collections()
def read_structure(
    path: Path, *, data_version: int | None = None, stored: bool = False
) -> Structure:
    """Read a `.nbt`, `.snbt`, `.litematic` or `.schem` file, whatever its name.

    Args:
        path: The file.
        data_version: The version to read it as, in place of the one that it names.
        stored: Whether it is a fixture's. Tickproof once took the game's own format there at any
            version, so such a file is read as the nearest version that is known.

    Returns:
        Its content, counted from its lowest corner and brought up to 26.2.

    Raises:
        BadInput: The file is damaged, too old or too new, or is something else, which the error
            then names.
    """
    root = _root(path)
    form = format_of(root)
    if form is None:
        raise foreign.refusal(path, foreign.by_tags(root) or foreign.OTHER_NBT)
    with reading(f"{path} is not a valid {form.name}"):
        named = data_version or form.data_version(root)
        version = _readable(named, path, stored=stored and form is GAME)
        return upgrade(replace(form.from_tag(root), data_version=version))


def read_save(
    path: Path, first: Position, second: Position, dimension: str, *, stored: bool = False
) -> Structure:
    """Read a box of a world's folder or ZIP, as `read_structure` reads a file.

    Args:
        path: The world.
        first: One corner of the box.
        second: The opposite one, included.
        dimension: The box's dimension.
        stored: Whether it is a fixture's, whose chunks may be newer than 26.2.

    Raises:
        BadInput: The world is damaged, too old or too new, or has no chunk there.
    """

    def convert(part: Structure) -> Structure:
        is_kept = stored and part.data_version > versions.CURRENT
        version = _readable(part.data_version, f"A chunk of {path}", stored=is_kept)
        return upgrade(replace(part, data_version=version))

    with open_save(path) as save:
        return save.read_box(first, second, dimension, convert)


def _readable(version: int, source: object, *, stored: bool) -> int:
    if version == UNVERSIONED:
        return version
    if not stored:
        versions.require_known(version, source)
    return min(max(version, versions.OLDEST), versions.CURRENT)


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
