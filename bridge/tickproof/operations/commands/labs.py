"""Labs that are up."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from tickproof.errors import BadInput, TickproofError
from tickproof.operations.commands.runs import close_evaluation, closed_run, show_closed
from tickproof.operations.context import Context
from tickproof.operations.declarations import Mcp
from tickproof.operations.display import Document, Lines, Table, plain
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns

_STRAYS = "object[]: labs that cannot be used, each with `lab`, `pid`, `problem` and `fix`"


def show_lab(lab: Document) -> Lines:
    """Where a lab is."""
    yield f"Lab {lab['lab']} is up on {lab['engine']} at {lab['url']}"
    yield f"Folder: {lab['dir']}"
    if lost := lab.get("lost"):
        yield lost


def _show_labs(result: Document) -> Lines:
    keys = ["lab", "status", "engine", "fixture", "url", "run"]
    if result["labs"]:
        yield Table(keys, [[lab[key] for key in keys] for lab in result["labs"]])
    elif not result["strays"]:
        yield "There are no labs. Start one with `tickproof up FIXTURE`."
    for stray in result["strays"]:
        yield f"{stray['lab']} cannot be used. {stray['problem']} {stray['fix']}"


@operation(
    "labs", group="labs", mcp=Mcp("lab", "list"), writes=False, examples=["labs"], show=_show_labs
)
def labs(_context: Context) -> Annotated[Document, returns(labs="Lab[]", strays=_STRAYS)]:
    """List the labs, running or not, and any server whose record is unreadable or gone."""
    from tickproof.labs import list_labs
    from tickproof.labs.strays import find_strays

    described = []
    for lab in list_labs():
        with suppress(BadInput):  # It is among the strays.
            described.append(lab.describe())
    return {"labs": described, "strays": find_strays()}


@operation(
    "logs",
    group="labs",
    mcp=Mcp("lab"),
    writes=False,
    needs="lab",
    examples=["logs --lines 50"],
    show=lambda result: result["lines"],
)
def logs(
    context: Context, *, lines: Annotated[int, Arg("How many.", min=1, max=100_000)] = 200
) -> Annotated[Document, returns(lab="string", lines="string[]")]:
    """Print the last lines of a lab's server log."""
    lab = context.lab()
    return {"lab": lab.name, "lines": lab.logs(lines).splitlines()}


@operation(
    "restart",
    group="labs",
    mcp=Mcp("lab"),
    writes=True,
    needs="lab",
    examples=["restart"],
    show=show_lab,
)
def restart(
    context: Context,
) -> Annotated[Document, returns("Lab", lost="string|null: what was not saved, in words")]:
    """Save, stop and start a lab's server. It comes back unfrozen, with tick order rebuilt.

    After a kill or a power cut it comes back from its last save, and says so.
    """
    lab = context.lab()
    context.progress(f"Restarting {lab.name}")
    loss = lab.restart()
    if loss and loss.saved is None and lab.fixture:
        fix = f"Lab {lab.name} runs without its machine. Take it down, and bring it up again."
        raise TickproofError(str(loss), fix=fix, code="world_lost")
    return {**lab.describe(), "lost": str(loss) if loss else None}


def _show_down(result: Document) -> Lines:
    yield f"Lab {result['lab']} is down."
    if result["closed"]:
        yield from show_closed(result["closed"])


@operation(
    "down",
    group="labs",
    mcp=Mcp("lab"),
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
) -> Annotated[Document, returns(lab="string", engine="string|null", closed="object|null")]:
    """Close and keep a lab's open run, then stop its server. An attached server keeps running."""
    from tickproof.labs.record import LabFolder
    from tickproof.labs.strays import end_orphans

    if (name := context.lab_name) and (ended := end_orphans(name)):
        context.progress(f"Ended process {plain(ended)}, a server whose record was gone")
        if LabFolder.named(name).read() is None:
            return {"lab": name, "engine": None, "closed": None}
    lab = context.lab()
    try:
        judged = close_evaluation(lab, out, ())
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
) -> Annotated[Document, returns("Lab")]:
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
