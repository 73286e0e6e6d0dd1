"""Several evaluations, side by side or on a cluster. Each has a challenge of its own."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from tickproof.acceptance.evaluation.perform.request import Request
from tickproof.acceptance.evaluation.perform.running import conclude, evaluate
from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.workers import ATTEMPTS, WorkerLost, Workers
from tickproof.files import require_new_folder
from tickproof.formats.evaluation import Fault
from tickproof.labs.engine import Progress

_SETUP_SECONDS = 3600
"""Allowed beyond the agent's own time: a real server may have to be installed first."""


def evaluate_series(
    request: Request, runs: int, out: Path, workers: Workers, progress: Progress
) -> list[list[Judgement]]:
    """Return each run's attempts. One whose worker was lost is an INFRA_ERROR, and is retried."""
    require_new_folder(out)
    fixture = request.checked_fixture()

    def attempts(number: int) -> list[Judgement]:
        seed = None if request.seed is None else request.seed + number - 1
        own, judged = replace(request, seed=seed), []
        for attempt in range(1, ATTEMPTS + 1):
            folder, lost = out / f"run-{number}" / f"attempt-{attempt}", False
            progress(f"Run {number} of {runs}, attempt {attempt}")
            try:
                seconds = request.limits.seconds + _SETUP_SECONDS
                workers.perform(partial(evaluate, own), folder, seconds)
            except WorkerLost as error:
                record, lost = own.record(fixture), True
                record.fault = Fault("infrastructure", error.message)
                record.write(folder)
            judged.append(conclude(folder, None))
            progress(f"Run {number} of {runs}: {judged[-1].verdict}. {judged[-1].reason}")
            if not lost or workers.stopping.is_set():
                break
        return judged

    return workers.map(attempts, range(1, runs + 1))
