"""Labs that are up, and the runs on them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from tickproof.errors import BadInput
from tickproof.operations import evaluation
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table, fields
from tickproof.operations.frame import operation
from tickproof.operations.params import Arg

if TYPE_CHECKING:
    from tickproof.labs import ClosedRun, Lab


def closed_run(run: "ClosedRun") -> Document:
    """A closed run, as results give it."""
    return {"run": run.id, "dir": run.dir, "digest": run.digest}


def show_lab(lab: Document) -> Lines:
    """Where a lab is."""
    yield f"Lab {lab['lab']} is up on {lab['engine']} at {lab['url']}"
    yield f"Folder: {lab['dir']}"


def _show_closed(result: Document) -> Lines:
    if "flags" in result:
        yield from evaluation.show_evaluated(result)
        return
    yield f"Run:    {result['dir']}"
    yield f"Digest: {result['digest'] or 'none, since the server did not sign the end of the run'}"


def _show_labs(result: Document) -> Lines:
    if not result["labs"]:
        yield "There are no labs. Start one with `tickproof up FIXTURE`."
        return
    keys = ["lab", "status", "engine", "fixture", "url", "run"]
    yield Table(keys, [[lab[key] for key in keys] for lab in result["labs"]])


@operation("labs", group="labs", writes=False, examples=["labs"], show=_show_labs)
def labs(_context: Context) -> Document:
    """List the labs, running or not."""
    from tickproof.labs import list_labs

    return {"labs": [lab.describe() for lab in list_labs()]}


@operation(
    "logs",
    group="labs",
    writes=False,
    needs="lab",
    examples=["logs --lines 50"],
    show=lambda result: result["lines"],
)
def logs(
    context: Context, *, lines: Annotated[int, Arg("How many.", min=1, max=100_000)] = 200
) -> Document:
    """Print the last lines of a lab's server log."""
    lab = context.lab()
    return {"lab": lab.name, "lines": lab.logs(lines).splitlines()}


@operation("restart", group="labs", writes=True, needs="lab", examples=["restart"], show=show_lab)
def restart(context: Context) -> Document:
    """Save, stop and start a lab's server. It comes back unfrozen, with tick order rebuilt."""
    lab = context.lab()
    context.progress(f"Restarting {lab.name}")
    lab.restart()
    return lab.describe()


def _show_down(result: Document) -> Lines:
    yield f"Lab {result['lab']} is down."
    if result["closed"]:
        yield from _show_closed(result["closed"])


@operation(
    "down",
    group="labs",
    writes=True,
    needs="lab",
    examples=["down --out runs/first", "down --lab rom --remove"],
    show=_show_down,
)
def down(
    context: Context,
    *,
    out: Annotated[Path | None, Arg("A new folder to move the run to.")] = None,
    remove: Annotated[bool, Arg("Also delete the lab and its world. Its runs stay.")] = False,
) -> Document:
    """Close and keep a lab's open run, then stop its server. An attached server keeps running."""
    lab = context.lab()
    try:
        judged = _end_turn(lab, out, ())
    finally:
        closed = lab.down(out=out, remove=remove)
    return {
        "lab": lab.name,
        "engine": lab.engine,
        "closed": closed_run(closed) if closed else judged,
    }


@operation(
    "attach",
    group="labs",
    writes=True,
    examples=["attach ws://127.0.0.1:25590 --token-file server/tickproof/evaluator.token"],
    show=show_lab,
)
def attach(
    _context: Context,
    url: Annotated[str, Arg("ws://HOST:PORT, or rcon://:PASSWORD@HOST:PORT.")],
    *,
    lab: Annotated[str, Arg("The name to know it by.")] = "attached",
    token_file: Annotated[Path | None, Arg("Holds its token. Default: TICKPROOF_TOKEN.")] = None,
    fixture: Annotated[str | None, Arg("The fixture whose machine it already has.")] = None,
) -> Document:
    """Use a server that is already running as a lab."""
    from tickproof.fixtures.fixture import load_fixture
    from tickproof.formats import typed
    from tickproof.labs import attach_lab

    token = os.environ.get("TICKPROOF_TOKEN", "")
    if token_file:
        token = typed.decode(typed.read_bytes(token_file), token_file)
    if not token.strip():
        fix = "Give --token-file SERVER/tickproof/evaluator.token, or set TICKPROOF_TOKEN."
        raise BadInput("The server's token is needed.", fix=fix)
    loaded = load_fixture(fixture) if fixture else None
    name, reference = (loaded.name, loaded.reference) if loaded else (None, None)
    return attach_lab(lab, url, token.strip(), fixture=name, fixture_ref=reference).describe()


def _show_opened(result: Document) -> Lines:
    yield from fields(result)
    if "connect" in result:
        yield ""
        yield "In a new shell, source `connect` and start the agent in `workspace`."
        yield "This is no OS sandbox. When it is done, run `tickproof run close` here."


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
    gate: evaluation.Gate = None,
    workspaces: evaluation.Workspaces = None,
) -> Document:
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
        briefing = evaluation.open_by_hand(context, agent, limits, seed, gate, workspaces)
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
    show=_show_closed,
)
def close_run(
    context: Context,
    *,
    out: Annotated[Path | None, Arg("A new folder to move it to.")] = None,
    human_help: evaluation.HumanHelp = (),
) -> Document:
    """Close the open run, keep it, and print the digest that `verify --expect` checks.

    An agent's run is also judged, and gets its report.
    """
    lab = context.lab()
    return _end_turn(lab, out, human_help) or {
        "engine": lab.engine,
        **closed_run(lab.close_run(out=out)),
    }


def _end_turn(lab: "Lab", out: Path | None, human_help: Sequence[str]) -> Document | None:
    """Close and judge the open run, if it is an agent's."""
    from tickproof.formats.run import EVALUATION

    if lab.run_dir is None or not (lab.run_dir / EVALUATION).exists():
        return None
    from tickproof.formats.evaluation import Ending
    from tickproof.harness.evaluation import running, turn

    closed = turn.end(lab, Ending("closed"), out=out, human_help=human_help)
    return evaluation.evaluated(running.conclude(closed.dir, closed.digest))
