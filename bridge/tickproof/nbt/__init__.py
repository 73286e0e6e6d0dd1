"""The game's data formats, on nbtlib's tags with codecs of our own.

Importing this loads numpy, so the rest of Tickproof imports it only where it is used.
"""

from nbtlib.tag import (
    Byte,
    ByteArray,
    Compound,
    Double,
    Float,
    Int,
    IntArray,
    List,
    Long,
    LongArray,
    Short,
    String,
)

from tickproof.nbt.compare import Difference, differences, first_difference, matches
from tickproof.nbt.compression import compress, decompress
from tickproof.nbt.documents import decode_nbt, load_nbt
from tickproof.nbt.parser import parse_compound, parse_snbt
from tickproof.nbt.paths import parse_path, select
from tickproof.nbt.printer import canonical_snbt, to_snbt
from tickproof.nbt.reader import read_nbt
from tickproof.nbt.region import Region
from tickproof.nbt.saves import Save, open_save
from tickproof.nbt.states import split_state
from tickproof.nbt.structure import Block, Entity, Note, Structure, Tick
from tickproof.nbt.structure_files import (
    load_structure,
    save_structure,
    structure_from_tag,
    structure_snbt,
    structure_tag,
)
from tickproof.nbt.tags import NbtError, Tag, list_of, tag_uuid, to_json, uuid_tag
from tickproof.nbt.writer import write_nbt

__all__ = [
    "Block",
    "Byte",
    "ByteArray",
    "Compound",
    "Difference",
    "Double",
    "Entity",
    "Float",
    "Int",
    "IntArray",
    "List",
    "Long",
    "LongArray",
    "NbtError",
    "Note",
    "Region",
    "Save",
    "Short",
    "String",
    "Structure",
    "Tag",
    "Tick",
    "canonical_snbt",
    "compress",
    "decode_nbt",
    "decompress",
    "differences",
    "first_difference",
    "list_of",
    "load_nbt",
    "load_structure",
    "matches",
    "open_save",
    "parse_compound",
    "parse_path",
    "parse_snbt",
    "read_nbt",
    "save_structure",
    "select",
    "split_state",
    "structure_from_tag",
    "structure_snbt",
    "structure_tag",
    "tag_uuid",
    "to_json",
    "to_snbt",
    "uuid_tag",
    "write_nbt",
]
