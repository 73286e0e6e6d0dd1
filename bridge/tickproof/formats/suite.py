"""What a suite's bundle holds beyond what every bundle does."""

from typing import Any, Literal

from tickproof.formats.bundle import Manifest, Stored
from tickproof.formats.citation import Citation

MANIFEST = "suite.json"
ATTEMPTS = "attempts"
"""Holds `JOB-N` for the Nth attempt at each job, and in that a folder for each round."""
WORKER = "provenance.json"
SOURCE = "source"
"""In the suite of a build, the run in which that build had passed."""

ROUND = "round.json"
RUN = "run"
CAPTURES = "captures.json"
SNAPSHOT = "snapshot.jsonl"
LOGGER = "logger.jar"

PROMPT_TICKS = 40
"""The most ticks allowed from a press to its output, and from an output to its capture."""


class SuiteManifest(Manifest, frozen=True, kw_only=True):
    """The content of suite.json."""

    jobs: dict[str, list[str]]
    """The names of each job's rounds, without the negatives. Each job has its own lab."""
    cites: Citation | None
    """The run whose logger and calls, or whose build, were frozen."""
    capture_ticks: int = PROMPT_TICKS
    """Or longer, if the frozen logger took longer in its own run."""
    kind: Literal["observe", "build"] = "observe"
    """The kind of task, which decides the checks and the negatives."""


class Round(Stored, frozen=True, kw_only=True):
    """One run of the suite."""

    digest: str | None
    world: tuple[str, str]
    """The hash of the fixture's world before and after."""
    logger_version: str | None
    """What the logger was built to report, if it was built from source."""
    answers: bool
    """False if the round repeats frozen calls whose answer belongs to another program."""


class Captures(Stored, frozen=True, kw_only=True):
    """The logger's log, as it was read from the server."""

    instance: str
    session: str
    observations: list[dict[str, Any]]
