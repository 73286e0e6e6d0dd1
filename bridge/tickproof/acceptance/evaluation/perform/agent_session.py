"""Beginning and ending an agent's session on a lab, whoever starts the agent."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from tickproof.acceptance.evaluation.perform.access import admit
from tickproof.acceptance.evaluation.perform.artifacts import keep_files, traced_calls
from tickproof.acceptance.evaluation.perform.request import Request
from tickproof.acceptance.evaluation.perform.shut_out import shut_out
from tickproof.acceptance.evaluation.perform.workspace import Workspace
from tickproof.errors import BadInput, TickproofError
from tickproof.files import write_atomic
from tickproof.fixtures.fixture import Fixture, fixture_of
from tickproof.fixtures.initialise import FixtureInvalid, init
from tickproof.fixtures.ready import validate
from tickproof.formats import typed
from tickproof.formats.evaluation import AGENT, SCRIPTED, Ending, Evaluation, Fault
from tickproof.formats.run import EVALUATION, FOLLOW_UP, SPEC, Driver, RunFolder
from tickproof.formats.spec import Spec
from tickproof.formats.trace import Record, Trace
from tickproof.labs import ClosedRun, Lab
from tickproof.tasks.perform import TaskPerformer, performer_of

_HARNESS = "harness"


@dataclass(frozen=True)
class Briefing:
    """What to start an agent with."""

    workspace: Workspace
    environment: dict[str, str]


def is_evaluating(lab: Lab) -> bool:
    """Whether the lab's open run is an agent's session."""
    return lab.run_dir is not None and (lab.run_dir / EVALUATION).exists()


def begin(lab: Lab, fixture: Fixture, request: Request, record: Evaluation) -> Briefing:
    """Load a fresh challenge, validate it, and let the agent in. `record` goes into the run."""
    if lab.url.startswith("rcon"):
        fix = "Attach it by its websocket: the RCON password would let the agent do anything."
        raise BadInput(f"Lab {lab.name} cannot be handed to an agent.", fix=fix)
    fixture = performer_of(fixture).draw(lab, record.level, record.seed)
    task = performer_of(fixture)
    with lab.client(actor=_HARNESS) as client:
        run_dir = init(lab, client, fixture, task.program(record.seed), record.seed).run_dir
        record.write(run_dir)
        if (validation := validate(lab, client)).verdict != "READY":
            fix = "Keep others away from the lab, and check the fixture's `ready`."
            raise FixtureInvalid(f"The fixture is {validation.verdict}", validation.reasons, fix)
        token, operations = admit(client, AGENT, record.limits.calls, **task.token_scope())
    workspace = Workspace.create(request.scratch)
    connection = workspace.connection(lab, token)
    workspace.write_task_files(task.briefing(lab, record.seed), record.limits, connection)
    for name, content in task.files_for_scripts().items() if request.script else ():
        write_atomic(workspace.dir / name, content)
    environment = workspace.environment(connection, request.passed)
    if record.agent.command:
        environment["TICKPROOF_DEPLOY_INBOX"] = str(workspace.deploy_inbox)
    if request.harness:
        environment |= request.harness.configure(workspace, environment)
    secret = ["TICKPROOF_TOKEN", *request.passed]
    record.view = workspace.view(environment, secret, operations, by_hand=not record.agent.command)
    record.write(run_dir)
    Trace(RunFolder(run_dir).trace_path).phase("agent", actor=_HARNESS)
    return Briefing(workspace, environment)


def end(
    lab: Lab, ending: Ending, *, out: Path | None = None, human_help: Sequence[str] = ()
) -> ClosedRun:
    """Shut the agent out, do the task's follow-up, collect what it left, and close the run."""
    if (run_dir := lab.run_dir) is None:
        raise BadInput(f"Lab {lab.name} has no open run.", code="wrong_state")
    record = Evaluation.read(run_dir)
    helped = [*record.agent.human_help, *human_help]
    record.agent = msgspec.structs.replace(record.agent, human_help=helped)
    if record.ending is None:  # Otherwise an earlier attempt to close got this far.
        record.ending = ending
        try:
            # The run's own copy of the spec decides, as it will for the judge.
            task = performer_of(Fixture(fixture_of(lab).dir, typed.read(run_dir / SPEC, Spec)))
            shut_out(lab, task, _HARNESS)
            record.fault = record.fault or _follow_up(lab, task, run_dir, record.seed)
        except TickproofError as error:
            record.fault = Fault("infrastructure", f"The server failed: {error.message}")
        _collect_artifacts(RunFolder(run_dir), record)
    record.write(run_dir)
    closed = lab.close_run(out=out) if lab.running and not record.fault else lab.down(out=out)
    return closed or ClosedRun(run_dir.name, run_dir, None)


def _follow_up(lab: Lab, task: TaskPerformer, run_dir: Path, seed: int) -> Fault | None:
    try:
        task.follow_up(lab, seed, run_dir / FOLLOW_UP)
    except (TickproofError, OSError) as error:
        return Fault("infrastructure", f"The task's follow-up failed: {error}")
    return None


def _collect_artifacts(run: RunFolder, record: Evaluation) -> None:
    if record.view is None:
        return
    workspace = Workspace(Path(record.view.workspace).parent)
    calls, trace = traced_calls(workspace), Trace(run.trace_path)
    trace.append(calls)
    trace.phase("audit", actor=_HARNESS)
    hidden = [name for name, value in record.view.environment.items() if value is None]
    keep_files(workspace, run.dir, [os.environ.get(name, "") for name in hidden])
    run.record_driver(_driver(record, calls))
    workspace.remove()


def _driver(record: Evaluation, calls: list[Record]) -> Driver:
    for call in calls:
        args = call.get("args") if call.get("op") == "mark" else None
        if isinstance(args, dict) and (label := str(args.get("label"))).startswith(SCRIPTED):
            return Driver("scripted", label.removeprefix(SCRIPTED))
    agent = record.agent
    if agent.model:
        return Driver("model", agent.model)
    name = agent.harness or agent.command or "unnamed"
    if agent.scripted:
        return Driver("scripted", name)
    return Driver("unknown" if agent.command or agent.harness else "human", name)
