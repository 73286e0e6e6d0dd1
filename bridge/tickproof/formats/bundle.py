"""A bundle: the folder that a gate or a suite writes, with an index of its files' hashes."""

from pathlib import Path, PurePosixPath
from typing import ClassVar

import msgspec

from tickproof.files import sha256_file, write_atomic
from tickproof.formats.review import REVIEWS
from tickproof.formats.run import REPORT

INDEX = "index.json"
FIXTURE = "fixture"
"""The folder with a copy of the fixture."""
BEFORE = "provenance/before.json"
AFTER = "provenance/after.json"
ERROR = "error.txt"
"""In the folder of a check or job that was not finished, it says why."""
LAB = "lab.json"
SERVER_LOG = "server.log"
JUNIT = "junit.xml"
RESULTS = "results.json"
SOURCE_WORLD = "source-world"
"""The name of a user's save among the inputs."""

_ADDED_LATER = {INDEX, REVIEWS, JUNIT, RESULTS}


class Stored(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A JSON file of a bundle."""

    VERSION: ClassVar = 1

    version: int = VERSION


class Index(Stored, frozen=True, kw_only=True):
    """Written last. The bundle's digest is this file's SHA-256."""

    files: dict[str, str]


class Manifest(Stored, frozen=True, kw_only=True):
    """What was asked for. It is written first."""

    origin: str = "live"
    started: str
    engine: str
    """The engine that was asked for. A verdict names the one in the servers' logs."""


class Provenance(Stored, frozen=True, kw_only=True):
    """The versions and hashes of all that was used."""

    code: dict[str, str]
    tools: dict[str, str]
    jars: dict[str, str]
    """Keyed by the path in a server's folder, or by a description for any other jar."""
    minecraft: str
    inputs: dict[str, str]


class Transcript(Stored, frozen=True, kw_only=True):
    """A command or a function call, with its whole output."""

    command: list[str]
    exit_code: int | None
    """None if it timed out."""
    seconds: float
    stdout: str
    stderr: str


class LabFacts(Stored, frozen=True, kw_only=True):
    """A lab as it was started."""

    name: str
    instance: str
    ports: list[int]
    jars: dict[str, str]


def encode(value: object) -> bytes:
    """Return the bytes of a bundle's JSON file."""
    return msgspec.json.format(msgspec.json.encode(value, enc_hook=str)) + b"\n"


def evidence_files(folder: Path) -> list[str]:
    """Name the files that an index covers: all but what is derived from them or added later."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(
        name for name in names if name not in _ADDED_LATER and PurePosixPath(name).name != REPORT
    )


def write_index(folder: Path) -> None:
    """Finish a bundle."""
    files = {name: sha256_file(folder / name) for name in evidence_files(folder)}
    write_atomic(folder / INDEX, encode(Index(files=files)))
