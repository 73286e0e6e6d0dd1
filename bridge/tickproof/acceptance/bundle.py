"""Reading a bundle. Only what its index lists counts, and only with the hash given there."""

import copy
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, Self, TypeVar

import msgspec

from tickproof.evidence.integrity import INTACT
from tickproof.evidence.rules import Missing, Unmet, require
from tickproof.files import sha256_file
from tickproof.formats import run, typed
from tickproof.formats.bundle import FIXTURE, INDEX, Index, Stored, Transcript, evidence_files
from tickproof.formats.snapshot import Snapshot
from tickproof.formats.spec import Spec
from tickproof.tasks.run import TaskRun
from tickproof.tasks.verification import Verification, verify

_Shape = TypeVar("_Shape", bound=Stored)


@dataclass
class _Cache:
    index: Index | None = None
    hashed: set[str] = field(default_factory=set)
    runs: dict[str, Verification] = field(default_factory=dict)


class Bundle:
    """A bundle, or a folder within one. A name that begins with `/` counts from the top.

    Every method raises `Missing` for what is not there and `Unmet` for what was changed.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.consulted: dict[str, None] = {}
        """The files and runs that were asked for, in order."""
        self._prefix = PurePosixPath()
        self._cache = _Cache()

    def within(self, name: str) -> Self:
        """Return a view of one folder. It keeps its own list of the files that were read."""
        part = copy.copy(self)
        part._prefix, part.consulted = PurePosixPath(self.full_name(name)), {}
        return part

    def parent(self) -> Self:
        """Return the folder that holds this one."""
        return self.within(f"/{self._prefix.parent}")

    def full_name(self, name: str) -> str:
        """Return a name as the index has it."""
        return (self._prefix / name).as_posix().lstrip("/")

    @property
    def index(self) -> dict[str, str]:
        """The hash of each file."""
        if self._cache.index is None:
            if not (self.folder / INDEX).is_file():
                raise Missing(f"{self.folder} has no {INDEX}: it is no finished bundle.")
            self._cache.index = _parse(self.folder / INDEX, Index, INDEX)
        return self._cache.index.files

    @property
    def digest(self) -> str | None:
        """The hash of the index."""
        return sha256_file(self.folder / INDEX) if (self.folder / INDEX).is_file() else None

    @property
    def spec(self) -> Spec:
        """The spec of the fixture that was used."""
        return typed.read(self.path(f"/{FIXTURE}/{run.SPEC}"), Spec)

    def has(self, name: str) -> bool:
        """Tell whether the index lists a file."""
        return self.full_name(name) in self.index

    def names(self, folder: str = "") -> list[str]:
        """List the files in and under a folder, each counted from the top."""
        prefix = PurePosixPath(self.full_name(folder))
        return [f"/{name}" for name in self.index if PurePosixPath(name).is_relative_to(prefix)]

    def path(self, name: str) -> Path:
        """Return a file, once its hash is checked."""
        self.consulted[self.full_name(name)] = None
        return self.verify_entry(self.full_name(name))

    def sha256(self, name: str) -> str:
        """Return a file's hash, recomputed."""
        self.path(name)
        return self.index[self.full_name(name)]

    def text(self, name: str) -> str:
        """Read a text file."""
        return self.path(name).read_text(encoding="utf-8", errors="replace")

    def read(self, name: str, shape: type[_Shape]) -> _Shape:
        """Read a JSON file of a known version."""
        return _parse(self.path(name), shape, self.full_name(name))

    def snapshot(self, name: str) -> Snapshot:
        """Read a snapshot, recomputing its hashes."""
        return Snapshot.parse(self.path(name).read_bytes(), self.full_name(name))

    def transcript(self, name: str) -> Transcript:
        """Read what a command printed."""
        return self.read(f"{name}.json", Transcript)

    def printed(self, name: str) -> Any:
        """Return the JSON that a command printed. It must have succeeded."""
        said = self.transcript(name)
        require(said.exit_code == 0, f"`{name}` exited with {said.exit_code}. {gist(said.stderr)}")
        return json.loads(said.stdout)

    def refusal(self, name: str) -> str:
        """Return all that a command printed. It must have ended with an error of its own."""
        said = self.transcript(name)
        require(said.exit_code, f"`{name}` should have been refused, and was not.")
        return f"{said.stderr}\n{said.stdout}"

    def runs(self, folder: str = "") -> list[str]:
        """List the runs in and under a folder."""
        infos = map(PurePosixPath, self.names(folder))
        return [info.parent.as_posix() for info in infos if info.name == run.INFO]

    def run(self, name: str) -> Verification:
        """Verify a run, whatever its verdict."""
        full = self.full_name(name)
        self.consulted[full] = None
        if full not in self._cache.runs:
            self.verify_entry(f"{full}/{run.INFO}")
            for listed in self.names(name):
                self.verify_entry(listed[1:])
            for found in evidence_files(self.folder / full):
                require(f"{full}/{found}" in self.index, f"{full}/{found} is not in the index.")
            self._cache.runs[full] = verify(self.folder / full)
        return self._cache.runs[full]

    def intact(self, name: str) -> TaskRun:
        """Return a run that is whole and signed."""
        self.require_checks(name, INTACT)
        return self.run(name).analysis

    def passing(self, name: str) -> TaskRun:
        """Return a run that passes every check of `verify`."""
        self.require_checks(name, [check.name for check in self.run(name).checks])
        return self.run(name).analysis

    def require_checks(self, name: str, wanted: Iterable[str]) -> None:
        """Require that these checks of a run pass."""
        checks = [self.run(name).check(each) for each in wanted]
        for status, problem in (("fail", Unmet), ("blocked", Missing)):
            for check in checks:
                if check.status == status:
                    raise problem(f"In {self.full_name(name)}, `{check.name}`: {check.reason}")

    def readable_runs(self) -> dict[str, Verification]:
        """Verify each run whose files are as the index has them."""
        with suppress(Missing, Unmet):
            for name in self.runs("/"):
                with suppress(Missing, Unmet):
                    self.run(name)
        return dict(sorted(self._cache.runs.items()))

    def engine(self) -> str:
        """Return what the runs' logs say they come from. A mixture is never the real game."""
        logs = (each.analysis.log for each in self.readable_runs().values())
        return "+".join(sorted({log.opening.engine for log in logs if log.opening})) or "unknown"

    def verify_entry(self, name: str) -> Path:
        """Check one file, named as the index has it, and return it."""
        path = self.folder / name
        if name not in self.index:
            raise Missing(f"{name} was not recorded.")
        if name not in self._cache.hashed:
            require(self._stays_inside(name), f"{name} leads out of the bundle.")
            if not path.is_file():
                raise Missing(f"{name} is in the index, and is missing.")
            require(sha256_file(path) == self.index[name], f"{name} was changed: its hash differs.")
            self._cache.hashed.add(name)
        return path

    def _stays_inside(self, name: str) -> bool:
        anywhere = PureWindowsPath(name)  # It knows both separators, and drives.
        if anywhere.anchor or ".." in anywhere.parts:
            return False
        return (self.folder / name).resolve().is_relative_to(self.folder.resolve())


def gist(output: str) -> str:
    """Shorten a command's output for a reason. The bundle has all of it."""
    text = " ".join(output.split())
    return text if len(text) <= 300 else f"{text[:300]}..."


def _parse(path: Path, shape: type[_Shape], name: str) -> _Shape:
    try:
        value = json.loads(path.read_bytes())
        if (version := value["version"]) != shape.VERSION:
            known = f"only {shape.VERSION} is known"
            raise Missing(f"{name} has format version {version!r}, and {known}.")
        return msgspec.convert(value, shape)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise Unmet(f"{name} does not fit its schema: {error}.") from error
