"""The suite of a frozen build: the checks of a round, the negatives, and the rules of the whole."""

from collections.abc import Mapping

from tickproof.acceptance import integrity
from tickproof.acceptance.suite.judge import coverage
from tickproof.acceptance.suite.judge.round_bundle import RoundBundle
from tickproof.evidence.checks import Check
from tickproof.evidence.rules import Missing, NotApplicable, Rule, Unmet, require
from tickproof.formats import typed
from tickproof.formats.build import BuiltBlock
from tickproof.formats.bundle import LAB, LabFacts
from tickproof.formats.suite import RUN, SOURCE
from tickproof.formats.trial import TRIAL, Trial

CAUGHT_BY = {
    "broken_copy": "cases",
    "outside_plot": "rules",
    "other_build": "frozen_build",
    "audit_edited": "evidence",
    "audit_missing": "evidence",
    "trial_edited": "evidence",
}


def parts_of(trial: Trial) -> list[BuiltBlock]:
    """List the blocks that a broken copy may lack: all but the pins and what the task supplies."""
    spared = {*trial.inputs.values(), *trial.outputs.values(), *(it.pos for it in trial.task.fixed)}
    return [block for block in trial.build.blocks if block.pos not in spared]


def evidence(bundle: RoundBundle) -> None:
    """The run is whole and signed, and its calls are just those that try its build."""
    for check in bundle.grade(RUN).checks:
        if check.name == "evidence":
            raise Missing(check.reason)


def own_lab(bundle: RoundBundle) -> None:
    """The run comes from this job's lab."""
    info, lab = bundle.intact(RUN).info, bundle.parent().read(LAB, LabFacts)
    require(info and info.instance == lab.instance, "The run is another lab's.")


def frozen_build(bundle: RoundBundle) -> None:
    """The task and the build are those that were frozen."""
    tried, frozen = _trial(bundle, RUN), _trial(bundle, f"/{SOURCE}")
    require(tried.task == frozen.task, "The run is of another task.")
    require(tried.build == frozen.build, "The run is of another build.")


def rules(bundle: RoundBundle) -> str:
    """The build keeps to its plot and its blocks."""
    return _graded(bundle, "rules")


def pins(bundle: RoundBundle) -> str:
    """Every pin is a lever or a lamp."""
    return _graded(bundle, "pins")


def cases(bundle: RoundBundle) -> str:
    """The build passes every case of this round's seed."""
    return _graded(bundle, "cases")


def limits(bundle: RoundBundle) -> str:
    """The build is small and quick enough."""
    return _graded(bundle, "limits")


CHECKS: tuple[Rule[RoundBundle], ...] = (
    evidence,
    own_lab,
    frozen_build,
    rules,
    pins,
    cases,
    limits,
)


def source_passed(suite: RoundBundle) -> None:
    """The build passed in the run that it was frozen from."""
    graded, cited = suite.grade(f"/{SOURCE}"), suite.manifest.cites
    require(graded.verdict == "pass", f"The frozen build had not passed. {graded.reason}")
    if cited and cited.stage == "run":
        kept = suite.intact(f"/{SOURCE}").log.digest
        require(kept == cited.digest, "The kept run is not the one that is cited.")


def fresh_seeds(suite: RoundBundle) -> str:
    """Every round had a seed of its own, and none had that of the frozen run."""
    source = _trial(suite, f"/{SOURCE}")
    if source.task.fixed_cases:
        raise NotApplicable("The task fixes its cases, so the seed changes nothing.")
    seeds = [_trial(each, RUN).seed for each in coverage.rounds_of(suite)]
    require(len({source.seed, *seeds}) > len(seeds), "A seed was used twice.")
    return f"{len(seeds)} fresh seeds chose the cases."


RULES: tuple[Rule[RoundBundle], ...] = (
    coverage.finished,
    source_passed,
    coverage.fresh_instances,
    fresh_seeds,
    integrity.hashes,
    integrity.no_secrets,
    integrity.inputs_unchanged,
)


def require_caught(negative: str, bundle: RoundBundle, found: Mapping[str, Check]) -> str:
    """Count a negative only if its named check catches it, and its run is otherwise whole."""
    if negative in {"broken_copy", "other_build"} and not parts_of(_trial(bundle, f"/{SOURCE}")):
        raise NotApplicable("The build has no part but its pins.")
    if not bundle.has(f"{RUN}/{TRIAL}"):
        raise Missing("It was not provoked.")
    named = found[CAUGHT_BY[negative]]
    if named.name != "evidence":
        for whole in (found["evidence"], found["own_lab"]):
            if whole.status != "pass":
                raise Missing(f"It was not carried out properly. {whole.reason}")
        if named.status == "blocked":
            raise Missing(named.reason)
    require(named.status != "pass", f"`{named.name}` did not catch it.")
    return named.reason


def _trial(bundle: RoundBundle, run: str) -> Trial:
    return typed.read(bundle.path(f"{run}/{TRIAL}"), Trial)


def _graded(bundle: RoundBundle, name: str) -> str:
    try:
        graded = bundle.grade(RUN)
    except Unmet as damage:  # Damaged evidence says nothing against the build.
        raise Missing(f"Not judged. {damage}") from damage
    check = next((check for check in graded.checks if check.name == name), None)
    if check is None:
        raise Missing(f"Not reached. {graded.reason}")
    require(check.status == "pass", check.reason)
    return check.reason
