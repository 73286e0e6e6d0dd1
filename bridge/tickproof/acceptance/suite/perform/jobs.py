"""Performs the suite, each job on a fresh lab."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tickproof.acceptance import workers as pool
from tickproof.acceptance.bundle_writer import BundleWriter, new_bundle, now
from tickproof.acceptance.mirror import download_cold
from tickproof.acceptance.provenance import survey
from tickproof.acceptance.suite.judge import coverage, negatives
from tickproof.acceptance.suite.perform.builds import FrozenBuild
from tickproof.acceptance.suite.perform.frozen import Frozen
from tickproof.acceptance.suite.perform.negatives import provoke
from tickproof.acceptance.suite.perform.rounds import Plan, RoundRunner, Script
from tickproof.files import write_atomic
from tickproof.fixtures.challenge import make_challenge
from tickproof.fixtures.fixture import Fixture, load_fixture
from tickproof.fixtures.programs import load_program
from tickproof.fixtures.world import Progress, resume
from tickproof.formats.bundle import ERROR
from tickproof.formats.program import Program
from tickproof.formats.suite import ATTEMPTS, MANIFEST, PROMPT_TICKS, WORKER, SuiteManifest
from tickproof.labs import LabOptions
from tickproof.labs.engine import load_engine
from tickproof.labs.javac import files_under
from tickproof.tasks.observe.agents.reference import logger_jar, logger_of

_VERSIONS = ("round-one", "round-two")
_SEEDS_TO_TRY = 1000
_JOB_SECONDS = 3600


@dataclass(frozen=True)
class _Job:
    """The work for one lab. It holds the fixture's files, since it may run on another machine."""

    name: str
    rounds: list[str]
    plan: Plan
    files: Mapping[str, bytes]
    options: LabOptions
    cold: bool = False

    def __call__(self, folder: Path) -> None:
        out = BundleWriter(folder).within("")
        with out.keeping_errors(), TemporaryDirectory(prefix="tickproof-fixture-") as scratch:
            for name, content in self.files.items():
                write_atomic(Path(scratch, name), content)
            fixture = load_fixture(Path(scratch))
            out.write(WORKER, survey(fixture, self.options))
            if self.cold:
                download_cold(out, fixture, self.options.engine)
            with out.lab("suite", fixture, self.options) as lab, lab.client(actor="test") as client:
                self.plan(RoundRunner(fixture, lab, client, out))


def run_suite(
    folder: Path,
    fixture: Fixture,
    options: LabOptions,
    workers: pool.Workers,
    *,
    instances: int = coverage.FEWEST_INSTANCES,
    frozen: Frozen | None = None,
    progress: Progress = lambda _: None,
) -> None:
    """Write a bundle into a new folder. A job is tried again only if it could not be finished."""
    logger_of(fixture)
    load_engine(options.engine).check(options)
    with new_bundle(folder, fixture, options) as out:
        progress("Building the loggers")
        jobs = _jobs(fixture, options, _plans(fixture, instances, frozen))
        jobs[0] = replace(jobs[0], cold=True)
        manifest = SuiteManifest(
            started=now(),
            engine=options.engine,
            jobs={job.name: job.rounds for job in jobs},
            cites=frozen.citation if frozen else None,
            capture_ticks=frozen.capture_ticks if frozen else PROMPT_TICKS,
        )
        out.write(MANIFEST, manifest)
        _run_jobs(jobs, out, workers, progress)


def run_build_suite(
    folder: Path,
    frozen: FrozenBuild,
    options: LabOptions,
    workers: pool.Workers,
    *,
    instances: int = coverage.FEWEST_INSTANCES,
    progress: Progress = lambda _: None,
) -> None:
    """Do as `run_suite` does for a build, which needs no fixture but what its run has kept."""
    load_engine(options.engine).check(options)
    with TemporaryDirectory(prefix="tickproof-fixture-") as scratch:
        fixture = frozen.as_fixture(Path(scratch))
        with new_bundle(folder, fixture, options) as out:
            frozen.keep_run(out)
            jobs = _jobs(fixture, options, frozen.plans(instances))
            manifest = SuiteManifest(
                started=now(),
                engine=options.engine,
                jobs={job.name: job.rounds for job in jobs},
                cites=frozen.citation,
                kind="build",
            )
            out.write(MANIFEST, manifest)
            _run_jobs(jobs, out, workers, progress)


def _jobs(
    fixture: Fixture, options: LabOptions, plans: Iterable[tuple[str, list[str], Plan]]
) -> list[_Job]:
    files = {name: path.read_bytes() for name, path in files_under(fixture.dir).items()}
    return [_Job(name, rounds, plan, files, options) for name, rounds, plan in plans]


def _run_jobs(
    jobs: Sequence[_Job], out: BundleWriter, workers: pool.Workers, progress: Progress
) -> None:
    ended = count(1)

    def run(job: _Job) -> None:
        _attempt(job, out, workers, progress)
        progress(f"[{next(ended)}/{len(jobs)}] {job.name} has ended")

    workers.map(run, jobs)


def _attempt(job: _Job, out: BundleWriter, workers: pool.Workers, progress: Progress) -> None:
    for number in range(1, pool.ATTEMPTS + 1):
        attempt = BundleWriter(out.dir / ATTEMPTS / f"{job.name}-{number}")
        progress(f"Running {job.name}, attempt {number}")
        with attempt.keeping_errors():
            workers.perform(job, attempt.dir, _JOB_SECONDS)
        if not (attempt.dir / ERROR).exists() or workers.stopping.is_set():
            return
        progress(f"INFRA_ERROR in {job.name}: see {attempt.dir / ERROR}")


def _plans(
    fixture: Fixture, instances: int, frozen: Frozen | None
) -> Iterator[tuple[str, list[str], Plan]]:
    jars = _loggers(fixture, frozen)
    control = Script("control", load_program(fixture), jars.pop("first"), _VERSIONS[0])
    usual, twin = control, replace(control, jar=jars.pop("second", b""), version=_VERSIONS[1])
    if frozen:
        usual = replace(control, jar=frozen.jar, version=None, frozen=frozen)
        twin = replace(usual, jar=frozen.twin_jar())
    programs = islice(cycle(_programs(fixture, instances, frozen)), instances)
    first, *others = (
        replace(usual, name=f"run-{number}", program=program)
        for number, program in enumerate(programs, 1)
    )
    second = replace(twin, name=f"{first.name}-swapped", program=first.program)
    yield "lab-1", [first.name, second.name], partial(_two_rounds, first, second)
    yield negatives.JOB, [control.name], partial(provoke, control, jars)
    for number, script in enumerate(others, 2):
        yield f"lab-{number}", [script.name], partial(_one_round, script)


def _loggers(fixture: Fixture, frozen: Frozen | None) -> dict[str, bytes]:
    """Build the logger in two versions of equal length, and in its faulty forms."""
    logger = logger_of(fixture)
    builds = {
        "first": {"VERSION": f'"{_VERSIONS[0]}"'},
        "second": {} if frozen else {"VERSION": f'"{_VERSIONS[1]}"'},
        "logger_missed_capture": logger.missed,
        "logger_late_capture": logger.late,
    }
    wanted = {name: constants for name, constants in builds.items() if constants}
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        jars = threads.map(partial(logger_jar, fixture), wanted.values())
        return dict(zip(wanted, jars, strict=True))


def _programs(fixture: Fixture, wanted: int, frozen: Frozen | None) -> list[Program]:
    """Return the public programs and then challenges, or programs that the frozen calls fit."""
    spec = fixture.spec
    seeds = range(_SEEDS_TO_TRY if spec.challenge else 0)
    challenges = (make_challenge(fixture, seed) for seed in seeds)
    if frozen is None:
        public = [load_program(fixture, each.name) for each in spec.programs]
        return [*public, *islice(challenges, max(wanted - len(public), 0))] or [Program()]
    if coverage.calls_fit_one_program(spec):
        return [frozen.program]
    own = frozen.program
    fitting = (_with_carts(each, len(own.carts)) for each in challenges)
    return [own, *islice((each for each in fitting if each != own), wanted - 1)]


def _with_carts(program: Program, carts: int) -> Program:
    """Cut or repeat a program's carts, since frozen calls press only so often."""
    if len(program.carts) == carts:
        return program
    kept = list(islice(cycle(program.carts), carts))
    return Program(carts=kept, containers=program.containers, blocks=program.blocks)


def _one_round(script: Script, runner: RoundRunner) -> None:
    runner.play(script, runner.prepare(script.program).data)


def _two_rounds(first: Script, second: Script, runner: RoundRunner) -> None:
    ready = runner.prepare(first.program).data
    runner.play(first, ready)
    runner.lab.restart()
    resume(runner.client, runner.fixture.spec)
    runner.play(second, ready)
