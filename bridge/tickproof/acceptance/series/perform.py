"""Making the runs of a series that are still missing, side by side or on a cluster."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from tickproof.acceptance.evaluation.perform.request import Request
from tickproof.acceptance.evaluation.perform.running import conclude, evaluate
from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.series.planning import plan_of, require_same
from tickproof.acceptance.workers import ATTEMPTS, WorkerLost, Workers
from tickproof.errors import Blocked
from tickproof.files import require_new_folder
from tickproof.fixtures.fixture import load_fixture
from tickproof.formats.evaluation import Evaluation, Fault
from tickproof.formats.run import EVALUATION
from tickproof.formats.series import SERIES, Finished, Plan, Series, attempt_dir, attempts_at
from tickproof.labs.engine import Progress

_LOCK = "series.lock"
_SETUP_SECONDS = 3600
"""Allowed beyond the agent's own time: a real server may have to be installed first."""


def run_series(
    requests: Sequence[Request], runs: int, out: Path, workers: Workers, progress: Progress
) -> None:
    """Evaluate an agent on each task so many times, or finish a series that was begun in `out`.

    Args:
        requests: One for each task and level, all for the same agent.
        runs: How many challenges of each.
        out: A new folder, or that of the same series.
        workers: Where to run them.
        progress: Is told of each attempt.

    Raises:
        BadInput: A request is wrong, or the folder holds something else.
        Blocked: Another command is working in the folder.
    """
    plan = plan_of(requests, runs)
    with _locked(out):
        if not (out / SERIES).exists():
            Series(plan=plan, seeds=_seeds(plan)).write(out)
        series = Series.read(out)
        require_same(series.plan, plan, out)
        missing = [it for it in range(1, len(series.seeds) + 1) if it not in series.finished]
        progress(f"{len(missing)} of {len(series.seeds)} runs are to be made in {out}")
        workers.map(_Runner(series, requests, out, workers, progress).finish, missing)


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    if not any((out / name).exists() for name in (SERIES, _LOCK)):
        require_new_folder(out)
    try:
        held = FileLock(out / _LOCK).acquire(blocking=False)
    except Timeout as error:
        fix = "Wait until it has ended, or choose another --out."
        raise Blocked(f"Another `eval` is working in {out}.", fix=fix, code="busy") from error
    with held:
        yield


def _seeds(plan: Plan) -> list[int]:
    return [
        secrets.randbits(63) if plan.seed is None else plan.seed + repeat
        for repeat in range(plan.runs)
        for _ in plan.tasks
    ]


class _Runner:
    def __init__(
        self,
        series: Series,
        requests: Sequence[Request],
        out: Path,
        workers: Workers,
        progress: Progress,
    ) -> None:
        self._series, self._out, self._workers, self._progress = series, out, workers, progress
        self._requests = dict(zip(series.plan.tasks, requests, strict=True))
        self._writing = threading.Lock()

    def finish(self, number: int) -> None:
        """Make one run. Only a lost worker is tried again at once."""
        task, begun = self._series.plan.task_of(number), attempts_at(self._out, number)
        request = replace(self._requests[task], seed=self._series.seeds[number - 1])
        name = f"Run {number} of {len(self._series.seeds)} ({task.fixture}, level {task.level})"
        for attempt, folder in enumerate(begun, 1):
            # The last command may have been killed just after the run was sealed.
            judgement = _concluded(request, folder, "The harness was killed.")
            if judgement.details["score"] is not None:
                self._record(number, attempt, judgement)
                return
        for attempt in range(len(begun) + 1, len(begun) + ATTEMPTS + 1):
            if self._workers.stopping.is_set():
                return
            self._progress(f"{name}, attempt {attempt}")
            folder, lost = attempt_dir(self._out, number, attempt), None
            work = partial(evaluate, request, stopping=self._workers.stopping_for_work)
            try:
                self._workers.perform(work, folder, request.limits.seconds + _SETUP_SECONDS)
            except WorkerLost as error:
                lost = error.message
            judgement = _concluded(request, folder, lost or "The evaluation left no record.")
            self._progress(f"{name}: {judgement.verdict}. {judgement.reason}")
            if self._is_final(judgement):
                self._record(number, attempt, judgement)
            if not lost:
                return

    def _is_final(self, judgement: Judgement) -> bool:
        """Whether the run is over. One that was cut short or never reached the agent is not."""
        if judgement.details["class"] != "INFRA_ERROR":
            return True
        return not self._workers.stopping.is_set() and bool(Evaluation.read(judgement.folder).view)

    def _record(self, number: int, attempt: int, judgement: Judgement) -> None:
        scored = judgement.details["score"] is not None
        with self._writing:
            self._series.finished[number] = Finished(attempt, judgement.digest, scored)
            self._series.write(self._out)


def _concluded(request: Request, folder: Path, why_empty: str) -> Judgement:
    """Judge an attempt. One that left nothing gets a record that says why."""
    if not (folder / EVALUATION).exists():
        record = request.record(load_fixture(request.fixture))
        record.fault = Fault("infrastructure", why_empty)
        record.write(folder)
    return conclude(folder, None)
