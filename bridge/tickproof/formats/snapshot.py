"""The snapshot file: JSON Lines, with entities in tick order and the counts and hashes last."""

import codecs
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from tickproof.errors import BadInput
from tickproof.formats import typed
from tickproof.formats.canonical import hash_bytes

FORMAT = "tickproof-snapshot"
VERSION = 1

Pos = tuple[int, int, int]
Vector = tuple[float | str, float | str, float | str]
"""NaN and the infinities are strings."""

_RETAKE = "Take the snapshot again, or use an unedited copy."


class CorruptSnapshot(BadInput):
    """A snapshot's lines are damaged, or are not those that its metadata describes."""

    def __init__(self, message: str) -> None:
        super().__init__(message, fix=_RETAKE, code="corrupt_metadata")


class _Line(msgspec.Struct, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Header(_Line, frozen=True):
    """What the snapshot covers: the box, or with none the whole of each chunk."""

    format: str
    version: int
    dimension: str
    box: tuple[Pos, Pos] | None
    chunks: list[tuple[int, int]]


class OperatorLine(_Line, frozen=True, tag="operator"):
    """An operator's name and pose."""

    name: str
    uuid: str
    dimension: str
    pos: Vector
    yaw: float
    pitch: float
    reach: float


class Pending(_Line, frozen=True):
    """A scheduled tick or a block event, which no restore brings back."""

    update: str
    pos: Pos


class BlockLine(_Line, frozen=True, tag="block"):
    """A block other than air. `nbt` is its block entity's canonical SNBT."""

    pos: Pos
    state: str
    nbt: str | None


class EntityLine(_Line, frozen=True, tag="entity"):
    """An entity. A rider has a line of its own, and is in its vehicle's `nbt` too."""

    uuid: str
    type: str
    pos: Vector
    vel: Vector
    vehicle: str | None
    nbt: str


class Meta(_Line, frozen=True):
    """Where and when the snapshot was taken, and the counts and hashes of its other lines."""

    engine: str
    minecraft: str
    instance: str
    time: int
    frozen: bool
    day_time: int | None
    in_motion: dict[str, int]
    not_captured: list[str]
    blocks: int
    entities: int
    order_hash: str
    blocks_sha256: str
    entities_sha256: str
    state_sha256: str


_Kind = TypeVar("_Kind", bound=_Line)
_DECODER = msgspec.json.Decoder(Header | OperatorLine | Pending | BlockLine | EntityLine | Meta)


@dataclass(frozen=True)
class Snapshot:
    """A snapshot whose counts and hashes have been recomputed and agree."""

    data: bytes
    """The file as a server writes it: no byte order mark, and LF after every line."""
    header: Header
    operators: list[OperatorLine]
    pending: list[Pending]
    blocks: list[BlockLine]
    entities: list[EntityLine]
    """In tick order."""
    meta: Meta

    @cached_property
    def sha256(self) -> str:
        """The hash under which the audit log knows it."""
        return hash_bytes(self.data)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read and check a file."""
        return cls.parse(typed.read_bytes(path), str(path))

    @classmethod
    def parse(cls, data: bytes, name: str = "The snapshot") -> Self:
        """Check a file's bytes. Raises CorruptSnapshot, or BadInput if it is no known format."""
        data = normalised(data)
        raws = io.BytesIO(data).readlines()
        _check_format(raws[0], name)
        lines = [_decode(raw, number, name) for number, raw in enumerate(raws, 1)]
        header, meta = lines[0], lines[-1]
        if not isinstance(header, Header) or not isinstance(meta, Meta):
            raise CorruptSnapshot(f"{name} is cut short: its last line is not the metadata.")
        for key, actual in _summary(lines[:-1], raws[:-1]).items():
            if (stated := getattr(meta, key)) != actual:
                problem = f"its lines give {key} {actual}, but its metadata says {stated}"
                raise CorruptSnapshot(f"{name} has been changed: {problem}.")
        operators, pending = _of_kind(OperatorLine, lines), _of_kind(Pending, lines)
        return cls(
            data,
            header,
            operators,
            pending,
            _of_kind(BlockLine, lines),
            _of_kind(EntityLine, lines),
            meta,
        )

    def edited(
        self,
        *,
        blocks: Sequence[BlockLine] | None = None,
        entities: Sequence[EntityLine] | None = None,
    ) -> Self:
        """Return a snapshot with other blocks or entities, and the hashes that go with them."""
        lines: list[_Line] = [self.header, *self.operators, *self.pending]
        lines += self.blocks if blocks is None else blocks
        lines += self.entities if entities is None else entities
        raws = [_encode(line) for line in lines]
        meta = msgspec.structs.replace(self.meta, **_summary(lines, raws))
        return self.parse(b"".join([*raws, _encode(meta)]))


def is_snapshot(data: bytes) -> bool:
    """Tell from its beginning whether a file is meant to be a snapshot."""
    return _parse_header(normalised(data[:8192]).partition(b"\n")[0]).get("format") == FORMAT


def order_hash(uuids: Iterable[str]) -> str:
    """Return the short hash of a tick order."""
    return hash_bytes(":".join(uuids).encode())[:16]


def normalised(data: bytes) -> bytes:
    """Undo what editors, version control and PowerShell's `>` do to a text file."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if data.startswith(b"{") and data.endswith(b"}\n") else data.strip() + b"\n"


def _parse_header(raw: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(raw, type=dict[str, Any])
    except (ValueError, RecursionError):
        return {}


def _check_format(raw: bytes, name: str) -> None:
    opening = _parse_header(raw)
    if opening.get("format") != FORMAT:
        raise BadInput(f"{name} is not a snapshot.", fix="Make one with `tickproof snapshot`.")
    if (version := opening.get("version")) != VERSION:
        problem = f"{name} has format version {version!r}, and only {VERSION} is known."
        raise BadInput(problem, fix="Use the version of Tickproof that wrote it.")


def _decode(raw: bytes, number: int, name: str) -> _Line:
    try:
        line: _Line = _DECODER.decode(raw)
    except (ValueError, RecursionError) as error:
        raise CorruptSnapshot(f"{name} is damaged in line {number}: {error}.") from error
    return line


def _encode(line: _Line) -> bytes:
    return json.dumps(msgspec.to_builtins(line), separators=(",", ":")).encode() + b"\n"


def _of_kind(kind: type[_Kind], lines: Iterable[_Line]) -> list[_Kind]:
    return [line for line in lines if type(line) is kind]


def _summary(lines: Sequence[_Line], raws: Sequence[bytes]) -> dict[str, Any]:
    def of(*kinds: type[_Line]) -> list[bytes]:
        return [raw for line, raw in zip(lines, raws, strict=True) if type(line) in kinds]

    blocks, entities = of(BlockLine), of(EntityLine)
    hashes = [hash_bytes(b"".join(part)) for part in (blocks, entities)]
    opening = of(Header, OperatorLine, Pending, Meta)
    return {
        "blocks": len(blocks),
        "entities": len(entities),
        "order_hash": order_hash(entity.uuid for entity in _of_kind(EntityLine, lines)),
        "blocks_sha256": hashes[0],
        "entities_sha256": hashes[1],
        "state_sha256": hash_bytes(b"".join([*opening, *(f"{it}\n".encode() for it in hashes)])),
    }
