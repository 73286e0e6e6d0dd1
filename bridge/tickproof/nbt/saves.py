"""Reading a saved world from its folder or ZIP. Nothing here opens a file for writing."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from pathlib import Path, PurePosixPath

from nbtlib.tag import Compound, Int, Long

from tickproof.nbt import chunks
from tickproof.nbt.box import Box
from tickproof.nbt.chunks import CHUNK_WIDTH
from tickproof.nbt.documents import load_nbt, reading
from tickproof.nbt.fields import field
from tickproof.nbt.region import REGION_WIDTH, Region, region_position
from tickproof.nbt.structure import MAX_BLOCKS, Position, Structure
from tickproof.nbt.tags import NbtError

OVERWORLD = "minecraft:overworld"

_LEVEL = "level.dat"
_FOLDERS_BEFORE_26_1 = {OVERWORLD: "", "minecraft:the_nether": "DIM-1", "minecraft:the_end": "DIM1"}
_DIMENSION = re.compile(r"\w[\w.-]*:\w[\w.-]*(/\w[\w.-]*)*", re.ASCII)
_ENCRYPTED = 1


class Save:
    """A world in the layout of 26.1 and later, or in the one before it."""

    def __init__(self, folder: Traversable) -> None:
        self._folder = folder

    def level(self) -> Compound:
        """Return the `Data` of `level.dat`."""
        return self._load(self._folder / _LEVEL, "Data")

    def seed(self) -> int:
        """Return the world's seed."""
        settings = self._settings("world_gen_settings.dat", "WorldGenSettings")
        with reading(self._folder):
            return int(field(settings, "seed", Long))

    def game_rules(self) -> Compound:
        """Return the game rules, with the names and types of the version that saved them."""
        return self._settings("game_rules.dat", "game_rules", "GameRules")

    def chunk_positions(self, dimension: str = OVERWORLD) -> list[tuple[int, int]]:
        """Return the x and z of every fully generated chunk. This reads the whole dimension."""
        return sorted((x, z) for _, x, z, _ in self._full_chunks(dimension, None))

    def missing_chunks(self, first: Position, second: Position, dimension: str = OVERWORLD) -> int:
        """Count the chunks of a box that are not fully generated, and so read as empty."""
        box = Box.between(first, second)
        along_x, along_z = (
            box.high[axis] // CHUNK_WIDTH - box.low[axis] // CHUNK_WIDTH + 1 for axis in (0, 2)
        )
        return along_x * along_z - sum(1 for _ in self._full_chunks(dimension, box))

    def read_box(
        self,
        first: Position,
        second: Position,
        dimension: str = OVERWORLD,
        convert: Callable[[Structure], Structure] = lambda part: part,
    ) -> Structure:
        """Return what lies between two corners, both included, relative to the lowest one.

        Blocks are sorted by y, x and z, and air is left out. Each chunk may have been saved by
        another version, so each one's part passes through `convert` before they are joined.
        """
        box = Box.between(first, second)
        parts: list[Structure] = []
        blocks = 0
        for region, x, z, chunk in self._full_chunks(dimension, box):
            with region.reading(x, z):
                parts.append(convert(chunks.part_in(chunk, x, z, box)))
            if (blocks := blocks + len(parts[-1].blocks)) > MAX_BLOCKS:
                message = f"The box holds more than {MAX_BLOCKS:,} blocks"
                raise NbtError(message, fix="Choose a smaller box.")
        if not parts:
            raise NbtError(
                f"{self._folder} has no full chunk of {dimension} from {box.low} to {box.high}",
                fix="Check the coordinates and the dimension, and that the world has been saved.",
            )
        saved_by = parts[0].upgraded_from or parts[0].data_version
        for region, x, z in self._stored(dimension, "entities", box):
            # An editor may leave the version out. The blocks' is the best guess then.
            chunk = Compound({"DataVersion": Int(saved_by), **(region.chunk(x, z) or {})})
            with region.reading(x, z):
                if (part := chunks.part_in(chunk, x, z, box)).entities:
                    parts.append(convert(part))
        return _joined(parts)

    def _full_chunks(
        self, dimension: str, box: Box | None
    ) -> Iterator[tuple[Region, int, int, Compound]]:
        for region, x, z in self._stored(dimension, "region", box):
            chunk = region.chunk(x, z)
            with region.reading(x, z):
                is_full = chunks.is_full(chunk)
            if is_full:
                yield region, x, z, chunk

    def _stored(
        self, dimension: str, kind: str, box: Box | None
    ) -> Iterator[tuple[Region, int, int]]:
        """Yield the box's stored chunks. Only existing files are read, so any box is cheap."""
        folder = self._dimension_folder(dimension) / kind
        with reading(folder):
            names = sorted(file.name for file in folder.iterdir()) if folder.is_dir() else []
        for name in names:
            position = region_position(name)
            if position and (box is None or box.touches(*position, REGION_WIDTH * CHUNK_WIDTH)):
                region = Region(folder, name)
                for x, z in region.positions():
                    if box is None or box.touches(x, z, CHUNK_WIDTH):
                        yield region, x, z

    def _dimension_folder(self, dimension: str) -> Traversable:
        name = dimension if ":" in dimension else f"minecraft:{dimension}"
        if not _DIMENSION.fullmatch(name):
            raise NbtError(f"{dimension!r} is not the name of a dimension")
        folder = self._folder / f"dimensions/{name.replace(':', '/')}"
        if name not in _FOLDERS_BEFORE_26_1 or (folder / "region").is_dir():
            return folder
        return self._folder / _FOLDERS_BEFORE_26_1[name]

    def _settings(self, file_name: str, *keys_in_level: str) -> Compound:
        """Read settings from their own file (26.1 and later), or else from `level.dat`."""
        file = self._folder / f"data/minecraft/{file_name}"
        if file.is_file():
            return self._load(file, "data")
        level = self.level()
        key = next(filter(level.__contains__, keys_in_level), keys_in_level[0])
        with reading(f"{self._folder} has no {file_name}, and in {_LEVEL}"):
            return field(level, key, Compound)

    @staticmethod
    def _load(file: Traversable, key: str) -> Compound:
        root = load_nbt(file)
        with reading(file):
            return field(root, key, Compound)


@contextmanager
def open_save(path: Path) -> Iterator[Save]:
    """Open a world's folder, a folder that holds one world, or a ZIP of either."""
    if path.is_dir():
        found = [*path.glob(_LEVEL), *path.glob(f"*/{_LEVEL}")]
        names = [file.relative_to(path).as_posix() for file in found]
        yield Save(path / _world_folder(path, names))
        return
    with reading(path):
        archive = zipfile.ZipFile(path)
    # Some tools on Windows separate names with backslashes, which only Windows' Python mends.
    for member in archive.infolist():
        member.filename = member.filename.replace("\\", "/")
    archive.NameToInfo = {member.filename: member for member in archive.infolist()}
    with archive:
        if any(member.flag_bits & _ENCRYPTED for member in archive.infolist()):
            raise NbtError(f"{path} is encrypted", fix="Unpack it, and give the folder.")
        yield Save(zipfile.Path(archive, _world_folder(path, archive.namelist())))


def _joined(parts: list[Structure]) -> Structure:
    blocks = [block for part in parts for block in part.blocks]
    blocks.sort(key=lambda block: (block.pos[1], block.pos[0], block.pos[2]))
    return Structure(
        parts[0].size,
        tuple(blocks),
        tuple(entity for part in parts for entity in part.entities),
        min(part.data_version for part in parts),
        ticks=tuple(tick for part in parts for tick in part.ticks),
        upgraded_from=min(filter(None, (part.upgraded_from for part in parts)), default=None),
        notes=tuple(note for part in parts for note in part.notes),
    )


def _world_folder(source: Path, names: list[str]) -> str:
    """Find the world nearest the top; deeper ones are backups or other copies inside it."""
    folders = [name.removesuffix(_LEVEL) for name in names if PurePosixPath(name).name == _LEVEL]
    if not folders:
        raise NbtError(f"{source} holds no {_LEVEL}", fix="Give a world's folder or a ZIP of it.")
    depth = min(folder.count("/") for folder in folders)
    nearest = sorted(folder for folder in folders if folder.count("/") == depth)
    if len(nearest) > 1:
        listed = ", ".join(nearest)
        raise NbtError(f"{source} holds several worlds: {listed}", fix="Give the folder of one.")
    return nearest[0]
