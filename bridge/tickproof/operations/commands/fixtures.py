"""The fixture runner: fetch, up, init, validate and challenge."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from tickproof.files import write_atomic
from tickproof.operations.commands.labs import show_lab
from tickproof.operations.commands.runs import closed_run
from tickproof.operations.common_params import (
    AcceptEula,
    Engine,
    FixtureName,
    Java,
    Level,
    PortRange,
    Seed,
    ServerDir,
    WorldSource,
)
from tickproof.operations.context import Context
from tickproof.operations.declarations import Mcp
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns
from tickproof.operations.structure_params import report_in


def _show_fixtures(result: Document) -> Lines:
    rows = [list(fixture.values()) for fixture in result["fixtures"]]
    yield Table(["fixture", "programs", "description"], rows)


@operation(
    "fixtures",
    group="fixtures",
    mcp=Mcp("lab"),
    writes=False,
    examples=["fixtures"],
    show=_show_fixtures,
)
def fixtures(_context: Context) -> Annotated[Document, returns(fixtures="object[]")]:
    """List the bundled fixtures and their public programs."""
    from tickproof.fixtures.fixture import bundled_fixtures, load_fixture

    specs = [load_fixture(name).spec for name in bundled_fixtures()]
    return {
        "fixtures": [
            {
                "name": spec.name,
                "programs": [program.name for program in spec.programs],
                "description": spec.description,
            }
            for spec in specs
        ]
    }


@operation(
    "task",
    group="fixtures",
    mcp=Mcp("lab"),
    writes=False,
    examples=["task minecart-rom"],
    show=lambda result: result["task"].splitlines(),
)
def task(
    _context: Context, fixture: FixtureName, *, level: Level = 1, seed: Seed = 1
) -> Annotated[Document, returns(fixture="string", task="string")]:
    """Print what a fixture asks an agent to do. A level and a seed draw a build task."""
    from tickproof.fixtures.fixture import load_fixture

    loaded = load_fixture(fixture)
    if loaded.spec.build is None:
        return {"fixture": loaded.name, "task": loaded.task()}
    from tickproof.tasks.build.briefing import describe_task
    from tickproof.tasks.build.drawing import drawn

    text = describe_task(drawn(loaded, level, seed).build_task, loaded.task(), (0, 0, 0))
    return {"fixture": loaded.name, "task": text}


_FETCH_RESULT = returns(
    **keys("string", "fixture source path sha256"), cold="boolean", url="string|null"
)


@operation(
    "fetch",
    group="fixtures",
    writes=False,
    examples=["fetch minecart-rom", "fetch minecart-rom --world archive --cold"],
)
def fetch(
    context: Context,
    fixture: FixtureName,
    *,
    world: WorldSource = None,
    cold: Annotated[bool, Arg("Download it even if it is cached.")] = False,
    mirror: Annotated[Sequence[str], Arg("A URL or folder to use in place of its URL.")] = (),
) -> Annotated[object, _FETCH_RESULT]:
    """Get a fixture's world and check it against its pinned hash.

    A world that ships with its fixture is checked too, but never counts as a cold download.
    """
    from tickproof.fixtures.fixture import load_fixture
    from tickproof.fixtures.world import fetch as fetch_world

    loaded = load_fixture(fixture)
    return fetch_world(loaded, world, cold=cold, mirrors=mirror, progress=context.progress)


def _show_up(result: Document) -> Lines:
    yield from show_lab(result)
    if "structure" in result:
        yield from report_in(result["structure"]).history()


@operation(
    "up",
    group="fixtures",
    mcp=Mcp("lab", advice="To get a machine: `up`, then `init`. Take it `down` when you are done."),
    writes=True,
    examples=["up minecart-rom --lab rom", "up ./my-machine --engine fabric --accept-eula"],
    show=_show_up,
)
def up(
    context: Context,
    fixture: Annotated[
        str | None, Arg("A fixture's name or folder, or a structure file. Default: a void world.")
    ] = None,
    *,
    lab: Annotated[str | None, Arg("The new lab's name. Default: the fixture's.")] = None,
    engine: Engine = "sim",
    world: WorldSource = None,
    accept_eula: AcceptEula = False,
    carpet: Annotated[bool, Arg("Add the Carpet mod to the real game.")] = False,
    server_dir: ServerDir = None,
    java: Java = None,
    memory: Annotated[str | None, Arg("The server's heap limit, such as 2G.")] = None,
    port: Annotated[int | None, Arg("Websocket port. Default: a free one.", 1, 65535)] = None,
    rcon_port: Annotated[int | None, Arg("RCON port. Default: a free one.", 1, 65535)] = None,
    game_port: Annotated[int | None, Arg("Players' port. Default: a free one.", 1, 65535)] = None,
    port_range: PortRange = None,
    seed: Annotated[int | None, Arg("The world's seed.", -(2**63), 2**63 - 1)] = None,
    audit: Annotated[bool, Arg("Keep the audit log. Without it nothing is proved.")] = True,
    timeout: Annotated[float | None, Arg("Seconds to wait for the server.", 1, 3600)] = None,
) -> Annotated[Document, returns("Lab", structure="object?: the report on it, as `place` gives")]:
    """Start a lab: a fresh server with a fixture's machine in it. It runs until `down`."""
    from tickproof.fixtures.fixture import load_fixture
    from tickproof.fixtures.world import up as bring_up
    from tickproof.labs import LabOptions, start_lab
    from tickproof.labs.ports import parse_port_range

    options = LabOptions(
        engine=engine,
        java=java,
        memory=memory,
        port=port,
        rcon_port=rcon_port,
        game_port=game_port,
        port_range=parse_port_range(port_range),
        seed=seed,
        audit=audit,
        accept_eula=accept_eula,
        server_dir=server_dir,
        carpet=carpet,
        timeout=timeout,
    )
    if fixture is None:
        return start_lab(lab or "void", options, progress=context.progress).describe()
    loaded = load_fixture(fixture)
    about: Document = {}
    started = bring_up(
        loaded,
        lab or loaded.name,
        options,
        source=world,
        progress=context.progress,
        on_report=lambda report: about.update(structure=report),
    )
    return started.describe() | about


def _show_init(result: Document) -> Lines:
    if previous := result["previous"]:
        yield f"Closed the run before: {previous['dir']}, digest {previous['digest']}"
    yield f"Lab {result['lab']} on {result['engine']} is loaded and frozen."
    yield f"Run: {result['dir']}"


_INIT_RESULT = returns(
    **keys("string", "lab engine run dir order_hash"),
    entities="integer",
    round_trips="integer",
    previous="ClosedRun|null",
)


@operation(
    "init",
    group="fixtures",
    mcp=Mcp("lab"),
    writes=True,
    needs="lab",
    examples=["init", "init --program challenge.json"],
    show=_show_init,
)
def init(
    context: Context,
    *,
    program: Annotated[
        str | None, Arg("A program file, or a public program's name. Default: the first of those.")
    ] = None,
) -> Annotated[Document, _INIT_RESULT]:
    """Check the machine, load a program into it and open a run, frozen.

    A run that is still open is closed and kept. A dirty machine is refused.
    """
    from tickproof.fixtures.fixture import fixture_of
    from tickproof.fixtures.initialise import init as initialise
    from tickproof.fixtures.programs import load_program

    lab = context.lab()
    fixture = fixture_of(lab)
    loaded = load_program(fixture, program)
    with lab.client() as client:
        done = initialise(lab, client, fixture, loaded)
    return {
        "lab": lab.name,
        "engine": lab.engine,
        "run": done.ready["run"],
        "dir": done.run_dir,
        "entities": len(done.ready["entities"]),
        "order_hash": done.ready["order_hash"],
        "round_trips": client.round_trips,
        "previous": done.previous and closed_run(done.previous),
    }


def _show_validation(result: Document) -> Lines:
    yield f"{result['verdict']} on {result['engine']}"
    yield from (f"  {reason}" for reason in result["reasons"])


_VALIDATE_RESULT = returns(
    verdict="string", engine="string", reasons="string[]", receipt="Receipt", round_trips="integer"
)


@operation(
    "validate",
    group="fixtures",
    mcp=Mcp("lab"),
    writes=False,
    needs="lab",
    examples=["validate --lab rom"],
    show=_show_validation,
)
def validate(context: Context) -> Annotated[Document, _VALIDATE_RESULT]:
    """Check that a lab is still as `init` left it.

    The verdict is the first of these that applies: FIXTURE_INVALID:RELOAD, PREMATURE_OUTPUT,
    FIXTURE_INVALID, READY.
    """
    from tickproof.fixtures.ready import validate as validate_lab

    lab = context.lab()
    with lab.client() as client:
        return {**vars(validate_lab(lab, client)), "round_trips": client.round_trips}


_CHALLENGE_RESULT = returns(**keys("string", "fixture file sha256"), seed="integer")


@operation(
    "challenge",
    group="fixtures",
    writes=True,
    examples=["challenge minecart-rom --seed 7 --out challenge.json"],
)
def challenge(
    _context: Context,
    fixture: FixtureName,
    *,
    seed: Seed,
    out: Annotated[Path, Arg("Where to write it. Keep it from the agent.")],
) -> Annotated[Document, _CHALLENGE_RESULT]:
    """Make a program from a seed. It is never one of the fixture's public programs."""
    from tickproof.fixtures.challenge import make_challenge
    from tickproof.fixtures.fixture import load_fixture
    from tickproof.formats.canonical import hash_bytes

    loaded = load_fixture(fixture)
    encoded = make_challenge(loaded, seed).encode()
    write_atomic(out, encoded)
    return {"fixture": loaded.name, "seed": seed, "file": out, "sha256": hash_bytes(encoded)}
