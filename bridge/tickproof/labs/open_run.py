"""open-run.json, which tells every process which run of a lab is open."""

import json
from io import FileIO
from pathlib import Path

import msgspec

from tickproof.errors import BadInput
from tickproof.files import remove, retry_if_busy, write_atomic
from tickproof.formats.jsonl import parse_object
from tickproof.formats.run import TRACE, RunFolder
from tickproof.formats.trace import Trace
from tickproof.labs.record import LabFolder

_VERSION = 1
_MAX_BYTES = 32 << 10


class OpenRun(msgspec.Struct, frozen=True):
    """A run that takes the lab's calls."""

    folder: RunFolder
    first_seq: int
    """The `seq` of the event that opened it, or a lower one."""
    trace: Trace


class OpenRunFile:
    """A lab's open-run.json. Every call reads it, so it is parsed only when it has changed."""

    def __init__(self, lab: LabFolder) -> None:
        self._lab = lab
        self._path = lab.pointer_path
        self._name = str(self._path)  # pathlib is slow.
        self._seen: tuple[bytes, OpenRun] | None = None

    def read(self) -> OpenRun | None:
        """Return the open run, if any. Raises BadInput if the file cannot be understood."""
        try:
            with retry_if_busy(lambda: FileIO(self._name)) as file:
                text = file.read(_MAX_BYTES)
        except FileNotFoundError:
            return None
        if (seen := self._seen) is None or seen[0] != text:
            seen = self._seen = (text, self._parse(text))
        return seen[1]

    def write(self, folder: Path, first_seq: int) -> None:
        """Name the open run."""
        fields = {"version": _VERSION, "dir": str(folder), "first_seq": first_seq}
        write_atomic(self._path, json.dumps(fields))

    def remove(self) -> None:
        """Record that no run is open."""
        remove(self._path)

    def _parse(self, text: bytes) -> OpenRun:
        try:
            fields = parse_object(text)
            if fields["version"] != _VERSION:
                raise BadInput(
                    f"{self._path} has the unknown format version {fields['version']!r}.",
                    fix="Close the run with the version of Tickproof that opened it.",
                )
            stored, first_seq = Path(fields["dir"]), int(fields["first_seq"])
        except (ValueError, TypeError, KeyError) as error:
            raise BadInput(
                f"{self._path} is damaged: {error!r}.",
                fix="Copy the lab's server/audit folder if you need its events. Then delete that "
                "file, and take the lab down.",
            ) from error
        # The home may have moved since the run was opened, and its runs with it.
        here = self._lab.runs_dir / stored.name
        folder = here if here.exists() else stored
        return OpenRun(RunFolder(folder), first_seq, Trace(folder / TRACE))
