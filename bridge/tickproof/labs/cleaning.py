"""What a home holds that can be freed: old runs, stopped labs and spent segments of logs."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from tickproof.errors import BadInput
from tickproof.files import remove
from tickproof.formats.run import INFO
from tickproof.home import home
from tickproof.labs.lab import Lab
from tickproof.labs.record import LabFolder, all_records, labs_dir, leftovers

Kind = Literal["run", "lab", "segment"]

_DAY_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Usage:
    """The bytes in a file or folder, and when any of them last changed."""

    size: int
    changed: float

    @classmethod
    def of(cls, path: Path) -> "Usage":
        """Measure a path. Links are not followed, and files that vanish meanwhile do not count."""
        size, changed = 0, 0.0
        for file in (path, *path.rglob("*")):
            with suppress(FileNotFoundError):
                if not file.is_dir():
                    status = file.lstat()
                    size, changed = size + status.st_size, max(changed, status.st_mtime)
        return cls(size, changed)


@dataclass(frozen=True)
class Removable:
    """Something that can be freed. Nothing happens to it before `remove` is called."""

    kind: Kind
    path: Path
    size: int
    remove: Callable[[], None]


def kept_runs() -> list[Path]:
    """List the folders of this home's runs, the newest first."""
    return sorted((info.parent for info in (home() / "runs").glob(f"*/{INFO}")), reverse=True)


def open_runs(runs: list[Path]) -> set[Path]:
    """Pick the runs that a lab has open. Searching the text also finds those of other versions."""
    pointers = b""
    for lab in labs_dir().glob("*/"):
        with suppress(FileNotFoundError, NotADirectoryError):
            pointers += LabFolder(lab).pointer_path.read_bytes()
    return {run for run in runs if run.name.encode(errors="replace") in pointers}


def find_removable(days: float) -> Iterator[Removable]:
    """Find the closed runs unchanged for `days`, the stopped labs, and all spent segments."""
    runs = kept_runs()
    in_use, limit = open_runs(runs), time.time() - days * _DAY_SECONDS
    for run in runs:
        if run not in in_use and (usage := Usage.of(run)).changed <= limit:
            yield Removable("run", run, usage.size, partial(remove, run))
    for path in leftovers():
        yield Removable("lab", path, Usage.of(path).size, partial(remove, path))
    for folder, record in all_records():
        lab = Lab(folder, record)
        if _is_finished(folder, lab):
            size = Usage.of(folder.path).size
            yield Removable("lab", folder.path, size, partial(_remove_lab, folder, lab))
            continue
        with suppress(BadInput):  # Its open run is unknown, so every segment may be needed.
            for segment in lab.spent_segments():
                yield Removable(
                    "segment", segment, Usage.of(segment).size, partial(remove, segment)
                )


def _is_finished(folder: LabFolder, lab: Lab) -> bool:
    """Tell whether the lab was taken down. One that died may be waiting for its restart."""
    record = folder.read()
    stopped = record is not None and (record.instance, record.stage) == (lab.instance, "stopped")
    return stopped and not folder.pointer_path.exists()


def _remove_lab(folder: LabFolder, lab: Lab) -> None:
    with folder.lock():
        if not _is_finished(folder, lab):
            raise BadInput(
                f"Lab {lab.name} has been started or removed meanwhile.",
                fix="Run `tickproof clean` again.",
                code="wrong_state",
            )
        folder.remove()
