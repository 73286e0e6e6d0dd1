"""Where jobs run: in threads here, or on a Dask cluster that sends the evidence back."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from tickproof.acceptance.packs import pack
from tickproof.errors import Blocked
from tickproof.labs.archives import unpack_zip

ATTEMPTS = 3
"""How often a job is tried, if it is the infrastructure that fails."""

Work = Callable[[Path], object]
"""Fills a new folder with evidence. It must be picklable."""

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_CONNECT_SECONDS = 15
_WORKER_SECONDS = 60
_TRANSFER_SECONDS = 600
_POLL_SECONDS = 0.25


class WorkerLost(Blocked):
    """The cluster did not bring a job's evidence back."""


class Workers:
    """Runs jobs in threads of this process."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self.stopping = threading.Event()
        """Set once the caller has given up, so that nothing more is begun."""
        self.stopping_for_work: threading.Event | None = self.stopping
        """The same for work to watch, or None if that runs in another process."""

    def map(self, job: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
        """Call `job` for each item, side by side."""
        with ThreadPoolExecutor(self._at_once) as threads:
            try:
                return list(threads.map(job, items))
            except BaseException:
                self.stopping.set()
                raise

    def perform(self, work: Work, folder: Path, seconds: float) -> None:  # noqa: ARG002
        """Run `work` to fill `folder`. `seconds` limits only the wait for a remote worker."""
        work(folder)


class _Cluster(Workers):
    def __init__(self, client: Any, at_once: int | None) -> None:
        self._client = client
        self._busy = Counter[str]()
        self._lock = threading.Lock()
        super().__init__(at_once or sum(self._await_workers().values()))
        self.stopping_for_work = None

    def perform(self, work: Work, folder: Path, seconds: float) -> None:
        # Tied to one worker. Dask would otherwise run it again elsewhere, and say nothing.
        with self._worker() as worker:
            future = self._client.submit(_packed, work, workers=[worker], pure=False)
            try:
                packed = self._await_result(future, worker, time.monotonic() + seconds)
            finally:
                with suppress(OSError):
                    future.cancel()
        with TemporaryDirectory(prefix="tickproof-") as scratch:
            (archive := Path(scratch) / "evidence.zip").write_bytes(packed)
            unpack_zip(archive, folder)

    @contextmanager
    def _worker(self) -> Iterator[str]:
        threads = self._await_workers()
        with self._lock:
            worker = min(threads, key=lambda name: self._busy[name] / threads[name])
            self._busy[worker] += 1
        try:
            yield worker
        finally:
            with self._lock:
                self._busy[worker] -= 1

    def _await_workers(self) -> dict[str, int]:
        deadline = time.monotonic() + _WORKER_SECONDS
        while not (threads := self._threads()):
            if time.monotonic() > deadline:
                raise WorkerLost("The cluster has no worker.", fix="Start one with `dask worker`.")
            time.sleep(_POLL_SECONDS)
        return threads

    def _threads(self) -> dict[str, int]:
        try:
            return dict(self._client.nthreads())
        except Exception as error:
            raise WorkerLost(f"The scheduler does not answer: {error!r}") from error

    def _await_result(self, future: Any, worker: str, deadline: float) -> bytes:
        while not future.done():
            if worker not in self._threads():
                raise WorkerLost(f"The worker {worker} was lost mid-run.")
            if self.stopping.wait(_POLL_SECONDS) or time.monotonic() > deadline:
                raise WorkerLost(f"The worker {worker} did not finish in time.")
        try:
            return bytes(future.result(timeout=_TRANSFER_SECONDS))
        except Exception as error:
            raise WorkerLost(f"The job failed on the worker {worker}: {error!r}") from error


def _packed(work: Work) -> bytes:
    with TemporaryDirectory(prefix="tickproof-job-") as scratch:
        folder, archive = Path(scratch) / "evidence", Path(scratch) / "evidence.zip"
        work(folder)
        pack(folder, archive)
        return archive.read_bytes()


@contextmanager
def workers(at_once: int | None, scheduler: str | None, default: int) -> Iterator[Workers]:
    """Give local threads, or the cluster at `scheduler`. `at_once` limits the jobs in parallel."""
    if scheduler is None:
        yield Workers(at_once or default)
        return
    try:
        from distributed import Client
    except ImportError as error:
        fix = 'In a clone of Tickproof: pip install ".[cluster]"'
        raise Blocked("--scheduler needs Dask.", fix=fix, code="missing_extra") from error
    connect: Any = Client
    try:
        client = connect(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        fix = "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
        raise Blocked(f"There is no scheduler at {scheduler}: {error}", fix=fix) from error
    with client:
        yield _Cluster(client, at_once)
