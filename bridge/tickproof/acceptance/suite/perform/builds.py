"""Freezing a build that has passed, and what each lab of its suite does with it."""

import secrets
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tickproof.acceptance.bundle_writer import BundleWriter
from tickproof.acceptance.stages import judge
from tickproof.acceptance.suite.judge import negatives
from tickproof.acceptance.suite.judge.builds import parts_of
from tickproof.acceptance.suite.perform.rounds import Plan, RoundRunner
from tickproof.errors import BadInput
from tickproof.files import remove, write_atomic
from tickproof.fixtures.fixture import Fixture, load_fixture
from tickproof.formats import bundle, typed
from tickproof.formats.build import Build, BuiltBlock
from tickproof.formats.citation import Citation
from tickproof.formats.run import AUDIT, FOLLOW_UP, PAGES, SPEC
from tickproof.formats.suite import RUN, SOURCE
from tickproof.formats.trial import TRIAL, Trial
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.faults import faults_of
from tickproof.tasks.build.grading import grade
from tickproof.tasks.build.judge import TRIAL_RUN
from tickproof.tasks.build.trying import try_build

_BUILD = "build.json"
_CONTROL = "control"
_FAULTS_TO_TRY = 8


@dataclass(frozen=True)
class FrozenBuild:
    """A build with its task, and the run in which it passed."""

    citation: Citation
    trial: Trial
    run_dir: Path

    def as_fixture(self, folder: Path) -> Fixture:
        """Write the task and the build into a folder, as `judge` takes them."""
        about = {"version": 1, "name": "frozen-build", "description": "The task of a frozen build."}
        spec = about | {"kind": "build", "build": self.trial.task, "machine": _BUILD}
        write_atomic(folder / SPEC, bundle.encode(spec))
        write_atomic(folder / _BUILD, bundle.encode(self.trial.build))
        return load_fixture(folder)

    def keep_run(self, out: BundleWriter) -> None:
        """Copy that run into a suite's bundle, so that the suite can be judged alone."""
        shutil.copytree(self.run_dir, out.dir / SOURCE, ignore=shutil.ignore_patterns(PAGES))

    def plans(self, instances: int) -> Iterator[tuple[str, list[str], Plan]]:
        """Give each job's name, its rounds and its work."""
        for number in range(1, instances + 1):
            name = f"run-{number}"
            yield f"lab-{number}", [name], partial(_try, name, self._reseeded())
        yield negatives.JOB, [_CONTROL], partial(_provoke, self._reseeded())

    def _reseeded(self) -> Trial:
        return replace(self.trial, seed=secrets.randbits(53))


def freeze_build(folder: Path) -> FrozenBuild | None:
    """Take the build from a run of `judge` or an evaluation, or return None if it has none.

    Raises:
        BadInput: It did not pass.
    """
    runs = (folder, folder / FOLLOW_UP / TRIAL_RUN)
    if (run_dir := next((it for it in runs if (it / TRIAL).is_file()), None)) is None:
        return None
    judgement = judge(folder)
    if judgement.verdict != "pass":
        problem = f"Only a build that has passed can be frozen. {judgement.reason}"
        raise BadInput(problem, fix="Give a run of `judge` or `eval` whose verdict is a pass.")
    return FrozenBuild(judgement.citation(), typed.read(run_dir / TRIAL, Trial), run_dir)


def _try(name: str, trial: Trial, runner: RoundRunner) -> None:
    try_build(runner.lab, trial, runner.out.dir / name / RUN)


def _provoke(control: Trial, runner: RoundRunner) -> None:
    """Begin with the control, which shows that the checks pass where nothing is provoked."""
    top, build = runner.out.dir, control.build
    _try(_CONTROL, control, runner)
    stray = replace(build, blocks=[*build.blocks, BuiltBlock((-1, 0, 0), "stone")])
    _try("outside_plot", replace(control, build=stray), runner)
    for broken in _broken_copies(control):
        remove(top / "broken_copy")
        _try("broken_copy", replace(control, build=broken), runner)
        checks = grade(top / "broken_copy" / RUN).checks
        if any((check.name, check.status) == ("cases", "fail") for check in checks):
            break
    shutil.copytree(top / "broken_copy", top / "other_build")
    for name in ("audit_edited", "audit_missing", "trial_edited"):
        shutil.copytree(top / _CONTROL, top / name)
    log = min((top / "audit_edited" / RUN / AUDIT).glob("*.jsonl"))
    write_atomic(log, log.read_bytes().replace(b'"wall":', b'"wall":1', 1))
    remove(top / "audit_missing" / RUN / AUDIT)
    edited = replace(control, seed=control.seed + 1)
    write_atomic(top / "trial_edited" / RUN / TRIAL, msgspec.json.encode(edited))


def _broken_copies(trial: Trial) -> Iterator[Build]:
    """Give copies with one fault each. A faulty part may be idle, so the last has no part."""
    build, parts = trial.build, {block.pos for block in parts_of(trial)}
    spared = {block.pos for block in build.blocks} - parts
    for fault in islice(faults_of(build, spared, Draw(trial.seed)), _FAULTS_TO_TRY):
        yield replace(build, blocks=[fault if it.pos == fault.pos else it for it in build.blocks])
    yield replace(build, blocks=[it for it in build.blocks if it.pos in spared], entities=[])
