"""What a transcript is read into, whichever harness wrote it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tickproof.errors import BadInput

FIX = (
    "Give a rollout of Codex, a session of Claude Code or pi (all .jsonl), "
    "or a log of Inspect (.eval or .json)."
)

Message = Mapping[str, Any]


@dataclass
class ToolCall:
    """What a model asked its harness to do."""

    id: str
    tool: str
    arguments: Any
    result: str | None = None
    """All its text; None if no result came."""
    failed: bool = False


@dataclass(frozen=True)
class HarnessTranscript:
    """A harness's account of its conversations. An Inspect log has one for each sample."""

    harness: str
    models: list[str]
    conversations: list[list[ToolCall]]
    replied: bool
    """Whether a model said or called anything. The harness's own error messages do not count."""


def add_result(calls: list[ToolCall], call_id: str, content: Any, failed: object) -> None:
    """Give the latest open call of this id its result: a text, or parts that may have one."""
    parts = [content] if isinstance(content, str) else [it.get("text", "") for it in content]
    for call in reversed(calls):
        if call.id == call_id and call.result is None:
            call.result, call.failed = "\n".join(parts), bool(failed)
            return


def require_version(path: Path, found: object, known: int) -> None:
    """Refuse a version of a format that may mean something else."""
    if found != known:
        raise BadInput(f"{path} has format version {found!r}, and only {known} is known.", fix=FIX)
