"""One round of a suite, as its checks see it."""

from pathlib import Path

from tickproof.acceptance.assertions import oracle_in
from tickproof.acceptance.bundle import Bundle
from tickproof.evidence.rules import Missing
from tickproof.formats.suite import CAPTURES, MANIFEST, ROUND, RUN, Captures, Round, SuiteManifest
from tickproof.tasks.build.grading import Grade, grade
from tickproof.tasks.observe.captures import Capture, find_captures
from tickproof.tasks.observe.oracles import Oracle
from tickproof.tasks.run import TaskRun


class RoundBundle(Bundle):
    """A suite's bundle. Each check is given one round's folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._grades: dict[str, Grade] = {}

    @property
    def manifest(self) -> SuiteManifest:
        """What the suite was asked to do."""
        return self.read(f"/{MANIFEST}", SuiteManifest)

    @property
    def round(self) -> Round:
        """What the round was."""
        return self.read(ROUND, Round)

    @property
    def log(self) -> Captures:
        """The logger's log."""
        return self.read(CAPTURES, Captures)

    @property
    def analysis(self) -> TaskRun:
        """The round's run. Without a whole audit log nothing can be said of it."""
        self.require_checks(RUN, ["chain", "signatures"])
        return self.run(RUN).analysis

    @property
    def oracle(self) -> Oracle:
        """The machine's outputs, according to the audit log."""
        if self.analysis.experiment.keyframe is None:
            raise Missing("The experiment never began.")
        return oracle_in(self.analysis)

    def grade(self, run: str) -> Grade:
        """Judge the trial of a build, if its run is whole."""
        self.intact(run)
        if (name := self.full_name(run)) not in self._grades:
            self._grades[name] = grade(self.folder / name)
        return self._grades[name]

    def captures(self) -> list[Capture]:
        """Pair each output with the logger's records of it."""
        kept = {each["index"] for each in self.log.observations}
        writes = (it for it in self.analysis.events("probe_write") if it.data["index"] in kept)
        if not (captures := find_captures(self.oracle, writes, "")):
            raise Missing("The machine gave no output to capture.")
        return captures

    def captured(self) -> list[Capture]:
        """Return the captures, or raise Missing unless every output was captured in time."""
        captures = self.captures()
        if not all(capture.timely for capture in captures):
            raise Missing("Not every output was captured.")
        return captures
