"""One whole evaluation, on a lab of its own."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event

from tickproof.acceptance.evaluation.judge import assess
from tickproof.acceptance.evaluation.page import write_evaluation
from tickproof.acceptance.evaluation.perform.agent_session import Briefing, begin, end
from tickproof.acceptance.evaluation.perform.deployment import serve_deploy_inbox
from tickproof.acceptance.evaluation.perform.harnesses.outcome import collect
from tickproof.acceptance.evaluation.perform.preflight import preflight
from tickproof.acceptance.evaluation.perform.request import Request
from tickproof.acceptance.evaluation.perform.supervisor import supervise
from tickproof.acceptance.evaluation.validity import check_preflight
from tickproof.acceptance.judgement import Judgement
from tickproof.errors import BadInput, Interrupted, TickproofError
from tickproof.files import require_new_folder
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.initialise import FixtureInvalid
from tickproof.fixtures.world import Progress, up
from tickproof.formats.evaluation import MOST_DRAWS, Ending, Evaluation, Fault, seeds_from
from tickproof.formats.run import EVALUATION
from tickproof.labs import Lab
from tickproof.labs.engine import load_engine
from tickproof.labs.watchdog import kill_on_exit
from tickproof.tasks.perform import performer_of


def evaluate(
    request: Request, out: Path, progress: Progress = lambda _: None, stopping: Event | None = None
) -> Judgement:
    """Evaluate an agent into a new folder, write the report there, and leave no server running.

    Only a bad request raises. Whatever else goes wrong is kept in the folder, and is its class.
    Ctrl-C reaches only the main thread, so in another the event `stopping` cuts the agent short.
    """
    attempt, ending = Attempt(request, out, progress), None
    with kill_on_exit(attempt.lab_name):
        try:
            if briefing := attempt.open():
                progress("The agent is at work")
                ending = attempt.run_command(briefing, stopping)
        finally:
            judgement = attempt.close(ending)
    return judgement


def conclude(folder: Path, digest: str | None) -> Judgement:
    """Judge a closed evaluation, and write its report."""
    result = assess(folder, digest)
    write_evaluation(result)
    return result.judgement()


def open_session(
    lab: Lab, fixture: Fixture, request: Request, record: Evaluation, progress: Progress
) -> Briefing:
    """Run the preflight, and if it passes begin the agent's session."""
    progress("Running the preflight")
    record.preflight = preflight(request, fixture, lab)
    if (check := check_preflight(record.preflight)).status != "pass":
        raise TickproofError(check.reason, code="preflight")
    record.seed = _fair_seed(lab, fixture, record.seed, progress)
    progress("Loading the challenge")
    return begin(lab, fixture, request, record)


def _fair_seed(lab: Lab, fixture: Fixture, first: int, progress: Progress) -> int:
    """Return the first fair one of this seed and a few that follow from it."""
    task, reasons = performer_of(fixture), []
    for seed in seeds_from(first):
        progress("Trying the challenge")
        if (reason := task.why_unfair(lab, seed)) is None:
            return seed
        progress(f"The challenge is unfair. {reason}")
        reasons.append(reason)
    summary = f"None of {MOST_DRAWS} challenges was fair"
    fix = "Check `challenge` and `solution` in the fixture's spec."
    raise FixtureInvalid(summary, list(dict.fromkeys(reasons)), fix)


class Attempt:
    """An evaluation in steps, for a harness that drives its agent itself. Always `close` it."""

    def __init__(self, request: Request, out: Path, progress: Progress = lambda _: None) -> None:
        require_new_folder(out)
        request = request.with_command()  # It may have come from another machine.
        self._fixture = request.checked_fixture()
        load_engine(request.options.engine).check(request.options)
        out.mkdir(parents=True, exist_ok=True)
        self._request, self._out, self._progress = request, out, progress
        self._record = request.record(self._fixture)
        self._lab: Lab | None = None
        self.lab_name = f"eval-{secrets.token_hex(4)}"

    def open(self) -> Briefing | None:
        """Start a lab and begin the agent's session. None means that this failed."""
        fixture, request, progress = self._fixture, self._request, self._progress
        with self._recording_faults():
            self._lab = up(fixture, self.lab_name, request.options, progress=progress)
            return open_session(self._lab, fixture, request, self._record, progress)
        return None

    def run_command(self, briefing: Briefing, stopping: Event | None = None) -> Ending | None:
        """Run the agent's command to its end. None means that this failed."""
        command, workspace = self._request.agent.command, briefing.workspace
        if command is None or self._lab is None:
            raise BadInput("The agent has no command to run.")
        deploy = partial(serve_deploy_inbox, workspace.deploy_inbox, self._lab)

        def meanwhile() -> None:
            if stopping and stopping.is_set():
                raise Interrupted
            deploy()

        with self._recording_faults():
            seconds = self._request.limits.seconds
            ending = supervise(command, workspace, briefing.environment, seconds, meanwhile)
            if harness := self._request.harness:
                collect(harness, workspace, self._lab, self._request.passed)
            return ending
        return None

    def close(self, ending: Ending | None) -> Judgement:
        """Keep what there is, stop the lab and judge. With no ending, the session was cut short."""
        lab, record, digest = self._lab, self._record, None
        if ending is None and record.fault is None:
            record.fault = Fault("infrastructure", "The harness failed, or was interrupted.")
        try:
            with self._recording_faults():
                if lab and (run_dir := lab.run_dir):
                    record.write(run_dir)
                    digest = end(lab, ending or Ending("closed"), out=self._out).digest
        finally:
            if lab:
                lab.down(remove=True)
            if not (self._out / EVALUATION).exists():
                record.write(self._out)
        self._progress("Verifying the run")
        return conclude(self._out, digest)

    @contextmanager
    def _recording_faults(self) -> Iterator[None]:
        try:
            yield
        except FixtureInvalid as error:
            self._record.fault = Fault("fixture", " ".join(error.message.split()))
        except (TickproofError, OSError) as error:
            self._record.fault = Fault("infrastructure", " ".join(str(error).split()))
