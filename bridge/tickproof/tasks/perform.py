"""The half of a kind of task that works with a server. Each method has a default."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol

from tickproof.client import Client
from tickproof.fixtures.challenge import make_challenge
from tickproof.fixtures.fixture import Fixture
from tickproof.formats.evaluation import SCRIPTED
from tickproof.formats.program import Program
from tickproof.labs import Lab
from tickproof.tasks import import_half

ScriptedAgent = Callable[[Client, Fixture], None]


class Caller(Protocol):
    """Makes a call, and returns its value."""

    def __call__(self, op: str, /, **args: Any) -> Any: ...


class AgentShell(Protocol):
    """A workspace and a token like the agent's, for the preflight."""

    lab: Lab
    dir: Path
    environment: dict[str, str]

    def tickproof(self, arguments: str) -> Any:
        """Run a `tickproof` command as the agent would, and return its JSON."""


class TaskPerformer:
    """Sets one fixture's task to an agent."""

    scripted_agents: ClassVar[Mapping[str, ScriptedAgent]] = {}
    """What `eval --scripted` offers, by name."""

    def __init__(self, fixture: Fixture) -> None:
        self.fixture = fixture

    def check_fixture(self, *, scripted: bool) -> None:
        """Raise BadInput if the spec lacks what the task, or its scripted agents, need."""

    def levels(self) -> Sequence[int]:
        """List the levels at which the task can be set, from the easiest."""
        return (1,)

    def draw(self, lab: Lab, level: int, seed: int) -> Fixture:  # noqa: ARG002 (for the kinds that override it)
        """Return the fixture as one agent gets it, whose spec the run keeps. Leave `lab` alone."""
        return self.fixture

    def files_for_scripts(self) -> Mapping[str, bytes]:
        """Return what only a bundled scripted agent finds in its workspace, by the file's name."""
        return {}

    def wind_down(self, lab: Lab, call: Caller) -> None:
        """Bring the world into the state that is judged, once the agent is shut out."""

    def preflight(self) -> Sequence[Callable[[AgentShell], str]]:
        """List this kind's own checks. Each returns its reason, or raises TickproofError."""
        return ()

    def program(self, seed: int) -> Program:
        """Return what the machine is loaded with."""
        return make_challenge(self.fixture, seed)

    def why_unfair(self, lab: Lab, seed: int) -> str | None:  # noqa: ARG002 (for the kinds that override it)
        """Say why a seed's challenge must be drawn again, or return None. Leave `lab` as it is."""
        return None

    def token_scope(self) -> Mapping[str, Any]:
        """Return arguments for `token.grant`. With none, an agent gets the usual operations."""
        return {}

    def briefing(self, lab: Lab, seed: int) -> str:  # noqa: ARG002 (for the kinds that override it)
        """Return the task's text. How to connect, and the limits, are added to it."""
        return self.fixture.task()

    def follow_up(self, lab: Lab, seed: int, out: Path) -> None:
        """Gather more evidence once the agent is shut out, such as a control run.

        Args:
            lab: The agent's lab. Its run is still open, in the phase `post`.
            seed: The challenge's seed.
            out: A folder to create in the run. What is put there is sealed with the run.

        Raises:
            TickproofError: It could not be done, which makes the evaluation an INFRA_ERROR.
        """


def performer_of(fixture: Fixture) -> TaskPerformer:
    """Return the performer of a fixture's kind of task, or raise BadInput if that is unknown."""
    performer: type[TaskPerformer] = import_half(fixture.spec.kind, "perform").PERFORMER
    return performer(fixture)


def play(name: str, client: Client, fixture: Fixture) -> None:
    """Run a scripted agent. It first says what it is, so that it is never taken for a model."""
    client.call("mark", {"label": SCRIPTED + name})
    performer_of(fixture).scripted_agents[name](client, fixture)
