"""The suite, and replaying one recorded run."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tickproof.errors import BadInput, Blocked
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
from tickproof.operations.display import Document, Lines, Table, plain, verdict_line
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns

if TYPE_CHECKING:
    from tickproof.acceptance.suite.perform.frozen import Frozen
    from tickproof.fixtures.fixture import Fixture
    from tickproof.tasks.run import TaskRun

_MOST_LABS_BY_DEFAULT = 4


def _show_suite(result: Document) -> Lines:
    yield from show_verification(result)
    yield f"JUnit XML: {result['junit']}"
    yield f"Report: {result['report']}"


@operation(
    "suite",
    group="acceptance",
    writes=True,
    examples=["suite", "suite --from runs/first --out suite", "suite --scheduler tcp://HOST:8786"],
    show=_show_suite,
)
def suite(
    context: Context,
    fixture: Annotated[str | None, Arg("Default: that of --from, or the featured one.")] = None,
    *,
    out: Annotated[Path | None, Arg("A new folder for the evidence.")] = None,
    from_: Annotated[Path | None, Arg("A run whose build, or logger and calls, to freeze.")] = None,
    instances: Annotated[int, Arg("How many fresh servers.", min=3, max=1000)] = 3,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    engine: Engine = "sim",
    require_engine: RequireEngine = None,
    accept_eula: AcceptEula = False,
    server_dir: ServerDir = None,
    java: Java = None,
) -> Annotated[Document, returns("Reported", junit="string")]:
    """Run a fixture's solution on fresh servers, with a swapped logger and eight negatives.

    With --from and a run in which a build passed, it tries that build with fresh seeds instead.
    It needs no model. It writes JUnit XML, JSON and a report, and keeps failed attempts.
    """
    from tickproof.acceptance.suite.judge import judge_suite
    from tickproof.acceptance.suite.page import junit_xml, write_suite_report
    from tickproof.acceptance.workers import workers
    from tickproof.files import write_atomic
    from tickproof.formats import bundle
    from tickproof.home import home
    from tickproof.labs import LabOptions

    name = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(3)}"
    out = (out or home() / "suites" / name).absolute()
    options = LabOptions(engine, java, accept_eula=accept_eula, server_dir=server_dir)
    at_once = min(os.cpu_count() or 1, _MOST_LABS_BY_DEFAULT)
    with _subject(fixture, from_) as run, workers(jobs, scheduler, at_once) as pool:
        run(out, options=options, workers=pool, instances=instances, progress=context.progress)
    context.progress("Judging the suite")
    judgement = judge_suite(out).requiring(require_engine)
    write_atomic(out / bundle.JUNIT, junit_xml(judgement))
    write_atomic(out / bundle.RESULTS, bundle.encode(judgement.to_json()))
    files = {"dir": out, "junit": out / bundle.JUNIT, "report": write_suite_report(judgement)}
    return judgement.to_json() | files


@contextmanager
def _subject(reference: str | None, source: Path | None) -> Iterator[Callable[..., None]]:
    """Give the function that runs the suite of this fixture or frozen run."""
    from tickproof.acceptance.packs import opened
    from tickproof.acceptance.suite.perform.builds import freeze_build
    from tickproof.acceptance.suite.perform.jobs import run_build_suite, run_suite
    from tickproof.fixtures.fixture import default_fixture, load_fixture
    from tickproof.formats.series import SERIES

    if source is None:
        fixture = load_fixture(reference or default_fixture())
        if fixture.spec.build is not None:
            fix = "Give --from a run of `judge` or `eval` in which a build passed."
            raise BadInput(f"{fixture.name} is a build task, and has no build to repeat.", fix=fix)
        yield partial(run_suite, fixture=fixture)
        return
    with opened(source) as folder:
        if (folder / SERIES).exists():
            fix = "Give one of its runs, such as run-1/attempt-1."
            raise BadInput(f"{source} is a series of runs.", fix=fix)
        run = _intact(folder)
        if (build := freeze_build(folder)) is None:
            fixture, frozen = _frozen_calls(reference, source, folder, run)
            yield partial(run_suite, fixture=fixture, frozen=frozen)
        elif reference:
            raise BadInput(f"{source} holds its own task.", fix=f"Leave {reference} out.")
        else:
            yield partial(run_build_suite, frozen=build)


def _frozen_calls(
    reference: str | None, source: Path, folder: Path, run: "TaskRun"
) -> tuple["Fixture", "Frozen"]:
    from tickproof.acceptance.stages import judge
    from tickproof.acceptance.suite.perform.frozen import freeze
    from tickproof.fixtures.fixture import default_fixture, load_fixture

    frozen = freeze(run, judge(folder).citation())
    recorded = run.spec.name if run.spec else default_fixture()
    fixture = load_fixture(reference or recorded)
    if fixture.name != recorded:
        raise BadInput(f"{source} is a run of {recorded}, not of {fixture.name}.")
    return fixture, frozen


def _intact(folder: Path) -> "TaskRun":
    from tickproof.evidence.integrity import INTACT
    from tickproof.tasks.verification import verify

    verification = verify(folder)
    for check in map(verification.check, INTACT):
        if check.status != "pass":
            problem = f"The run cannot be repeated, since it is not whole. {check.reason}"
            raise Blocked(problem, fix="Give a closed and unchanged run.", code="damaged_run")
    return verification.analysis


def _show_replay(result: Document) -> Lines:
    if found := result["divergence"]:
        names = {"left": "recorded", "right": "replayed"}
        rows = [(names.get(key, key), plain(it)) for key, it in found.items() if it is not None]
        yield Table(("first divergence", ""), rows)
        yield ""
    yield verdict_line(result)
    yield f"Run: {result['dir']}"
    yield f"Report: {result['report']}"


_REPLAY_RESULT = returns(
    "Verdict",
    recorded="object",
    calls="integer",
    divergence="object|null",
    digest="string|null",
    dir="string",
    report="string",
)


@operation(
    "replay",
    group="acceptance",
    writes=True,
    examples=["replay runs/first", "replay runs/first --engine fabric --accept-eula"],
    show=_show_replay,
)
def replay(
    context: Context,
    run: Annotated[Path, Arg("A run's folder, or its pack.")],
    *,
    out: Annotated[Path | None, Arg("A new folder to keep the new run in.")] = None,
    fixture: Annotated[str | None, Arg("The fixture's folder, if it is no bundled one.")] = None,
    engine: Engine = "sim",
    accept_eula: AcceptEula = False,
    server_dir: ServerDir = None,
    java: Java = None,
) -> Annotated[Document, _REPLAY_RESULT]:
    """Send a recorded run's calls to a fresh server, and report the first divergence.

    The state after every tick, the calls' results and the probes' observations are compared. A
    run's probes are code, and are loaded again: replay only runs that you trust.
    """
    from tickproof.acceptance.packs import opened
    from tickproof.acceptance.suite.perform import replay as replaying
    from tickproof.files import require_new_folder
    from tickproof.fixtures.fixture import bundled_fixtures, load_fixture
    from tickproof.labs import LabOptions
    from tickproof.report import write_report
    from tickproof.tasks.verification import verify

    if out:
        require_new_folder(out)
    options = LabOptions(engine, java, accept_eula=accept_eula, server_dir=server_dir)
    with opened(run) as folder:
        old = _intact(folder)
        if old.spec is None and fixture:
            raise BadInput(f"{run} is no run of a fixture.", fix="Leave --fixture out.")
        if old.spec and not fixture and old.spec.name in bundled_fixtures():
            fixture = old.spec.name
        loaded = load_fixture(fixture) if fixture else None
        done = replaying.replay(old, loaded, options, out, context.progress)
        recorded = {"digest": old.log.digest, "engine": old.info and old.info.engine}
    new, found = verify(done.run.dir, done.run.digest), done.divergence
    reason = f"{done.calls} calls gave the same results, observations and states."
    if found:
        reason = f"The runs diverge at tick {found.tick}, in the {found.field}."
    return {
        "verdict": "fail" if found else "pass",
        "reason": reason,
        "engine": new.engine,
        "recorded": recorded,
        "calls": done.calls,
        "divergence": found,
        "digest": new.digest,
        "dir": done.run.dir,
        "report": write_report(new),
    }
