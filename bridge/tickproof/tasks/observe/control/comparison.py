"""When controls are needed, and what they show. Performing and judging both go by this."""

from collections.abc import Sequence
from enum import Enum, auto

from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.observe.control.history import History

CONTROL = "control"
"""The name of the check, and with a number that of each control's folder."""
_MOST_CONTROLS = 8


class Finding(Enum):
    """What the controls so far say of an agent's run."""

    AGREES = auto()
    DIFFERS = auto()
    CHANCE = auto()
    UNFINISHED = auto()
    UNDECIDED = auto()


def folder_name(number: int) -> str:
    """Name a control's folder within the follow-up's. The first has the number 1."""
    return f"{CONTROL}-{number}"


def why_no_control(actions: AgentActions) -> str | None:
    """Say why a control could not change the verdict, or return None if it could."""
    if not actions.presses:
        return "The agent used no input, so there is nothing to repeat."
    if actions.interference.status == "fail":
        return "The audit log shows interference already."
    return None


def compare(run: History, controls: Sequence[History]) -> Finding:
    """Hold an agent's run against its controls. UNDECIDED asks for one more."""
    if not controls:
        return Finding.UNDECIDED
    if any(control.ticks < run.ticks for control in controls):
        return Finding.UNFINISHED
    first, *others = controls
    if (mismatch := run.first_difference(first)) is None:
        return Finding.AGREES
    splits = [at for other in others if (at := first.first_difference(other)) is not None]
    if any(at <= mismatch for at in splits):
        return Finding.CHANCE
    # Chance that shows only later may have been provoked to hide a cheat. But the controls may
    # also have been alike so far by luck, so it takes more of them to say which.
    needed = _MOST_CONTROLS if splits else 2
    return Finding.DIFFERS if len(controls) >= needed else Finding.UNDECIDED
