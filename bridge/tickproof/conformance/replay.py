"""Replays a manifest's cases on an engine, through the bridge."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from tickproof.client import Refused
from tickproof.conformance.case_world import CaseWorld
from tickproof.conformance.divergence import Divergence, first_divergence
from tickproof.conformance.playing import play
from tickproof.errors import BadInput
from tickproof.formats import typed
from tickproof.formats.conformance import Case, CaseManifest, EntityMoved, Recording, read_recording
from tickproof.labs import LabOptions, start_lab
from tickproof.nbt import Structure, load_structure

_ITEM = "minecraft:item"


@dataclass(frozen=True)
class LoadedCase:
    """A case with the files that it names."""

    case: Case
    structure: Structure
    recording: Recording

    def depends_on_ids(self) -> bool:
        """Whether it compares item entities, which move in ticks that depend on their id."""
        types = {str(entity.nbt.get("id")) for entity in self.structure.entities} | {
            change.entity_type
            for tick in self.recording.ticks
            for change in tick.events
            if isinstance(change, EntityMoved)
        }
        return self.case.entities and _ITEM in types


@dataclass(frozen=True)
class CaseResult:
    """How a case went."""

    name: str
    status: Literal["passed", "failed", "unsupported"]
    divergence: Divergence | None = None
    reason: str | None = None
    """Why the engine cannot run it."""


def load_cases(manifest: Path, patterns: Sequence[str] = ()) -> list[LoadedCase]:
    """Read the cases whose name or group fits one of the glob patterns, or else all of them."""
    cases = typed.read(manifest, CaseManifest).cases
    if not cases:
        raise BadInput(f"{manifest} has no cases.", fix="Add one with `tickproof conform record`.")
    for pattern in patterns:
        if not any(_fits(case, pattern) for case in cases):
            fix = typed.suggest(pattern, (case.name for case in cases), "Give a name or a group.")
            raise BadInput(f"No case in {manifest} matches {pattern}.", fix=fix, code="not_found")
    return [
        LoadedCase(
            case,
            load_structure(manifest.parent / case.structure),
            read_recording(manifest.parent / case.trace),
        )
        for case in cases
        if any(_fits(case, pattern) for pattern in patterns or ["*"])
    ]


def _fits(case: Case, pattern: str) -> bool:
    return fnmatchcase(case.name, pattern) or fnmatchcase(case.group, pattern)


@contextmanager
def temporary_world(
    options: LabOptions, progress: Callable[[str], None] | None = None
) -> Iterator[CaseWorld]:
    """Start a lab for replaying cases, and remove it afterwards."""
    lab = start_lab(f"conform-{secrets.token_hex(4)}", options, progress=progress)
    try:
        with lab.client() as client:
            yield CaseWorld(client)
    finally:
        lab.down(remove=True)


def replay(world: CaseWorld, loaded: LoadedCase) -> CaseResult:
    """Run one case up to its first divergence."""
    case = loaded.case
    if loaded.depends_on_ids() and not world.chooses_ids:
        reason = "Its items move by their entity ids, which this engine does not let us choose."
        return CaseResult(case.name, "unsupported", reason=reason)
    try:
        window = world.set_up(case, loaded.structure)
        divergence = first_divergence(case, loaded.recording, play(world.client, case, window))
    except Refused as refusal:
        if refusal.code == "unsupported":
            return CaseResult(case.name, "unsupported", reason=refusal.message)
        raise Refused(
            f"Case {case.name}: {refusal.message}", code=refusal.code, fix=refusal.fix
        ) from refusal
    return CaseResult(case.name, "failed" if divergence else "passed", divergence)
