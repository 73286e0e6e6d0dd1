"""What an evaluation is asked to do."""

import os
import platform
import secrets
import sys
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Self

import msgspec

from tickproof.acceptance.evaluation.perform.harnesses import Harness
from tickproof.acceptance.evaluation.perform.supervisor import command_line
from tickproof.errors import BadInput
from tickproof.fixtures.fixture import Fixture, load_fixture
from tickproof.formats.citation import Citation
from tickproof.formats.evaluation import Agent, Evaluation, Limits
from tickproof.labs import LabOptions
from tickproof.tasks.perform import performer_of


@dataclass(frozen=True)
class Request:
    """One evaluation. It can be sent to another process."""

    fixture: str
    """A name or a folder."""
    agent: Agent
    limits: Limits = field(default_factory=Limits)
    options: LabOptions = field(default_factory=LabOptions)
    seed: int | None = None
    """Of the challenge. Default: a fresh one that nobody knows."""
    gate: Citation | None = None
    passed: tuple[str, ...] = ()
    """The environment variables to hand on, such as a model's API key."""
    scratch: Path | None = None
    """Where to make the workspace. Default: among the temporary files."""
    harness: Harness | None = None
    """The coding agent to set up and start, in place of a command."""
    script: tuple[str, ...] = ()
    """The arguments for Python that run a bundled agent, in place of a command."""
    level: int = 1

    def with_command(self) -> Self:
        """Give a harness or a script its command, for this machine's shell and Python."""
        if self.harness:
            words = [self.harness.program, *self.harness.arguments()]
        elif self.script:
            words = [sys.executable, *self.script]
        else:
            return self
        return replace(self, agent=msgspec.structs.replace(self.agent, command=command_line(words)))

    def checked_fixture(self) -> Fixture:
        """Refuse a request that no machine could carry out, and load its fixture."""
        for name in self.passed:
            if name.upper().startswith("TICKPROOF_"):
                raise BadInput(f"{name} cannot be handed to an agent.", fix="Leave it out.")
            if name not in os.environ:
                fix = "Give --env the name of a variable that is set, without its value."
                raise BadInput(f"There is no variable {name.partition('=')[0]}.", fix=fix)
        if self.agent.command is not None and not self.agent.command.strip():
            raise BadInput("The agent's command is empty.", fix="Give --agent a command to run.")
        fixture = load_fixture(self.fixture)
        task = performer_of(fixture)
        task.check_fixture(scripted=False)
        if self.level not in (levels := task.levels()):
            fix = f"Use level {' or '.join(map(str, levels))}."
            raise BadInput(f"{fixture.name} has no level {self.level}.", fix=fix)
        return fixture

    def record(self, fixture: Fixture) -> Evaluation:
        """Begin the record, with the challenge's seed."""
        return Evaluation(
            fixture=fixture.name,
            kind=fixture.spec.kind,
            engine=self.options.engine,
            seed=secrets.randbits(63) if self.seed is None else self.seed,
            agent=self.agent,
            limits=self.limits,
            gate=self.gate,
            level=self.level,
            versions={
                "tickproof": version("tickproof"),
                "python": platform.python_version(),
                "system": platform.platform(),
            },
        )
