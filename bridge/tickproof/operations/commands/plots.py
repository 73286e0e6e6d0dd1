"""Building in a plot, trying the build, and judging one from a file."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from tickproof.errors import BadInput
from tickproof.operations.commands.verify import show_build, show_verification
from tickproof.operations.common_params import AcceptEula, Engine, Java, Level, Seed, ServerDir
from tickproof.operations.context import Context
from tickproof.operations.declarations import Mcp
from tickproof.operations.display import Document, Lines, verdict_line
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns

_PIN = re.compile(r"\s*([^=\s]+)\s*=\s*(-?\d{1,8})[, ]+(-?\d{1,8})[, ]+(-?\d{1,8})\s*")


@operation(
    "build",
    group="act",
    mcp=Mcp("place"),
    writes=True,
    needs="connection",
    examples=["build gate.txt", "build --text '0 100 0 8 100 8 stone'"],
)
def build(
    context: Context,
    file: Annotated[Path | None, Arg("A file to read. For `build`, it holds the lines.")] = None,
    *,
    text: Annotated[str | None, Arg("The lines themselves.")] = None,
    mode: Annotated[
        Literal["silent", "quiet", "paste"], Arg("Which updates follow, as for `place`.")
    ] = "paste",
) -> Annotated[Document, returns(placed="integer", uuids="string[]", receipt="Receipt")]:
    """Place lines of `X Y Z STATE`, `X Y Z X Y Z STATE` for a box, or `X Y Z summon TYPE`.

    SNBT may end a line. Air also removes carts and items.
    """
    import msgspec

    from tickproof.formats import typed
    from tickproof.formats.block_lines import parse_lines
    from tickproof.formats.placing import entity_snbt
    from tickproof.formats.spec.plot import CARRIED
    from tickproof.structures.placed import block_args

    if file is not None and text is None:
        lines = parse_lines(typed.decode(typed.read_bytes(file), file), file)
    elif file is None and text is not None:
        lines = parse_lines(text, "The text")
    else:
        raise BadInput("One source of lines is needed.", fix="Give a file or --text, not both.")
    blocks = block_args(msgspec.to_builtins([*lines.blocks.values()])) | {"mode": mode}
    loose = {"types": [*CARRIED, "item", "falling_block"]}
    calls = [
        ("place", blocks),
        *(("discard", loose | msgspec.to_builtins(box)) for box in lines.cleared),
        ("spawn", {"entities": [entity_snbt(it, (0, 0, 0)) for it in lines.entities]}),
    ]
    done = context.call("batch", {"calls": [{"op": op, "args": args} for op, args in calls]})
    placed, *_, spawned = (result["value"] for result in done["results"])
    return {"placed": placed["placed"], "uuids": spawned["uuids"], "receipt": done["receipt"]}


def _show_try(result: Document) -> Lines:
    yield verdict_line(result)
    yield from show_build(result)
    yield f"Tries left: {result['tries_left']}"


_TRIED = returns(
    "Verdict",
    **keys("integer|null", "ticks volume changed"),
    cause="string|null",
    tries_left="integer",
    receipt="Receipt",
)


@operation(
    "build.try",
    group="act",
    mcp=Mcp("place"),
    writes=True,
    needs="connection",
    examples=["build try"],
    show=_show_try,
)
def try_build(context: Context) -> Annotated[Document, _TRIED]:
    """In a build task, use up one try: run the public cases on what is in the plot."""
    from tickproof.tasks.build.public_try import try_public_cases

    return try_public_cases(context.client())


def _show_judged(result: Document) -> Lines:
    yield from result["notes"]
    yield from show_verification(result)
    yield f"Run: {result['dir']}"
    yield f"Report: {result['report']}"


@operation(
    "judge",
    group="acceptance",
    writes=True,
    examples=[
        "judge build-xor gate.json",
        "judge build-xor gate.litematic --pin A=0,1,0 --pin B=0,1,2",
        "judge build-logic mine.schem --level 2 --seed 7",
    ],
    show=_show_judged,
)
def judge(
    context: Context,
    task: Annotated[str, Arg("A bundled build task's name, or a folder with a spec.json.")],
    build: Annotated[Path, Arg("A build as JSON, or any structure file.")],
    *,
    pin: Annotated[Sequence[str], Arg("Where a pin is in the plot, as NAME=X,Y,Z.")] = (),
    at: Annotated[
        tuple[int, int, int] | None, Arg("Where in the plot a structure's lowest corner goes.")
    ] = None,
    level: Level = 1,
    seed: Seed = 1,
    out: Annotated[Path | None, Arg("A new folder to keep the run in.")] = None,
    engine: Engine = "sim",
    accept_eula: AcceptEula = False,
    server_dir: ServerDir = None,
    java: Java = None,
) -> Annotated[Document, returns("Reported", notes="string[]: how the file was read")]:
    """Judge a build against a task's cases, by real clicks on a fresh server.

    The seed draws the task of a bundled family, and the order and timing of the cases. The build
    is also tried at two other positions. `verify` recomputes the verdict from the run.
    """
    from tickproof.acceptance.stages import judge as judge_run
    from tickproof.files import require_new_folder
    from tickproof.fixtures.fixture import load_fixture
    from tickproof.formats.trial import Trial
    from tickproof.labs import LabOptions, start_lab
    from tickproof.labs.watchdog import kill_on_exit
    from tickproof.report import write_report
    from tickproof.tasks.build.drawing import drawn
    from tickproof.tasks.build.perform import with_faults
    from tickproof.tasks.build.reading import read_build
    from tickproof.tasks.build.trying import run_trials
    from tickproof.tasks.verification import verify

    if out:
        require_new_folder(out)
    fixture = drawn(load_fixture(task), level, seed)
    x, y, z = at or (0, 0, 0)
    read = read_build(build, fixture.build_task, dict(map(_pin, pin)), (x, y, z))
    options = LabOptions(engine, java, seed=seed, accept_eula=accept_eula, server_dir=server_dir)
    with kill_on_exit(name := f"judge-{secrets.token_hex(4)}"):
        lab = start_lab(name, options, fixture=fixture.name, progress=context.progress)
        try:
            context.progress("Running the cases")
            asked = with_faults(lab, fixture, seed).build_task
            run_trials(lab, Trial(Trial.VERSION, asked, read.build, seed, asked.origin))
            closed = lab.close_run(out=out)
        finally:
            lab.down(remove=True)
    result = judge_run(closed.dir, closed.digest).to_json()
    report = write_report(verify(closed.dir, closed.digest))
    return result | {"notes": read.notes, "dir": closed.dir, "report": report}


def _pin(text: str) -> tuple[str, tuple[int, int, int]]:
    if (found := _PIN.fullmatch(text)) is None:
        raise BadInput(f"`{text}` is not a pin.", fix="Write it as NAME=X,Y,Z, such as A=0,1,2.")
    return found[1], (int(found[2]), int(found[3]), int(found[4]))
