"""Runs tests one after another on a lab that they share, or on several labs at once."""

import math
import secrets
import shutil
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from tickproof.client import Refused
from tickproof.client.causes import events_since
from tickproof.errors import Blocked, TickproofError
from tickproof.formats.expectations import Expectations, write_expectations
from tickproof.formats.run import Driver, RunFolder
from tickproof.labs import Lab, LabOptions, find_lab, start_lab
from tickproof.labs.engine import load_engine
from tickproof.labs.watchdog import kill_on_exit
from tickproof.nbt.box import Box
from tickproof.testing.case import Attempt, Case, CaseResult, Script, spelt, unsupported
from tickproof.testing.clearing import ScratchWorld, box_args, can_undo, heights

Progress = Callable[[str], None]

_MOST_CELLS = 1 << 20
_MOST_TYPES = 64
_WATCHED_MARGIN = 2


class Runner:
    """Runs tests on one lab, which it starts when it is first needed.

    Args:
        options: How to start the lab.
        keep: Whether to keep the runs of tests that did not fail.
        out: The folder for the runs that are kept. Default: the home's.
        progress: Is told how the lab's start is going.
    """

    def __init__(
        self,
        options: LabOptions,
        *,
        keep: bool = False,
        out: Path | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._options, self._keep, self._out, self._progress = options, keep, out, progress
        self._cleanup = ExitStack()
        self._started: tuple[Lab, ScratchWorld] | None = None
        self._can_clear = True

    def run(self, case: Case) -> CaseResult:
        """Run a test as often as its settings ask, and return the attempt that decided it.

        Raises:
            TickproofError: The lab could not be started, or was lost.
        """
        began, passes = time.monotonic(), 0
        for left in reversed(range(case.attempts)):
            result = self._attempt(case, is_retry=left + 1 < case.attempts)
            passes += result.status == "passed"
            is_decided = passes == case.successes or passes + left < case.successes
            if is_decided or result.status == "unsupported":
                break
            _discard(result.run)
        seconds = round(time.monotonic() - began, 3)
        return replace(self._with_report(result), seconds=seconds, notes=case.notes)

    def close(self) -> None:
        """Remove the lab. Another is started if a test follows."""
        self._started = None
        self._cleanup.close()

    def _attempt(self, case: Case, *, is_retry: bool) -> CaseResult:
        result, script = CaseResult(case.name, case.file, case.required, "passed"), case.script
        if isinstance(script, TickproofError):
            return _stopped_by(script, result)
        if problem := _does_not_fit(script):
            return _stopped_by(problem, result)
        lab, world = self._emptied(script.box, is_retry=is_retry)
        seq = _watch(world, script)
        attempt = Attempt(world.client, world.engine, case.name)
        folder = lab.open_run(phase="init", client=world.client)
        try:
            script.play(attempt)
            failure = attempt.expectations.failure
            if failure:
                result = replace(result, status="failed", reason=str(failure), failure=failure)
        except (Refused, Blocked) as error:
            if not isinstance(error, Refused) and error.code != "unsupported":
                raise
            result = _stopped_by(error, result)
        if attempt.gaps:  # What the test saw is not what the game would have done.
            gap = attempt.gaps[0]
            where = spelt(attempt.start.relative(gap["pos"]))
            reason = f"It needs a rule that {world.engine} lacks: {gap['what']} at {where}."
            result = replace(result, status="unsupported", reason=reason, failure=None)
        write_expectations(folder, _concluded(attempt.expectations, result))
        RunFolder(folder).record_driver(Driver("scripted", f"the test {case.name}"))
        is_kept = self._keep or result.status == "failed"
        out = self._out / folder.name if self._out and is_kept else None
        run = lab.close_run(out=out, client=world.client).dir
        commands = events_since(world.client, seq, "command")
        self._can_clear = all(can_undo(event.data["command"]) for event in commands)
        if not is_kept:
            _discard(run)
        return replace(result, ticks=attempt.tick, run=run if is_kept else None)

    def _emptied(self, box: Box, *, is_retry: bool) -> tuple[Lab, ScratchWorld]:
        """Give a lab with nothing of earlier tests: reset if the engine can, or else cleared."""
        can_reset = load_engine(self._options.engine).can_reset
        if not (can_reset or self._can_clear):
            self.close()
        lab, world = self._started or self._start()
        # A reset would give a second attempt the random numbers of the first.
        if can_reset and not (is_retry and self._can_clear):
            world.client.close()
            lab, world = self._use(lab.reset(None, None))
        world.clear(box)
        if (
            world.client.call("state").value["watch"]
            and world.client.call("observe").value["pending"]
        ):
            self._can_clear = False  # A scheduled tick may be due in hours.
            return self._emptied(box, is_retry=is_retry)
        return lab, world

    def _start(self) -> tuple[Lab, ScratchWorld]:
        name = f"test-{secrets.token_hex(4)}"
        self._cleanup.enter_context(kill_on_exit(name))
        lab = start_lab(name, self._options, progress=self._progress)
        self._cleanup.callback(lambda: find_lab(name).down(remove=True))
        return self._use(lab)

    def _use(self, lab: Lab) -> tuple[Lab, ScratchWorld]:
        self._started = lab, ScratchWorld(self._cleanup.enter_context(lab.client(actor="test")))
        self._can_clear = True
        return self._started

    def _with_report(self, result: CaseResult) -> CaseResult:
        if result.run is None:
            return result
        from tickproof.report import write_report
        from tickproof.tasks.verification import verify

        return replace(result, report=write_report(verify(result.run)))


def run_cases(
    cases: Sequence[Case], new_runner: Callable[[], Runner], jobs: int, progress: Progress
) -> list[CaseResult]:
    """Run tests on up to `jobs` labs at once, and return their results in the same order."""
    idle = SimpleQueue[Runner]()

    def run(case: Case) -> CaseResult:
        runner = idle.get()
        try:
            return runner.run(case)
        finally:
            idle.put(runner)

    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(jobs))
        for _ in range(min(jobs, len(cases))):
            idle.put(stack.enter_context(closing(new_runner())))
        # After an error or Ctrl-C, begin no more tests, and let those that run end.
        stack.callback(threads.shutdown, cancel_futures=True)
        futures = [threads.submit(run, case) for case in cases]
        for number, future in enumerate(as_completed(futures), 1):
            result = future.result()
            progress(f"[{number}/{len(cases)}] {result.name}: {result.status}")
    return [future.result() for future in futures]


def _watch(world: ScratchWorld, script: Script) -> int:
    """Watch a test's box, set what clearing leaves as it was, and return the log's last `seq`."""
    region = {"name": "test", **box_args(script.box.grown(_WATCHED_MARGIN))}
    types = sorted({"minecraft:item", *script.entity_types})[:_MOST_TYPES]
    operators = world.client.call("state").value["operators"]
    calls = [
        *(("operator.remove", {"operator": it["name"]}) for it in operators),
        ("cmd", {"command": "time set 0"}),
        ("spawn", {"entities": [], "first_id": 1 if world.chooses_ids else None}),
        ("watch", {"regions": [region], "entity_types": types}),
    ]
    return world.client.batch(calls).receipt.last_seq


def _does_not_fit(script: Script) -> TickproofError | None:
    (lowest, highest), box = heights(), script.box
    if box.low[1] < lowest or box.high[1] > highest:
        return unsupported(f"It reaches beyond the world's heights, {lowest} to {highest}.")
    if math.prod(box.grown(_WATCHED_MARGIN).size) > _MOST_CELLS:
        return unsupported(f"It takes up more than the {_MOST_CELLS:,} cells that can be watched.")
    return None


def _stopped_by(error: TickproofError, result: CaseResult) -> CaseResult:
    if error.code == "unsupported":
        return replace(result, status="unsupported", reason=error.message)
    return replace(result, status="failed", reason=f"{error.message} {error.fix}".strip())


def _concluded(expectations: Expectations, result: CaseResult) -> Expectations:
    expectations.failure = result.failure
    expectations.stopped = None if result.failure else result.reason
    expectations.unsupported = result.status == "unsupported"
    return expectations


def _discard(run: Path | None) -> None:
    if run:
        shutil.rmtree(run, ignore_errors=True)
