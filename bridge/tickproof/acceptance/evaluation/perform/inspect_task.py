"""An Inspect AI task and scorer: `inspect eval tickproof/machine --model NAME`."""

import secrets
import sys
from collections.abc import Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from statistics import fmean
from typing import Any

import anyio
from anyio.to_thread import run_sync
from inspect_ai import Task, task
from inspect_ai.agent import as_solver, react
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, GenerateConfig, get_model
from inspect_ai.scorer import (
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    Value,
    mean,
    metric,
    scorer,
    stderr,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import mcp_server_stdio
from inspect_ai.util import LimitExceededError

from tickproof.acceptance.evaluation.perform.agent_session import Briefing
from tickproof.acceptance.evaluation.perform.request import Request
from tickproof.acceptance.evaluation.perform.running import Attempt
from tickproof.acceptance.evaluation.perform.workspace import TASK
from tickproof.acceptance.packs import cite
from tickproof.acceptance.series.planning import family_of, tasks_named
from tickproof.acceptance.stages import judge
from tickproof.fixtures.fixture import default_fixture
from tickproof.formats.evaluation import Agent, Ending, Limits
from tickproof.home import home
from tickproof.labs import LabOptions
from tickproof.tasks.perform import performer_of

_RUN = "tickproof:run"
_DIGEST = "tickproof:digest"
_TOOL_OUTPUT_BYTES = 32 << 10
"""Room for the longest result of an MCP tool. Inspect would cut it at 16 KiB."""


@task
def machine(
    fixture: str | list[str] | None = None,
    *,
    level: int | list[int] | None = None,
    engine: str = "sim",
    time_limit: float = 1800,
    max_calls: int = 2000,
    gate: str | None = None,
    out: str | None = None,
) -> Task:
    """Set a model fixtures' tasks: a sample for each and level, with a fresh lab in every epoch.

    Args:
        fixture: Names or folders. `build-all` is the whole build set. Default: the featured one.
        level: The levels of build tasks. Default: 1, and all for `build-all`.
        engine: `sim` is the embedded server; `fabric` and `container` run the real game.
        time_limit: The model's time, in seconds.
        max_calls: The most calls that it may make to the server.
        gate: The gate bundle to cite.
        out: Where to keep the runs. Default: `evals` in Tickproof's home.
    """
    cited = cite(Path(gate), "gate") if gate else None
    limits, options = Limits(time_limit, max_calls), LabOptions(engine)
    names = fixture if isinstance(fixture, list) else [fixture or default_fixture()]
    levels = [level] if isinstance(level, int) else level or []
    samples, requests = [], {}
    for each, its_level in tasks_named(names, levels):
        request = Request(each.reference, Agent(), limits, options, gate=cited, level=its_level)
        request.checked_fixture()
        has_levels = len(performer_of(each).levels()) > 1
        name = f"{each.name}-{its_level}" if has_levels else each.name
        group = {"family": family_of(each), "level": its_level}
        samples.append(Sample(each.task(), id=name, metadata=group))
        requests[name] = request
    return Task(
        dataset=samples,
        solver=_run_session(requests, Path(out).absolute() if out else home() / "evals"),
        scorer=flags(),
        config=GenerateConfig(max_tool_output=_TOOL_OUTPUT_BYTES),
        metadata={"engine": engine},
    )


@solver
def _run_session(requests: Mapping[str, Request], runs: Path) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        request = requests[str(state.sample_id)]
        folder = runs / f"inspect-{secrets.token_hex(6)}"
        attempt = Attempt(replace(request, agent=_agent()), folder)
        ending = None
        try:
            if briefing := await run_sync(attempt.open):
                with anyio.move_on_after(request.limits.seconds) as clock:
                    state = await _react(briefing, state, generate)
                ending = Ending("time_limit" if clock.cancelled_caught else "exited")
        except (LimitExceededError, anyio.get_cancelled_exc_class()):
            ending = Ending("closed")  # By one of Inspect's own limits.
            raise
        finally:
            with anyio.CancelScope(shield=True):
                judgement = await run_sync(attempt.close, ending)
            state.store.set(_RUN, str(folder))
            state.store.set(_DIGEST, judgement.digest)
        return state

    return solve


def _agent() -> Agent:
    model = get_model()
    # Headers and the like may hold a key.
    settings: dict[str, Any] = model.config.model_dump(exclude_none=True)
    plain = {name: str(it) for name, it in settings.items() if isinstance(it, str | int | float)}
    is_scripted = str(model).startswith("mockllm/")
    name = None if is_scripted else str(model)
    return Agent(None, "inspect", version("inspect-ai"), name, None, plain, scripted=is_scripted)


async def _react(briefing: Briefing, state: TaskState, generate: Generate) -> TaskState:
    workspace = briefing.workspace.dir
    state.messages = [ChatMessageUser(content=(workspace / TASK).read_text("utf-8"))]
    server = mcp_server_stdio(
        name="tickproof",
        command=sys.executable,
        args=["-m", "tickproof", "mcp"],
        cwd=workspace,
        env=briefing.environment,
    )
    return await as_solver(react(tools=[server]))(state, generate)


@metric
def by_family_and_level() -> Metric:
    """The mean of each family and level, each family and each level, as in `logic level 2`."""

    def means(scores: list[SampleScore]) -> Value:
        groups: dict[str, list[float]] = {}
        for each in scores:
            about = each.sample_metadata or {}
            family, level = about["family"], f"level {about['level']}"
            for name in (f"{family} {level}", family, level):
                groups.setdefault(name, []).append(each.score.as_float())
        return {name: fmean(groups[name]) for name in sorted(groups)}

    return means


@scorer(metrics={"passed": [mean(), stderr(), by_family_and_level()], "milestones": [mean()]})
def flags() -> Scorer:
    """Score a sample from its run's evidence. An infrastructure error has no score."""

    async def score(state: TaskState, target: Target) -> Score:  # noqa: ARG001 (Inspect names it)
        folder = Path(state.store.get(_RUN))
        result = (await run_sync(judge, folder, state.store.get(_DIGEST))).to_json()
        explanation = f"{result['class']} on {result['engine']}. {result['reason']}"
        metadata = {key: result[key] for key in ("class", "engine", "id", "digest")} | {
            "flags": {name: flag["status"] for name, flag in result["flags"].items()},
            "run": str(folder),
        }
        if result["score"] is None:
            return Score.unscored(explanation=explanation, metadata=metadata)
        value = {"passed": float(result["verdict"] == "pass"), "milestones": result["score"]}
        return Score(value=value, explanation=explanation, metadata=metadata)

    return score
