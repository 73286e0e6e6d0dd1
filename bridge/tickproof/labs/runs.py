"""A lab's runs: which one is open, and opening and closing it without cutting a call in two."""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tickproof.client import Client, Refused, Unreachable
from tickproof.errors import BadInput
from tickproof.files import remove, retry_if_busy, sha256_file, write_atomic
from tickproof.formats.audit import files_before, read_audit
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.jsonl import parse_object, read_tail
from tickproof.formats.locks import ReadWriteLock
from tickproof.formats.run import INFO, RunFolder, RunInfo
from tickproof.formats.trace import Trace
from tickproof.interrupts import uninterrupted
from tickproof.labs.open_run import OpenRun, OpenRunFile
from tickproof.labs.record import LabFolder, LabRecord

_LAST_SEQ = 10**12 - 1

_Held = AbstractContextManager[object]


@dataclass(frozen=True)
class ClosedRun:
    """A run that is over and kept."""

    id: str
    dir: Path
    digest: str | None
    """What `verify --expect` takes. None if the server died first: such a run is unsigned."""


class Runs:
    """The runs of one lab.

    Calls share a lock that opening and closing take exclusively. So each call lies wholly inside
    a run and its trace, or wholly outside, whichever process makes it.
    """

    def __init__(self, folder: LabFolder, record: LabRecord) -> None:
        self._record = record
        # A long run id with `tp_` in it would be blanked from the log like a token.
        self._label = record.name.replace("tp_", "tp-")
        self._audit = None if record.ports is None else folder.server_dir / "audit"
        self._server_files = folder.server_dir / "tickproof"
        self._runs_dir = folder.runs_dir
        self._pointer = OpenRunFile(folder)
        self._lock = ReadWriteLock(folder.path / "run.lock", f"lab {record.name}")

    @property
    def open_dir(self) -> Path | None:
        """The open run's folder."""
        run = self._pointer.read()
        return run.folder.dir if run else None

    def folders(self) -> list[Path]:
        """List the lab's runs that are still where they were made."""
        named = sorted(self._runs_dir.glob(f"*-{self._label}-*/{INFO}"))
        runs = (RunFolder(info.parent) for info in named)
        return [run.dir for run in runs if run.info().instance == self._record.instance]

    def spent_segments(self) -> list[Path]:
        """List the segments of the lab's log that lie wholly before any open run."""
        # Without this file, the server's next start needs the whole log for its call ids.
        if self._audit is None or not (self._server_files / "used-ids.bin").exists():
            return []
        with self._holding(self._lock.shared):
            if run := self._pointer.read():
                return files_before(self._audit, run.first_seq)
            # A run that was opened from elsewhere may have begun in any segment.
            return [] if self._is_open_on_server() else files_before(self._audit, _LAST_SEQ)

    @contextmanager
    def tracing(self) -> Iterator[Trace | None]:
        """Give the open run's trace, if any, and keep runs from opening or closing meanwhile."""
        with self._holding(self._lock.shared):
            run = self._pointer.read()
            yield run.trace if run else None

    def open(self, client: Client, phase: str, files: Mapping[str, bytes], inputs: object) -> Path:
        """Make a run's folder with these files, and have the server open the run."""
        with self._holding(self._lock.exclusive):
            if folder := self.open_dir:
                raise BadInput(
                    f"Lab {self._record.name} already has an open run, {folder.name}.",
                    fix="Close it with `tickproof run close`.",
                    code="wrong_state",
                )
            client.check()
            folder = self._create(files)
            if inputs is None:
                inputs = {name: sha256_file(folder / name) for name in files}
            try:
                args = {"run": folder.name, "phase": phase, "inputs": inputs}
                reply = client.call("run.open", args, traced=False)
            except (BadInput, Refused, Unreachable) as error:
                if error.code != "disk_failed":  # That one comes after the run was opened.
                    self._pointer.remove()
                    remove(folder)
                raise
            self._pointer.write(folder, reply.value["seq"])
            return folder

    def copy_log(self, client: Client) -> Path:
        """Copy the open run's log so far into its folder, and return that folder."""
        if (run := self._pointer.read()) is None:
            raise BadInput(f"Lab {self._record.name} has no open run.", code="wrong_state")
        if self._audit:
            run.folder.copy_audit(self._audit, run.first_seq)
        else:
            run.folder.store_audit(_remote_lines(client, run.first_seq, traced=True))
        return run.folder.dir

    def close(self, client: Client | None, out: Path | None = None) -> ClosedRun | None:
        """Seal and close the open run, if any. With no client it is kept as it is, unsigned.

        If this is cut short, doing it again finishes it.
        """
        if out and out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise BadInput(f"{out} is in the way.", fix="Name a new or an empty folder.")
        with self._holding(self._lock.exclusive):
            if (run := self._pointer.read()) is None:
                return None
            if not run.folder.trace_path.exists():
                return self._close_deleted(run, client)
            if client:
                client.check()
            seal = run.folder.seal()
            if client:
                _close_on_server(client, seal)
            self._keep_log(run, client)
            digest = _digest(run.folder)
            self._pointer.remove()
        folder = run.folder.dir
        return ClosedRun(folder.name, _move(folder, out) if out else folder, digest)

    def _keep_log(self, run: OpenRun, client: Client | None) -> None:
        if self._audit is None:
            if client:
                run.folder.store_audit(_remote_lines(client, run.first_seq))
            return
        run.folder.copy_audit(self._audit, run.first_seq)
        if client and _digest(run.folder) is None:
            # The home was copied, or moved to another disk: the server writes to the old files.
            with suppress(Refused, ValueError, KeyError):
                run.folder.store_audit(_stitched_lines(self._audit, client, run.first_seq))

    def _is_open_on_server(self) -> bool:
        try:
            state = parse_object(retry_if_busy((self._server_files / "state.json").read_bytes))
        except FileNotFoundError:
            return False
        except ValueError:
            return True
        return state.get("run") is not None

    def _holding(self, lock: Callable[[], _Held]) -> _Held:
        try:
            return lock()
        except FileNotFoundError as error:
            raise Unreachable(f"Lab {self._record.name} has been removed.") from error

    def _close_deleted(self, run: OpenRun, client: Client | None) -> ClosedRun:
        """Close a run whose folder someone has deleted."""
        if client:
            _close_on_server(client, None)
        self._pointer.remove()
        return ClosedRun(run.folder.dir.name, run.folder.dir, None)

    @uninterrupted()
    def _create(self, files: Mapping[str, bytes]) -> Path:
        lab = self._record
        began = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
        run_id = f"{began}-{self._label}-{os.urandom(3).hex()}"
        folder = self._runs_dir / run_id
        info = RunInfo(run_id, lab.name, lab.instance, lab.engine, lab.fixture)
        try:
            RunFolder.create(folder, info)
            for name, content in files.items():
                write_atomic(folder / name, content)
            # Written before the server is asked, so that `run close` finds the run if we die.
            self._pointer.write(folder, 1)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return folder


def keep_abandoned_run(folder: LabFolder) -> None:
    """Give the open run of a lab that has lost its record as much of the log as is left."""
    pointer = OpenRunFile(folder)
    if run := pointer.read():
        if run.folder.trace_path.exists():
            run.folder.copy_audit(folder.server_dir / "audit", run.first_seq)
        pointer.remove()


def _close_on_server(client: Client, seal: object) -> None:
    try:
        client.call("run.close", {"seal": seal}, traced=False)
    except Refused as refusal:
        # The run can be kept after each of these. wrong_state: an earlier attempt closed it.
        # audit_failed: the log cannot be signed any more. disk_failed: it was signed already.
        if refusal.code not in {"wrong_state", "audit_failed", "disk_failed"}:
            raise


def _remote_lines(client: Client, first_seq: int, *, traced: bool = False) -> Iterator[str]:
    after, more = first_seq - 1, True
    while more:
        page = client.call("log", {"after": after}, traced=traced).value
        yield from page["lines"]
        after, more = page["next"], page["more"]


def _stitched_lines(audit: Path, client: Client, first_seq: int) -> Iterator[str]:
    """Give the whole lines that are on disk, and then the rest from the server."""
    last = b""
    for line in read_audit(audit, first_seq):
        if line.endswith(b"\n"):
            last = line
            yield line[:-1].decode(errors="replace")
    yield from _remote_lines(client, parse_object(last)["seq"] + 1 if last else first_seq)


def _digest(run: RunFolder) -> str | None:
    """Hash the closing line, if the run has one."""
    with suppress(IndexError, ValueError, KeyError), run.audit_files()[-1].open("rb") as file:
        line = read_tail(file)[0] or b""
        event = json.loads(line)
        if event["type"] == "phase" and event["data"]["to"] == "end":
            return hash_bytes(line)
    return None


@uninterrupted()
def _move(folder: Path, out: Path) -> Path:
    try:
        shutil.copytree(folder, out, dirs_exist_ok=True)
    except OSError as error:
        shutil.rmtree(out, ignore_errors=True)  # It was new or empty, and now holds half a run.
        raise BadInput(
            f"The run is closed, but cannot be copied to {out}: {error}",
            fix=f"It is kept in {folder}.",
        ) from error
    remove(folder)
    return out.absolute()
