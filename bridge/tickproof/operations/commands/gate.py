"""The toolchain gate: performing it, judging its bundle, and explaining it."""

from pathlib import Path
from typing import Annotated

from tickproof.operations.commands.verify import ExpectOption, show_verification
from tickproof.operations.common_params import (
    AcceptEula,
    Engine,
    Java,
    PortRange,
    RequireEngine,
    ServerDir,
)
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


def _show(result: Document) -> Lines:
    remarks = [
        (f"{check['name']}.{part['name']}", part["status"].replace("_", " "), part["reason"])
        for check in result["checks"]
        for part in check["parts"]
        if part["status"] != "pass" and result["digest"]
    ]
    if remarks:
        yield Table(("part", "status", "reason"), remarks)
        yield ""
    yield from show_verification(result)
    if "report" in result:
        yield f"Bundle: {result['dir']}"
        yield f"Report: {result['report']}"


@operation(
    "gate.run",
    group="acceptance",
    writes=True,
    examples=[
        "gate run --out gate",
        "gate run --out gate --engine fabric --accept-eula --source-world saves/mine",
    ],
    show=_show,
)
def run(
    context: Context,
    *,
    out: Annotated[Path, Arg("A new folder for the bundle.")],
    fixture: Annotated[str | None, Arg("A name or a folder. Default: the featured one.")] = None,
    source_world: Annotated[Path | None, Arg("A save of yours, to be shown untouched.")] = None,
    engine: Engine = "sim",
    require_engine: RequireEngine = None,
    accept_eula: AcceptEula = False,
    server_dir: ServerDir = None,
    java: Java = None,
    port_range: PortRange = None,
) -> Annotated[Document, returns("Reported")]:
    """Perform the eight checks of the toolchain on live labs, with their negative controls.

    It needs no model, and leaves no server running. The verdict is that of `gate check`.
    """
    from tickproof.acceptance.gate.judge import judge_gate
    from tickproof.acceptance.gate.page import write_gate_report
    from tickproof.acceptance.gate.perform import run_gate
    from tickproof.fixtures.fixture import default_fixture, load_fixture
    from tickproof.labs import LabOptions
    from tickproof.labs.ports import parse_port_range

    options = LabOptions(
        engine,
        java,
        port_range=parse_port_range(port_range),
        accept_eula=accept_eula,
        server_dir=server_dir,
    )
    loaded = load_fixture(fixture or default_fixture())
    run_gate(out, loaded, options, source_world=source_world, progress=context.progress)
    context.progress("Judging the bundle")
    judgement = judge_gate(out).requiring(require_engine)
    report = write_gate_report(judgement)
    return {**judgement.to_json(), "dir": out.absolute(), "report": report.absolute()}


@operation(
    "gate.check",
    group="acceptance",
    writes=False,
    examples=["gate check gate", "gate check gate.zip --require-engine fabric --expect DIGEST"],
    show=_show,
)
def check(
    _context: Context,
    bundle: Annotated[Path, Arg("The folder that `gate run` wrote, or its pack.")],
    *,
    source_world: Annotated[Path | None, Arg("Where the save is now, if it has moved.")] = None,
    expect: ExpectOption = None,
    require_engine: RequireEngine = None,
) -> Annotated[Document, returns("Judgement")]:
    """Recompute a gate's verdict from its bundle, with no server, Java or network.

    Whatever is missing blocks, and so does a save that cannot be hashed again.
    """
    from tickproof.acceptance.gate.judge import judge_gate
    from tickproof.acceptance.packs import opened

    with opened(bundle) as folder:
        return judge_gate(folder, expect, source_world).requiring(require_engine).to_json()


def _show_list(result: Document) -> Lines:
    for each in result["checks"]:
        yield f"{each['title']} ({each['name']}): {each['summary']}"
        for part in each["parts"]:
            yield f"  {part['name']}{' (negative)' if part['negative'] else ''}: {part['rule']}"


@operation("gate.list", group="acceptance", writes=False, examples=["gate list"], show=_show_list)
def list_checks(_context: Context) -> Annotated[Document, returns(checks="object[]")]:
    """Explain the gate's checks, part by part."""
    from tickproof.acceptance.gate.judge import CHECKS
    from tickproof.acceptance.titles import title_of
    from tickproof.evidence.rules import explain

    return {
        "checks": [
            {
                "name": each.name,
                "title": title_of(each.name),
                "summary": each.summary,
                "parts": [
                    {
                        "name": rule.__name__,
                        "title": title_of(rule.__name__),
                        "rule": explain(rule),
                        "negative": bool(caught_by),
                    }
                    for rule, caught_by in each.rules.items()
                ],
            }
            for each in CHECKS
        ]
    }
