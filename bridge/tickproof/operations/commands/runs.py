"""Opening and closing the runs of a lab."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from tickproof.errors import BadInput
from tickproof.operations.commands import evaluation
from tickproof.operations.common_params import Level
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, fields
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns

if TYPE_CHECKING:
    from tickproof.labs import ClosedRun, Lab


def closed_run(run: "ClosedRun") -> Document:
    """A closed run, as results give it."""
    return {"run": run.id, "dir": run.dir, "digest": run.digest}


def show_closed(result: Document) -> Lines:
    """Where a closed run is, and its digest or its judgement."""
    if "flags" in result:
        yield from evaluation.show_evaluated(result)
        return
    yield f"Run:    {result['dir']}"
    yield f"Digest: {result['digest'] or 'none, since the server did not sign the end of the run'}"


def _show_opened(result: Document) -> Lines:
    yield from fields(result)
    if "connect" in result:
        yield ""
        yield "In a new shell, source `connect` and start the agent in `workspace`."
        yield "This is no OS sandbox. When it is done, run `tickproof run close` here."


_OPENED = returns(
    **keys("string", "lab engine run dir"), **keys("string?", "workspace task mcp_config connect")
)


@operation(
    "run.open",
    group="evidence",
    writes=True,
    needs="lab",
    examples=["run open", "run open --harness pi --model NAME"],
    show=_show_opened,
)
def open_run(
    context: Context,
    *,
    phase: Annotated[
        Literal["init", "restore", "experiment"], Arg("The phase to begin in.")
    ] = "experiment",
    harness: Annotated[
        str | None, Arg("Evaluate an agent that you start, in this harness.")
    ] = None,
    harness_version: evaluation.HarnessVersion = None,
    model: evaluation.Model = None,
    model_version: evaluation.ModelVersion = None,
    setting: evaluation.Settings = (),
    time_limit: evaluation.TimeLimit = 1800,
    max_calls: evaluation.MaxCalls = 2000,
    seed: evaluation.SecretSeed = None,
    level: Level = 1,
    gate: evaluation.Gate = None,
    workspaces: evaluation.Workspaces = None,
) -> Annotated[Document, _OPENED]:
    """Open a run on the world as it is. Every call goes into its trace until it is closed.

    With --harness it does what `eval` does before it starts an agent: preflight, a fresh challenge,
    a workspace and a scoped token. The options after that one belong to it.
    """
    from tickproof.formats.evaluation import Agent

    lab, briefing = context.lab(), {}
    if harness:
        settings = evaluation.settings_of(setting)
        agent = Agent(None, harness, harness_version, model, model_version, settings)
        limits = (time_limit, max_calls)
        briefing = evaluation.open_by_hand(context, agent, limits, seed, gate, workspaces, level)
    elif any((harness_version, model, model_version, setting, gate, workspaces, seed is not None)):
        raise BadInput("Those options are for an evaluation.", fix="Add --harness NAME.")
    folder = (lab.run_dir if harness else None) or lab.open_run(phase=phase)
    return {"lab": lab.name, "engine": lab.engine, "run": folder.name, "dir": folder, **briefing}


@operation(
    "run.close",
    group="evidence",
    writes=True,
    needs="lab",
    examples=["run close --out runs/first"],
    show=show_closed,
)
def close_run(
    context: Context,
    *,
    out: Annotated[Path | None, Arg("A new folder to move it to.")] = None,
    human_help: evaluation.HumanHelp = (),
) -> Annotated[Document, returns("Reported?", "ClosedRun")]:
    """Close the open run, keep it, and print the digest that `verify --expect` checks.

    An agent's run is also judged, and gets its report.
    """
    lab = context.lab()
    return close_evaluation(lab, out, human_help) or {
        "engine": lab.engine,
        **closed_run(lab.close_run(out=out)),
    }


def close_evaluation(lab: "Lab", out: Path | None, human_help: Sequence[str]) -> Document | None:
    """Close and judge the open run, if it is an agent's."""
    from tickproof.formats.run import EVALUATION

    if lab.run_dir is None or not (lab.run_dir / EVALUATION).exists():
        return None
    from tickproof.acceptance.evaluation.perform import agent_session, running
    from tickproof.formats.evaluation import Ending

    closed = agent_session.end(lab, Ending("closed"), out=out, human_help=human_help)
    return evaluation.evaluated(running.conclude(closed.dir, closed.digest))
