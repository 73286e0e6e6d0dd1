"""A run's folder: its layout, run.json and the seal."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import msgspec

from tickproof.errors import BadInput
from tickproof.files import sha256_file, write_atomic
from tickproof.formats.audit import audit_files, read_audit, write_slice
from tickproof.formats.jsonl import parse_object
from tickproof.formats.trace import Trace

VERSION = 1

INFO = "run.json"
TRACE = "trajectory.jsonl"
AUDIT = "audit"
SPEC = "spec.json"
PROGRAM = "program.json"
READY = "ready.json"
DRIVER = "driver.json"
EVALUATION = "evaluation.json"
FOLLOW_UP = "follow-up"
"""The folder for evidence that is gathered after the experiment, such as a control run."""
REPORT = "report.html"
PAGES = "report-pages"
"""The folder for further pages that a report links to, each as NAME/report.html."""


class RunInfo(msgspec.Struct, frozen=True):
    """What run.json says."""

    id: str
    lab: str
    instance: str
    engine: str
    fixture: str | None = None


class Driver(msgspec.Struct, frozen=True):
    """Who makes a run's calls, as stated by whoever started the run. Nothing verifies it."""

    kind: Literal["scripted", "model", "human", "unknown"]
    """`unknown` is an agent whose model was not stated."""
    name: str


_Stored = TypeVar("_Stored", RunInfo, Driver)


class RunFolder(msgspec.Struct, frozen=True):
    """The files of one run."""

    dir: Path

    @classmethod
    def create(cls, folder: Path, info: RunInfo) -> Self:
        """Begin a run in a new or empty folder, with run.json and a trace."""
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / INFO).open("xb") as file:
            file.write(_encode(info))
        Trace.create(folder / TRACE, info.id)
        return cls(folder)

    @property
    def trace_path(self) -> Path:
        """The call trace."""
        return self.dir / TRACE

    def audit_files(self) -> list[Path]:
        """List the run's audit files, oldest first."""
        return audit_files(self.dir / AUDIT)

    def info(self) -> RunInfo:
        """Read run.json."""
        return _read(self.dir / INFO, RunInfo)

    def record_driver(self, driver: Driver) -> None:
        """Say who makes the calls. Do it while the run is open, so that the seal covers it."""
        write_atomic(self.dir / DRIVER, _encode(driver))

    def driver(self) -> Driver | None:
        """Read who made the calls, if that was recorded."""
        return _read(self.dir / DRIVER, Driver) if (self.dir / DRIVER).exists() else None

    def sealable_files(self) -> list[str]:
        """Name the files that a seal covers: all but the trace, the audit log and the report."""
        names = (p.relative_to(self.dir).as_posix() for p in self.dir.rglob("*") if p.is_file())
        return sorted(
            name
            for name in names
            if name not in {TRACE, REPORT} and not name.startswith(f"{AUDIT}/")
        )

    def seal(self) -> dict[str, Any]:
        """Seal the trace, and return the `seal` argument of `run.close`. It may be repeated."""
        return {
            "version": VERSION,
            "trace": Trace(self.trace_path).seal()._asdict(),
            "files": {name: sha256_file(self.dir / name) for name in self.sealable_files()},
        }

    def copy_audit(self, lab_audit: Path, first_seq: int = 1) -> None:
        """Copy the run's slice from a lab's audit folder, looking no earlier than `first_seq`."""
        write_slice(read_audit(lab_audit, first_seq), self.info().id, self.dir / AUDIT)

    def store_audit(self, lines: Iterable[str]) -> None:
        """Store the run's part of the lines that the `log` operation returned."""
        write_slice((f"{line}\n".encode() for line in lines), self.info().id, self.dir / AUDIT)


def _encode(stored: RunInfo | Driver) -> bytes:
    return (
        json.dumps({"version": VERSION, **msgspec.structs.asdict(stored)}, indent=2).encode()
        + b"\n"
    )


def _read(path: Path, shape: type[_Stored]) -> _Stored:
    try:
        fields = parse_object(path.read_bytes())
        if (version := fields.pop("version", None)) != VERSION:
            raise BadInput(
                f"{path} has format version {version!r}, and only {VERSION} is known.",
                fix="Read it with the version of Tickproof that wrote it.",
            )
        if not all(isinstance(value, str | None) for value in fields.values()):
            raise TypeError("a value is not text")
        return shape(**fields)
    except (OSError, ValueError, TypeError) as error:
        raise BadInput(
            f"{path} cannot be read: {error}.",
            fix="Give the folder that `tickproof run close` printed.",
        ) from error
