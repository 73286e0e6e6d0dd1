"""What Tickproof must know of a coding agent to start it."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from tickproof.acceptance.evaluation.perform.workspace import Workspace
from tickproof.errors import BadInput

_WORD = re.compile(r"[\w@][\w.:/@+\[\]-]*", re.ASCII)
"""What no shell reads as anything but text, and no client as an option."""


@dataclass(frozen=True)
class Harness(ABC):
    """A coding agent with its model. It takes the task on its stdin."""

    program: ClassVar[str]
    package: ClassVar[str]
    """Its name on npm."""

    model: str
    effort: str | None = None
    """How hard the model is to think, in the harness's own words."""

    @classmethod
    def chosen(cls, model: str | None, settings: Mapping[str, str]) -> Self:
        """Check the user's choices, so that the record states nothing that had no effect."""
        if model is None:
            raise BadInput(f"{cls.program} needs a model.", fix="Add --model NAME.")
        if unknown := sorted(settings.keys() - {"effort"}):
            fix = "The only setting is `effort`. For others, give your own command with --agent."
            raise BadInput(f"{cls.program} cannot be given `{unknown[0]}`.", fix=fix)
        for word in (model, *settings.values()):
            if not _WORD.fullmatch(word):
                fix = "Use letters, digits and . : / @ + - _ [ ] only."
                raise BadInput(f"`{word}` cannot be given to {cls.program}.", fix=fix)
        return cls(model, settings.get("effort"))

    @property
    @abstractmethod
    def keys(self) -> tuple[str, ...]:
        """The variables that may hold its credentials."""

    @property
    @abstractmethod
    def base_url(self) -> str:
        """The variable that may hold another address for the model's API."""

    def variables_set(self) -> list[str]:
        """Return those of its variables that the user has set. It is given them unasked."""
        return [name for name in (*self.keys, self.base_url) if os.environ.get(name)]

    @abstractmethod
    def arguments(self) -> list[str]:
        """Return what follows the program on its command line."""

    @abstractmethod
    def configure(self, workspace: Workspace, environment: Mapping[str, str]) -> dict[str, str]:
        """Write its configuration into the agent's home, and return the variables to add."""

    @abstractmethod
    def transcript(self, workspace: Workspace) -> Path | None:
        """Return where it has written its transcript, if it has."""
