"""evaluation.json: the conditions of an agent's run, and how it ended. It holds no verdict."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import ClassVar, Literal

import msgspec

from tickproof.files import write_atomic
from tickproof.formats import typed
from tickproof.formats.check import Check
from tickproof.formats.citation import Citation
from tickproof.formats.run import EVALUATION

DEFAULT_KIND = "observe"
AGENT = "agent"
"""The name of the agent's token, its actor in the trace, and the folder of what it left."""
HANDED_IN = "logger.log"
"""The file in its workspace in which an agent hands in the log of its mod."""
TRANSCRIPT = "transcript.jsonl"
"""In the folder of what the agent left: the transcript of a harness that `eval` started."""
KEPT_WORKSPACE = f"{AGENT}/workspace"
DEPLOYED = "deployed mod "
"""How the evaluator's mark begins once a server has started with a mod."""
SCRIPTED = "scripted agent: "
"""How the mark begins by which our own agents make themselves known."""

MOST_DRAWS = 5
"""How many challenges are tried in search of a fair one."""


def seeds_from(seed: int) -> list[int]:
    """List a seed and those that follow from it, to take in turn while a challenge is unfair."""
    seeds = [seed]
    while len(seeds) < MOST_DRAWS:
        seeds.append(Random(seeds[-1]).getrandbits(63))
    return seeds


class Agent(msgspec.Struct, frozen=True):
    """Who is evaluated, as the evaluator states it."""

    command: str | None = None
    """None if someone else starts the agent."""
    harness: str | None = None
    harness_version: str | None = None
    model: str | None = None
    model_version: str | None = None
    settings: dict[str, str] = {}
    human_help: list[str] = []
    scripted: bool = False
    """Whether it is known to be a script, though it has no command."""


class Limits(msgspec.Struct, frozen=True):
    """What an agent may use up."""

    seconds: float = 1800
    calls: int = 2000


@dataclass(frozen=True)
class PreflightCheck(Check):
    """One check of the preflight. A skip is no pass."""

    status: Literal["pass", "fail", "skip"]
    required: bool = field(default=True, kw_only=True)


class AgentView(msgspec.Struct, frozen=True):
    """What the agent was given."""

    workspace: str
    files: dict[str, str]
    """The SHA-256 of each file in the workspace, with the token blanked."""
    environment: dict[str, str | None]
    """None stands for a value that is secret."""
    operations: list[str]
    isolation: str


class Ending(msgspec.Struct, frozen=True):
    """How the agent's session ended."""

    how: Literal["exited", "time_limit", "closed"]
    """`closed` means that whoever started the agent closed the run."""
    exit_code: int | None = None


class Fault(msgspec.Struct, frozen=True):
    """Why an evaluation could not be carried out."""

    of: Literal["infrastructure", "fixture"]
    reason: str


class Evaluation(msgspec.Struct, kw_only=True):
    """The contents of evaluation.json."""

    VERSION: ClassVar = 2

    version: int = VERSION
    fixture: str
    kind: str = DEFAULT_KIND
    """The kind of task, as the spec gives it."""
    engine: str
    seed: int
    """Of the challenge."""
    agent: Agent
    limits: Limits
    gate: Citation | None = None
    versions: dict[str, str] = {}
    preflight: list[PreflightCheck] = []
    view: AgentView | None = None
    ending: Ending | None = None
    fault: Fault | None = None
    level: int = 1
    """Of a task that has several."""

    @staticmethod
    def read(folder: Path) -> "Evaluation":
        """Read a folder's record, or raise BadInput."""
        return typed.read(folder / EVALUATION, Evaluation)

    def write(self, folder: Path) -> None:
        """Store the record. In a run, do it before the seal."""
        preflight = [check.without_refs() for check in self.preflight]
        record = msgspec.to_builtins(self) | {"preflight": preflight}
        write_atomic(folder / EVALUATION, msgspec.json.format(msgspec.json.encode(record)) + b"\n")
