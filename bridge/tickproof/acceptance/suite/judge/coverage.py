"""The rules for a suite as a whole: it is finished, intact, and has enough servers and programs."""

from itertools import count, takewhile

from tickproof.acceptance import integrity
from tickproof.acceptance.assertions import require_restored
from tickproof.acceptance.bundle import gist
from tickproof.acceptance.suite.judge import negatives
from tickproof.acceptance.suite.judge.round_bundle import RoundBundle
from tickproof.evidence.rules import Missing, NotApplicable, Rule, require
from tickproof.formats.bundle import BEFORE, ERROR, Provenance
from tickproof.formats.spec import Search, Spec
from tickproof.formats.suite import ATTEMPTS, LOGGER, RUN, SNAPSHOT, WORKER

FEWEST_INSTANCES = 3
FEWEST_PROGRAMS = 2


def attempts_at(suite: RoundBundle, job: str) -> list[RoundBundle]:
    """List a job's attempts. Only the last can count, and only if it has no error."""
    folders = (suite.within(f"/{ATTEMPTS}/{job}-{number}") for number in count(1))
    return list(takewhile(lambda folder: folder.names(), folders))


def finished_attempt(suite: RoundBundle, job: str) -> RoundBundle:
    """Return the attempt that counts."""
    if not (attempts := attempts_at(suite, job)):
        raise Missing(f"The job {job} never ran.")
    if attempts[-1].has(ERROR):
        raise Missing(f"INFRA_ERROR in every attempt at {job}: {gist(attempts[-1].text(ERROR))}")
    return attempts[-1]


def calls_fit_one_program(spec: Spec) -> bool:
    """Tell whether the presses that solve the fixture depend on what it was loaded with."""
    return not spec.challenge or any(isinstance(move, Search) for move in spec.solution)


def finished(suite: RoundBundle) -> None:
    """Every job was finished on a live server, by the same code."""
    integrity.require_live(suite.manifest)
    ours = suite.read(f"/{BEFORE}", Provenance)
    for job in suite.manifest.jobs:
        theirs = finished_attempt(suite, job).read(WORKER, Provenance)
        if (theirs.code["sha256"], theirs.jars) != (ours.code["sha256"], ours.jars):
            raise Missing(f"The job {job} was run by another build of Tickproof.")


def fresh_instances(suite: RoundBundle) -> str:
    """At least three servers ran it."""
    infos = (each.analysis.info for each in rounds_of(suite))
    instances = {info.instance for info in infos if info}
    require(len(instances) >= FEWEST_INSTANCES, f"Only {len(instances)} servers ran it.")
    return f"{len(instances)} servers ran it."


def programs(suite: RoundBundle) -> str:
    """At least two programs were run."""
    if suite.manifest.cites and calls_fit_one_program(suite.spec):
        raise NotApplicable("The frozen calls solve one program only.")
    loaded = {each.analysis.program.encode() for each in rounds_of(suite)}
    require(len(loaded) >= FEWEST_PROGRAMS, "Only one program was run.")
    return f"{len(loaded)} programs were run."


def cold_fetch(suite: RoundBundle) -> str:
    """The first job downloaded the world past the cache."""
    return integrity.cold_download(finished_attempt(suite, next(iter(suite.manifest.jobs))))


def same_size_jar(suite: RoundBundle) -> str:
    """After a restart and a verified restore, a logger of equal size ran a second round."""
    job, names = next(iter(suite.manifest.jobs.items()))
    first, second = (finished_attempt(suite, job).within(name) for name in names)
    old, new = first.path(LOGGER).read_bytes(), second.path(LOGGER).read_bytes()
    require(len(old) == len(new), "The two jars differ in size.")
    require(old != new, "The two jars are the same.")
    *_, closed = first.intact(RUN).events("phase")
    opened = next(second.intact(RUN).events("phase"))
    require(opened.data["instance"] == closed.data["instance"], "The rounds are of two servers.")
    require(opened.session != closed.session, "The server did not restart.")
    require(opened.seq > closed.seq, "The log's `seq` began again.")
    require_restored(second.analysis, first.snapshot(SNAPSHOT))
    return (
        f"Both jars have {len(new):,} bytes, and `seq` went on from {closed.seq} to {opened.seq}."
    )


def rounds_of(suite: RoundBundle) -> list[RoundBundle]:
    """List the rounds, without the control and the negatives."""
    jobs = (each for each in suite.manifest.jobs.items() if each[0] != negatives.JOB)
    return [finished_attempt(suite, job).within(name) for job, names in jobs for name in names]


RULES: tuple[Rule[RoundBundle], ...] = (
    finished,
    fresh_instances,
    programs,
    cold_fetch,
    same_size_jar,
    integrity.hashes,
    integrity.no_secrets,
    integrity.inputs_unchanged,
)
