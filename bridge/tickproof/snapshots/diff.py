"""Compares two runs, snapshots, NBT files or region files: as bytes, and as what they mean."""

from collections import deque
from pathlib import Path
from typing import Literal

import msgspec

from tickproof import nbt
from tickproof.errors import BadInput
from tickproof.evidence.states import StateChain
from tickproof.files import sha256_file
from tickproof.formats import typed
from tickproof.formats.canonical import NO_HASH
from tickproof.formats.run import RunFolder
from tickproof.formats.snapshot import Snapshot, is_snapshot
from tickproof.nbt.documents import reading
from tickproof.snapshots.divergence import Divergence, in_runs, in_snapshots, in_tags
from tickproof.snapshots.in_structures import in_structures
from tickproof.structures import foreign
from tickproof.structures.reading import GAME, format_of, read_structure
from tickproof.structures.report import Report, tally

Kind = Literal["run", "snapshot", "region", "nbt"]


class Diff(msgspec.Struct, frozen=True):
    """Whether two things are the same in three senses, and where their states first differ."""

    kind: Kind
    same_bytes: bool
    """For runs, this compares their audit logs."""
    same_decompressed: bool
    same_state: bool
    divergence: Divergence | None
    engines: list[str] = []
    """Where each run or snapshot comes from."""
    state_hashes: list[str] = []
    """The last hash of each run's state chain."""
    upgrades: list[str] = []
    """For structures, how each was changed in reading it."""


def diff(left: Path, right: Path, *, uuids: bool = True) -> Diff:
    """Compare two things of one kind. Without `uuids`, snapshots' UUIDs are ignored."""
    kind, other = _kind(left), _kind(right)
    if kind != other:
        raise BadInput(
            f"{left} ({kind}) and {right} ({other}) are of different kinds.",
            fix="Give two runs, two snapshots, two NBT files or two region files.",
        )
    if kind == "run":
        return _runs(left, right)
    same_bytes = sha256_file(left) == sha256_file(right)
    if kind == "region":
        return _regions(left, right, same_bytes=same_bytes)
    plain = _decompressed(left), _decompressed(right)
    engines, upgrades = [], []
    if kind == "snapshot":
        ours, theirs = Snapshot.parse(plain[0], str(left)), Snapshot.parse(plain[1], str(right))
        found = in_snapshots(ours, theirs, uuids=uuids)
        engines = [ours.meta.engine, theirs.meta.engine]
    elif _are_compared_as_structures(*(roots := (nbt.load_nbt(left), nbt.load_nbt(right)))):
        first, second = read_structure(left), read_structure(right)
        found = in_structures(first, second)
        upgrades = [*_history(left, first), *_history(right, second)]
    else:
        found = in_tags(*roots)
    same_plain = plain[0] == plain[1]
    return Diff(kind, same_bytes, same_plain, found is None, found, engines, upgrades=upgrades)


def _are_compared_as_structures(*roots: nbt.Compound) -> bool:
    """Two files in the game's own format and of one version are compared tag by tag."""
    forms = [format_of(root) for root in roots]
    kinds = {(it.name, it.data_version(root)) for it, root in zip(forms, roots, strict=True) if it}
    return all(forms) and (len(kinds) > 1 or forms[0] is not GAME)


def _history(path: Path, structure: nbt.Structure) -> list[str]:
    report = Report(structure.upgraded_from, tally(structure.notes, (0, 0, 0)))
    return [f"{path.name}: {line}" for line in report.history()]


def _kind(path: Path) -> Kind:
    if path.is_dir():
        return "run"
    if path.suffix == ".mca" and path.is_file():
        return "region"
    if path.is_file() and (other := foreign.by_content(path)):
        raise foreign.refusal(path, other)
    return "snapshot" if is_snapshot(_decompressed(path)) else "nbt"


def _decompressed(path: Path) -> bytes:
    data = typed.read_bytes(path)
    with reading(path):
        return nbt.decompress(data)


def _runs(left: Path, right: Path) -> Diff:
    runs = RunFolder(left), RunFolder(right)
    engines = [run.info().engine for run in runs]
    ours, theirs = ([*map(sha256_file, run.audit_files())] for run in runs)
    heads = [_head(left), _head(right)]
    found = None if heads[0] == heads[1] else in_runs(left, right)
    return Diff("run", ours == theirs, ours == theirs, heads[0] == heads[1], found, engines, heads)


def _head(run_dir: Path) -> str:
    last = deque(StateChain(run_dir), maxlen=1)
    return last[0].sha256 if last else NO_HASH


def _regions(left: Path, right: Path, *, same_bytes: bool) -> Diff:
    ours, theirs = (nbt.Region(path.parent, path.name) for path in (left, right))
    chunks = sorted({*ours.positions(), *theirs.positions()})
    unequal = [at for at in chunks if ours.chunk_bytes(*at) != theirs.chunk_bytes(*at)]
    divergences = (_in_chunk(at, ours.chunk(*at), theirs.chunk(*at)) for at in unequal)
    found = next(filter(None, divergences), None)
    return Diff("region", same_bytes, not unequal, found is None, found)


def _in_chunk(at: tuple[int, int], left: object, right: object) -> Divergence | None:
    if left is None or right is None:
        return Divergence(chunk=at, field="stored", left=right is None, right=left is None)
    return in_tags(left, right, chunk=at)
