"""One whole evaluation, on a lab of its own."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tickproof.errors import BadInput, TickproofError
from tickproof.evidence.acceptance import Judgement
from tickproof.evidence.evaluation import assess
from tickproof.evidence.turn import check_preflight
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.initialise import FixtureInvalid
from tickproof.fixtures.world import Progress, up
from tickproof.formats.evaluation import Ending, Evaluation, Fault
from tickproof.formats.run import EVALUATION
from tickproof.harness.evaluation.deployment import serve_desk
from tickproof.harness.evaluation.preflight import preflight
from tickproof.harness.evaluation.supervisor import supervise
from tickproof.harness.evaluation.terms import Request
from tickproof.harness.evaluation.turn import Briefing, begin, end
from tickproof.labs import Lab
from tickproof.labs.engine import load_engine
from tickproof.report.evaluation import write_evaluation

Play = Callable[[Briefing], Ending]
"""Lets an agent take its turn, and returns when that is over."""


def evaluate(
    request: Request, out: Path, progress: Progress = lambda _: None, *, play: Play | None = None
) -> Judgement:
    """Evaluate an agent into a new folder, write the report there, and leave no server running.

    Only a bad request raises. Whatever else goes wrong is kept in the folder, and is its class.
    `play` stands in for the agent's command.
    """
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise BadInput(f"{out} is in the way.", fix="Name a new or empty folder.", code="exists")
    fixture = request.checked_fixture()
    load_engine(request.options.engine).check(request.options)
    out.mkdir(parents=True, exist_ok=True)
    attempt = _Attempt(request, fixture, request.record(fixture), out, progress)
    attempt.run(play)
    progress("Verifying the run")
    return conclude(out, attempt.digest)


def conclude(folder: Path, digest: str | None) -> Judgement:
    """Judge a closed evaluation, and write its report."""
    result = assess(folder, digest)
    write_evaluation(result)
    return result.judgement()


def open_turn(
    lab: Lab, fixture: Fixture, request: Request, record: Evaluation, progress: Progress
) -> Briefing:
    """Run the preflight, and if it passes begin the agent's turn."""
    progress("Running the preflight")
    record.preflight = preflight(request, fixture, lab)
    if (check := check_preflight(record.preflight)).status != "pass":
        raise TickproofError(check.reason, code="preflight")
    progress("Loading the challenge")
    return begin(lab, fixture, request, record)


class _Attempt:
    def __init__(
        self, request: Request, fixture: Fixture, record: Evaluation, out: Path, progress: Progress
    ) -> None:
        self.digest: str | None = None
        self._request, self._fixture, self._record = request, fixture, record
        self._out, self._progress = out, progress
        self._lab: Lab | None = None

    def run(self, play: Play | None) -> None:
        fault: Fault | None = Fault("infrastructure", "The evaluation was interrupted.")
        try:
            self._take_turn(play)
            fault = None
        except FixtureInvalid as error:
            fault = Fault("fixture", " ".join(error.message.split()))
        except (TickproofError, OSError) as error:
            fault = Fault("infrastructure", " ".join(str(error).split()))
        finally:
            self._clear_up(fault)

    def _take_turn(self, play: Play | None) -> None:
        request, name = self._request, f"eval-{secrets.token_hex(4)}"
        self._lab = lab = up(self._fixture, name, request.options, progress=self._progress)
        briefing = open_turn(lab, self._fixture, request, self._record, self._progress)
        self._progress("The agent is at work")
        ending = play(briefing) if play else self._run_command(lab, briefing)
        self.digest = end(lab, ending, out=self._out).digest

    def _run_command(self, lab: Lab, briefing: Briefing) -> Ending:
        command, seconds = self._request.agent.command or "", self._request.limits.seconds
        desk = partial(serve_desk, briefing.workspace.desk, lab)
        return supervise(command, briefing.workspace, briefing.environment, seconds, desk)

    def _clear_up(self, fault: Fault | None) -> None:
        lab, record = self._lab, self._record
        record.fault = fault
        try:
            if lab and (run_dir := lab.run_dir):
                record.write(run_dir)
                end(lab, Ending("closed"), out=self._out)
        finally:
            if lab:
                lab.down(remove=True)
            if not (self._out / EVALUATION).exists():
                record.write(self._out)
