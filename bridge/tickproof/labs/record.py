"""A lab's folder under `TICKPROOF_HOME`, and lab.json, which says what the lab is."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from tickproof.errors import BadInput, Blocked
from tickproof.files import move, remove, retry_if_busy, write_private
from tickproof.formats.locks import temporary_lock
from tickproof.home import home
from tickproof.interrupts import uninterrupted
from tickproof.labs.options import LabOptions

VERSION = 1

_REMOVED = ".removed-"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)

LabStage = Literal["starting", "running", "stopped"]


class Ports(NamedTuple):
    """The ports of a lab that we start."""

    websocket: int
    rcon: int
    game: int


class LabRecord(msgspec.Struct, frozen=True):
    """What lab.json holds. It has the lab's secrets, so only its owner may read it."""

    name: str
    engine: str
    """What the server says it is. `options.engine` is what starts it."""
    instance: str
    url: str
    token: str
    stage: LabStage
    """The last stage that Tickproof saw. The server may have died since."""
    options: LabOptions
    fixture: str | None = None
    fixture_ref: str | None = None
    ports: Ports | None = None
    """None for a server that we only attached to."""
    rcon_password: str = ""
    handle: dict[str, Any] | None = None
    """How the engine finds the server that it started."""

    def __repr__(self) -> str:
        return f"<record of lab {self.name}>"


class LabFolder(msgspec.Struct, frozen=True):
    """Where one lab keeps its files."""

    path: Path

    @classmethod
    def named(cls, name: str) -> "LabFolder":
        """Return the folder for a name, which must be safe in a path on every platform."""
        if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
            raise BadInput(
                f"{name!r} cannot be a lab's name.",
                fix="Use up to 64 letters, digits, - and _, starting with a letter or digit.",
            )
        return cls(labs_dir() / name)

    @property
    def record_path(self) -> Path:
        """The lab's record."""
        return self.path / "lab.json"

    @property
    def log_path(self) -> Path:
        """All that the server has printed, over its restarts."""
        return self.path / "server.log"

    @property
    def pointer_path(self) -> Path:
        """Names the open run, while there is one."""
        return self.path / "open-run.json"

    @property
    def runs_dir(self) -> Path:
        """Where the runs of this lab's home are made."""
        return self.path.parents[1] / "runs"

    @property
    def server_dir(self) -> Path:
        """The folder that the server runs in."""
        return self.path / "server"

    def read(self) -> LabRecord | None:
        """Read the record, if there is one."""
        try:
            fields = json.loads(retry_if_busy(self.record_path.read_bytes))
            if (version := fields.pop("version", None)) != VERSION:
                raise BadInput(
                    f"{self.record_path} has the unknown format version {version!r}.",
                    fix="Bring the lab down with the version of Tickproof that started it.",
                )
            options = LabOptions.from_json(fields.pop("options"))
            ports = fields.pop("ports")
            return LabRecord(**fields, options=options, ports=ports and Ports(*ports))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
            raise BadInput(
                f"{self.record_path} is damaged: {error!r}.",
                fix=f"Stop the lab's server yourself, if it runs, and delete {self.path}.",
            ) from error

    def write(self, record: LabRecord) -> None:
        """Replace the record."""
        fields = {
            "version": VERSION,
            **msgspec.structs.asdict(record),
            "options": record.options.to_json(),
        }
        write_private(self.record_path, json.dumps(fields, indent=2) + "\n")

    @uninterrupted()
    def remove(self) -> None:
        """Delete the folder, if it is there. The record goes first, so no partial lab is found."""
        remove(self.record_path)
        if self.path.exists():
            # Moved away, so that a client that is still calling cannot make files in it.
            aside = self.path.with_name(f"{_REMOVED}{os.urandom(4).hex()}")
            move(self.path, aside)
            with suppress(PermissionError):  # A file is still open. `clean` finds what is left.
                remove(aside)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Keep everyone else from starting or stopping this lab."""
        with locked(self.path.with_name(f".{self.path.name}.lock"), f"lab {self.path.name}"):
            yield


def labs_dir() -> Path:
    """Return the folder that holds all labs."""
    return home() / "labs"


def all_folders() -> list[LabFolder]:
    """List the folders that hold a lab's record, by name."""
    return [LabFolder(path.parent) for path in sorted(labs_dir().glob("*/lab.json"))]


def leftovers() -> list[Path]:
    """List what remains of labs whose removal was cut short."""
    return sorted(labs_dir().glob(f"{_REMOVED}*"))


def all_records() -> list[tuple[LabFolder, LabRecord]]:
    """List the labs by name. One with a damaged record is left to `find_strays`."""
    found = []
    for folder in all_folders():
        try:
            record = folder.read()
        except BadInput:
            continue
        if record:
            found.append((folder, record))
    return found


@contextmanager
def locked(path: Path, what: str) -> Iterator[None]:
    """Hold a lock file, waiting a bounded time for it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    except OSError as error:
        raise Blocked(
            f"Cannot write to {path.parent}: {error.strerror}.",
            fix="Set TICKPROOF_HOME to a folder that you may write to.",
        ) from error
    with temporary_lock(path, what):
        yield
