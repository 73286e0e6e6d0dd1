"""Keeping a harness's transcript, and telling a harness that failed from a model that did."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tickproof.acceptance.evaluation.perform.artifacts import blanked, read_untrusted
from tickproof.acceptance.evaluation.perform.harnesses.base import Harness
from tickproof.acceptance.evaluation.perform.supervisor import OUTPUTS
from tickproof.acceptance.evaluation.perform.workspace import Workspace
from tickproof.errors import TickproofError
from tickproof.files import write_atomic
from tickproof.formats.evaluation import AGENT, TRANSCRIPT
from tickproof.formats.transcripts import read_transcript
from tickproof.labs import Lab

_QUOTED_CHARACTERS = 400


def collect(harness: Harness, workspace: Workspace, lab: Lab, passed: Sequence[str]) -> None:
    """Put the transcript among the files that the run keeps.

    Raises:
        TickproofError: The model never had a turn, so the failure is not the model's.
    """
    kept = workspace.root / TRANSCRIPT
    with suppress(OSError, TickproofError):
        source = harness.transcript(workspace)
        if content := source and read_untrusted(source):
            write_atomic(kept, content)
            if read_transcript(kept).replied:
                return
    # An agent can delete its transcript, but not its calls from the audit log.
    if not _has_acted(lab):
        secrets = [os.environ.get(name, "") for name in passed]
        raise TickproofError(
            f"{harness.program} got no reply from its model. {_last_words(workspace, secrets)}",
            fix=f"Check --model, and that {' or '.join(harness.keys)} is set.",
        )


def _has_acted(lab: Lab) -> bool:
    """Whether the agent called anything but `state`, which the MCP server calls as it starts."""
    page: dict[str, Any] = {"more": True, "next": 0}
    # If the server is gone, closing the session finds out whose fault that is.
    with suppress(TickproofError), lab.client() as client:
        while page["more"]:
            page = client.call("events", {"types": ["call"], "after": page["next"]}).value
            calls = (event["data"] for event in page["events"])
            if any(call["token"] == AGENT and call["op"] != "state" for call in calls):
                return True
        return False
    return True


def _last_words(workspace: Workspace, secrets: list[str]) -> str:
    stdout, stderr = (read_untrusted(workspace.root / name) or b"" for name in OUTPUTS)
    said = blanked(stderr.strip() or stdout.strip(), secrets).decode(errors="replace")
    last = "\n".join(dict.fromkeys(said.splitlines()[-2:]))[:_QUOTED_CHARACTERS]
    return f"It ended with: {last}" if last else "It printed nothing."
