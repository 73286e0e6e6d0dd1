"""The whole job in one command: a challenge is loaded, operated and verified."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tickproof.errors import BadInput, TickproofError
from tickproof.operations.commands.evaluation import evaluated
from tickproof.operations.commands.verify import show_verification
from tickproof.operations.common_params import AcceptEula, Engine, Java, Seed, ServerDir
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns

if TYPE_CHECKING:
    from tickproof.fixtures.fixture import Fixture
    from tickproof.formats.program import Program
    from tickproof.labs import Lab, LabOptions


def _show(result: Document) -> Lines:
    yield f"{result['fixture']}, challenge {result['seed']}, on engine {result['engine']}"
    yield ""
    yield from show_verification(result)
    yield f"Run: {result['dir']}"
    yield f"Report: {result['report']}"


@operation(
    "demo",
    group="start",
    writes=True,
    examples=["demo", "demo --seed 7 --out runs/demo", "demo --engine fabric --accept-eula"],
    show=_show,
)
def demo(
    context: Context,
    *,
    out: Annotated[Path | None, Arg("A new folder to keep the run in.")] = None,
    seed: Seed = 1,
    engine: Engine = "sim",
    fixture: Annotated[str | None, Arg("A name or a folder. Default: the featured one.")] = None,
    accept_eula: AcceptEula = False,
    server_dir: ServerDir = None,
    java: Java = None,
) -> Annotated[Document, returns("Reported", seed="integer")]:
    """Run a seeded challenge on a fresh server, and verify it from the audit log.

    The machine is operated by its fixture's reference solution. For a build task, a scripted
    builder builds it, tries it and is judged. No server is left running.
    """
    from tickproof.fixtures.challenge import make_challenge
    from tickproof.fixtures.fixture import default_fixture, load_fixture
    from tickproof.fixtures.world import up
    from tickproof.labs import LabOptions, find_lab
    from tickproof.report import write_report
    from tickproof.tasks.verification import verify

    if out and out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise BadInput(f"{out} is in the way.", fix="Name a new or empty folder.", code="exists")
    loaded = load_fixture(fixture or default_fixture())
    options = LabOptions(
        engine=engine, seed=seed, accept_eula=accept_eula, server_dir=server_dir, java=java
    )
    if loaded.spec.build:
        return _build(context, loaded, options, seed, out)
    program = make_challenge(loaded, seed)
    name = f"demo-{secrets.token_hex(3)}"
    try:
        lab = up(loaded, name, options, progress=context.progress)
        _operate(context, lab, loaded, program)
        closed = lab.close_run(out=out)
        lab.down(remove=True)
    except BaseException:
        # By name, and not in a `finally`: Ctrl-C may also come within `up` or `down`.
        with suppress(BadInput):
            find_lab(name).down(remove=True)
        raise
    context.progress("Verifying the run")
    verification = verify(closed.dir, closed.digest)
    report = write_report(verification)
    return {**verification.to_json(), "seed": seed, "dir": closed.dir, "report": report}


def _build(
    context: Context, fixture: "Fixture", options: "LabOptions", seed: int, out: Path | None
) -> Document:
    """Evaluate the scripted builder, as `eval --scripted reference` does."""
    from tickproof.acceptance.evaluation.perform import Request, evaluate
    from tickproof.formats.evaluation import Agent
    from tickproof.home import home
    from tickproof.tasks.perform import performer_of

    performer_of(fixture).check_fixture(scripted=True)
    script = ("-m", "tickproof.tasks", fixture.reference, "reference")
    request = Request(fixture.reference, Agent(), options=options, seed=seed, script=script)
    out = out or home() / "evals" / f"demo-{secrets.token_hex(3)}"
    result = evaluated(evaluate(request, out, context.progress))
    return {**result, "fixture": fixture.name, "seed": seed}


def _operate(context: Context, lab: "Lab", fixture: "Fixture", program: "Program") -> None:
    from tickproof.fixtures.initialise import init
    from tickproof.fixtures.ready import validate
    from tickproof.fixtures.solution import operate
    from tickproof.formats.run import Driver, RunFolder

    with lab.client() as client:
        context.progress("Loading the challenge")
        run = RunFolder(init(lab, client, fixture, program).run_dir)
        run.record_driver(Driver("scripted", "the fixture's solution"))
        validation = validate(lab, client)
        if validation.verdict != "READY":
            problem = f"The fixture is {validation.verdict}: {'; '.join(validation.reasons)}."
            raise TickproofError(problem, code="fixture_invalid")
        context.progress("Operating the machine")
        operate(client, fixture.spec)
