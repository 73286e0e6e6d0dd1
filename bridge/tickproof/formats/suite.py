"""What a suite's bundle holds beyond what every bundle does."""

from typing import Any

from tickproof.formats.bundle import Manifest, Stored
from tickproof.formats.citation import Citation

MANIFEST = "suite.json"
ATTEMPTS = "attempts"
"""Holds `JOB-N` for the Nth attempt at each job, and in that a folder for each round."""
WORKER = "provenance.json"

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
    """The run whose logger and calls were frozen."""
    capture_ticks: int
    """PROMPT_TICKS, or as long as the frozen logger took in its own run."""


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
