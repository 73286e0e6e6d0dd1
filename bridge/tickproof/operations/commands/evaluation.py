"""The audited agent run: in one command, or step by step with an agent that the user starts."""

import os
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tickproof.errors import BadInput, Interrupted
from tickproof.operations.commands.verify import show_verification
from tickproof.operations.common_params import (
    AcceptEula,
    Engine,
    Java,
    Jobs,
    RequireEngine,
    Scheduler,
    ServerDir,
)
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table, verdict_line
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.series_view import show_series
from tickproof.operations.shapes import returns

if TYPE_CHECKING:
    from tickproof.acceptance.judgement import Judgement
    from tickproof.fixtures.fixture import Fixture
    from tickproof.formats.evaluation import Agent

Command = Annotated[str | None, Arg("The shell command that runs the agent.")]
Harness = Annotated[
    str | None, Arg("Start `codex`, `claude-code` or `pi`. With --agent, any name, for the record.")
]
HarnessVersion = Annotated[str | None, Arg("The harness's version, for the record.")]
Model = Annotated[str | None, Arg("The model. Without one the run is never labelled a model's.")]
ModelVersion = Annotated[str | None, Arg("The model's version, for the record.")]
Settings = Annotated[Sequence[str], Arg("A setting of either, as NAME=VALUE, for the record.")]
HumanHelp = Annotated[Sequence[str], Arg("Any help that a person gave, for the record.")]
TimeLimit = Annotated[float, Arg("The agent's time, in seconds.", min=0.1, max=604_800)]
MaxCalls = Annotated[int, Arg("The most calls that the agent may make.", min=1, max=1_000_000)]
SecretSeed = Annotated[
    int | None, Arg("The challenge's seed. Default: a fresh, secret one.", min=0, max=2**63 - 1)
]
Gate = Annotated[Path | None, Arg("The gate bundle to cite, as a folder or a pack.")]
Passed = Annotated[Sequence[str], Arg("A variable to hand on to the agent, such as an API key.")]
Workspaces = Annotated[
    Path | None, Arg("Where to make the workspace. Default: a temporary folder.")
]


def settings_of(given: Sequence[str]) -> dict[str, str]:
    """Read NAME=VALUE pairs."""
    for setting in given:
        if "=" not in setting:
            raise BadInput(f"`{setting}` is not a setting.", fix="Write it as NAME=VALUE.")
    return {name: value for name, _, value in (setting.partition("=") for setting in given)}


def evaluated(judgement: "Judgement") -> Document:
    """A closed evaluation, as results give it."""
    from tickproof.formats.run import REPORT

    folder = judgement.folder.absolute()
    return {**judgement.to_json(), "dir": folder, "report": folder / REPORT}


def show_evaluated(result: Document) -> Lines:
    """The result, and where the run and its report are."""
    if series := result.get("series"):
        yield from show_series(result)
        yield f"Agent: {series['driver']['kind']}, {series['driver']['name']}"
        if series["digest"]:
            yield f"Digest: {series['digest']}"
        yield verdict_line(series)
        if result["rates"][-1]["unfinished"]:
            yield "To finish it, give the same command with this folder as --out."
        yield f"Series: {series['dir']}"
        yield f"Report: {series['report']}"
        return
    yield from show_verification(result)
    yield f"Run: {result['dir']}"
    yield f"Report: {result['report']}"
    if transcript := result.get("transcript"):
        yield f"Transcript: {transcript['file']}, with {transcript['joined']} calls joined"


@operation(
    "eval",
    group="acceptance",
    writes=True,
    examples=[
        "eval FIXTURE --scripted reference",
        "eval FIXTURE --harness codex --model NAME",
        "eval FIXTURE --agent 'my-agent --mcp-config mcp.json' --model NAME --env API_KEY",
        "eval build-all --harness codex --model NAME --runs 5 --jobs 4 --out runs/NAME",
    ],
    show=show_evaluated,
)
def evaluate(
    context: Context,
    fixture: Annotated[Sequence[str], Arg("Names or folders. `build-all` is the whole build set.")],
    *,
    agent: Command = None,
    scripted: Annotated[str | None, Arg("A bundled agent instead, such as `reference`.")] = None,
    out: Annotated[Path | None, Arg("A new folder, or that of a series to finish.")] = None,
    gate: Gate = None,
    time_limit: TimeLimit = 1800,
    max_calls: MaxCalls = 2000,
    env: Passed = (),
    harness: Harness = None,
    harness_version: HarnessVersion = None,
    model: Model = None,
    model_version: ModelVersion = None,
    setting: Settings = (),
    human_help: HumanHelp = (),
    seed: SecretSeed = None,
    level: Annotated[
        Sequence[int], Arg("A build task's level. Default: 1, and all for `build-all`.")
    ] = (),
    workspaces: Workspaces = None,
    runs: Annotated[int, Arg("How many challenges of each task.", min=1, max=10_000)] = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    engine: Engine = "sim",
    require_engine: RequireEngine = None,
    accept_eula: AcceptEula = False,
    server_dir: ServerDir = None,
    java: Java = None,
) -> Annotated[
    Document,
    returns(
        "Reported",
        transcript="object?: its `file`, and receipts `joined` and `unproven`",
        series="object?: its `verdict`, `reason`, `engine`, `digest`, `driver`, `dir` and `report`",
    ),
]:
    """Evaluate an agent on a fresh, sealed challenge, and judge it from the audit log.

    The command runs in a clean workspace, with the task on its stdin and in TASK.md, an MCP config
    in mcp.json, a scoped token and a minimal environment. This is no OS sandbox.
    A harness that is started for you also gets its API key, if that is in your environment.

    Several tasks or runs make a series, which ends with pass rates by family and level. If it is
    interrupted, the same command with the same --out makes the runs that are missing.
    """
    from tickproof.acceptance.evaluation import perform as evaluation
    from tickproof.acceptance.evaluation.perform.harnesses import HARNESSES
    from tickproof.acceptance.evaluation.perform.supervisor import anchored
    from tickproof.acceptance.packs import cite
    from tickproof.acceptance.series.perform import run_series
    from tickproof.acceptance.series.planning import tasks_named
    from tickproof.acceptance.workers import workers
    from tickproof.formats.evaluation import Agent, Limits
    from tickproof.formats.series import SERIES
    from tickproof.home import home
    from tickproof.labs import LabOptions

    settings, command = settings_of(setting), agent and anchored(agent)
    started, passed = None, list(env)
    if agent is None and scripted is None and harness in HARNESSES:
        started = HARNESSES[harness].chosen(model, settings)
        passed = list(dict.fromkeys([*started.variables_set(), *env]))
        context.progress(f"{harness} is given these variables: {', '.join(passed) or 'none'}")
    is_scripted = started is None and (agent is None or scripted is not None)
    tasks, cited = tasks_named(fixture, level), cite(gate, "gate") if gate else None
    who = Agent(command, harness, harness_version, model, model_version, settings, list(human_help))
    requests = [
        evaluation.Request(
            task.reference,
            who,
            Limits(time_limit, max_calls),
            LabOptions(engine=engine, accept_eula=accept_eula, server_dir=server_dir, java=java),
            seed,
            cited,
            tuple(passed),
            workspaces,
            started,
            _script(task, scripted if agent is None else None) if is_scripted else (),
            its_level,
        )
        for task, its_level in tasks
    ]
    name = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-eval-{secrets.token_hex(3)}"
    out = out or home() / "evals" / name
    if len(requests) == runs == 1 and scheduler is None and not (out / SERIES).exists():
        judgement = evaluation.evaluate(requests[0], out, context.progress)
        return evaluated(judgement.requiring(require_engine)) | _joined(out, context)
    try:
        with workers(jobs, scheduler, default=1) as pool:
            run_series(requests, runs, out, pool, context.progress)
    except KeyboardInterrupt:
        raise Interrupted(fix=f"To go on, give the same command with --out {out}") from None
    return _series(out, require_engine, context)


def _series(out: Path, require_engine: str | None, context: Context) -> Document:
    """The worst run's result, with the pass rates and a summary of every run and attempt."""
    from tickproof.acceptance.series.judge import assess_series, worst_of
    from tickproof.acceptance.series.page import write_series_report
    from tickproof.formats.run import REPORT

    context.progress("Judging the series")
    series = assess_series(out)
    write_series_report([series], out / REPORT)
    whole = evaluated(series.judgement().requiring(require_engine))
    runs = {
        run.number: evaluated(run.judgement.requiring(require_engine))
        | _joined(run.folder, context)
        for run in series.runs
        if run.judgement
    }
    for summary in whole["runs"]:
        summary |= {key: runs.get(summary["run"], summary)[key] for key in ("verdict", "reason")}
    verdict = worst_of(it["verdict"] for it in (whole, *runs.values()))
    worst = next((run for run in runs.values() if run["verdict"] == verdict), whole)
    own = ("verdict", "reason", "engine", "digest", "driver", "dir", "report")
    lists = {key: whole[key] for key in ("runs", "failed_attempts", "rates")}
    return worst | lists | {"series": {key: whole[key] for key in own}}


def _script(fixture: "Fixture", scripted: str | None) -> tuple[str, ...]:
    """The arguments for Python that run a bundled agent."""
    from tickproof.acceptance.evaluation.perform.harnesses import HARNESSES
    from tickproof.tasks.perform import performer_of

    task = performer_of(fixture)
    names = list(task.scripted_agents)
    if scripted is None or scripted not in names:
        raise BadInput(
            "One agent is needed.",
            fix=f"Give --harness and one of: {', '.join(HARNESSES)}. Or give --agent COMMAND, "
            f"or --scripted and one of: {', '.join(names)}.",
        )
    task.check_fixture(scripted=True)
    return "-m", "tickproof.tasks", task.fixture.reference, scripted


def _joined(run: Path, context: Context) -> Document:
    """Join the transcript that the run has kept, if any. Failing to changes no verdict."""
    from tickproof.acceptance.evaluation.transcripts import keep_transcript
    from tickproof.formats.evaluation import AGENT, TRANSCRIPT

    if not (file := run.absolute() / AGENT / TRANSCRIPT).is_file():
        return {}
    try:
        joins = keep_transcript(run, file)
    except BadInput as error:
        context.progress(f"The transcript was not joined: {error.message}")
        joins = {"joined": 0, "unproven": 0}
    return {"transcript": {"file": file, "joined": joins["joined"], "unproven": joins["unproven"]}}


def _show_preflight(result: Document) -> Lines:
    rows = [(check["name"], check["status"], check["reason"]) for check in result["checks"]]
    yield Table(("check", "status", "reason"), rows)
    yield ""
    yield verdict_line(result)


@operation(
    "preflight",
    group="acceptance",
    writes=True,
    examples=["preflight", "preflight FIXTURE --agent my-agent --env API_KEY"],
    show=_show_preflight,
)
def preflight(
    context: Context,
    fixture: Annotated[str | None, Arg("A name or a folder. Default: the featured one.")] = None,
    *,
    agent: Command = None,
    env: Passed = (),
    workspaces: Workspaces = None,
    engine: Engine = "sim",
    accept_eula: AcceptEula = False,
    server_dir: ServerDir = None,
    java: Java = None,
) -> Annotated[Document, returns("Verdict", checks="object[]")]:
    """Try all that an evaluated agent will need, on a lab of its own. The agent is not started."""
    from tickproof.acceptance.evaluation.perform import Request
    from tickproof.acceptance.evaluation.perform.preflight import preflight_alone
    from tickproof.acceptance.evaluation.perform.supervisor import anchored
    from tickproof.acceptance.evaluation.validity import check_preflight
    from tickproof.fixtures.fixture import default_fixture
    from tickproof.formats.evaluation import Agent
    from tickproof.labs import LabOptions

    request = Request(
        fixture or default_fixture(),
        Agent(agent and anchored(agent)),
        options=LabOptions(engine, java, accept_eula=accept_eula, server_dir=server_dir),
        passed=tuple(env),
        scratch=workspaces,
    )
    found = preflight_alone(request, context.progress)
    check = check_preflight(found)
    checks = [each.without_refs() for each in found]
    return {"verdict": check.status, "reason": check.reason, "engine": engine, "checks": checks}


def open_by_hand(
    context: Context,
    agent: "Agent",
    limits: tuple[float, int],
    seed: int | None,
    gate: Path | None,
    workspaces: Path | None,
    level: int,
) -> Document:
    """Begin the session of an agent that the user will start, and say how to connect it."""
    from tickproof.acceptance.evaluation.perform import Request
    from tickproof.acceptance.evaluation.perform.running import open_session
    from tickproof.acceptance.evaluation.perform.workspace import MCP_CONFIG, TASK
    from tickproof.acceptance.packs import cite
    from tickproof.fixtures.fixture import fixture_of
    from tickproof.formats.evaluation import Limits

    lab = context.lab()
    if lab.run_dir:
        fix = "Close it with `tickproof run close`."
        raise BadInput(f"Lab {lab.name} already has an open run.", fix=fix, code="wrong_state")
    cited, reference = cite(gate, "gate") if gate else None, fixture_of(lab).reference
    request = Request(
        reference, agent, Limits(*limits), lab.options, seed, cited, (), workspaces, level=level
    )
    fixture = request.checked_fixture()
    briefing = open_session(lab, fixture, request, request.record(fixture), context.progress)
    folder = briefing.workspace.dir
    return {
        "workspace": folder,
        "task": folder / TASK,
        "mcp_config": folder / MCP_CONFIG,
        "connect": folder.with_name("connect.ps1" if os.name == "nt" else "connect.sh"),
    }


@operation(
    "run.deploy",
    group="acceptance",
    writes=True,
    needs="lab",
    examples=["run deploy my-logger", "run deploy logger.jar"],
)
def deploy(
    context: Context, mod: Annotated[Path, Arg("A jar, or its source folder.")]
) -> Annotated[Document, returns("Mod")]:
    """Deploy an agent's logger mod during its session, with a restart and a verified restore.

    Under `eval` the agent runs this itself. For an agent that you started by hand, you do.
    """
    from tickproof.acceptance.evaluation.perform.agent_session import is_evaluating
    from tickproof.acceptance.evaluation.perform.deployment import ask_for_deployment, deploy_logger

    if inbox := os.environ.get("TICKPROOF_DEPLOY_INBOX"):
        return ask_for_deployment(Path(inbox), mod)
    if not is_evaluating(lab := context.lab()):
        fix = "Outside an evaluation, use `tickproof jar deploy`."
        raise BadInput(f"Lab {lab.name} is evaluating no agent.", fix=fix, code="wrong_state")
    return deploy_logger(lab, mod)
