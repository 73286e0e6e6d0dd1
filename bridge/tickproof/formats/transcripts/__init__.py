"""Reading the tool calls out of a harness's own transcript. Each harness has a module here."""

import json
from collections.abc import Iterator
from pathlib import Path

from tickproof.errors import BadInput
from tickproof.formats import typed
from tickproof.formats.jsonl import parse_object
from tickproof.formats.transcripts import claude_code, codex, inspect_log, pi
from tickproof.formats.transcripts.records import FIX, HarnessTranscript, Message, ToolCall

__all__ = ["HarnessTranscript", "ToolCall", "read_transcript"]


def read_transcript(path: Path) -> HarnessTranscript:
    """Read a transcript, telling its format from its content.

    Raises:
        BadInput: The file cannot be read, or is in no known format.
        Blocked: It is a zipped log of Inspect, which is not installed.
    """
    content = typed.read_bytes(path)
    try:
        if content.startswith(b"PK"):
            return inspect_log.read(inspect_log.unzipped(path), path)
        text = typed.decode(content, path)
        if not _is_entry(text.partition("\n")[0]):
            return inspect_log.read(json.loads(text), path)
        return _of_entries(list(_entries(text.split("\n"))), path)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        detail = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise BadInput(f"{path} is not a transcript: {detail}.", fix=FIX) from error


def _of_entries(entries: list[Message], path: Path) -> HarnessTranscript:
    if entries[0]["type"] == "session":
        return pi.read(entries, path)
    if entries[0]["type"] == "session_meta":
        return codex.read(entries)
    if any("sessionId" in entry or "session_id" in entry for entry in entries):
        return claude_code.read(entries)
    raise ValueError("no known harness writes such lines")


def _is_entry(line: str) -> bool:
    try:
        return "type" in parse_object(line.encode())
    except ValueError:
        return False


def _entries(lines: list[str]) -> Iterator[Message]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield parse_object(line.encode())
        except ValueError as error:
            if number < len(lines):  # A killed harness may leave its last line incomplete.
                raise ValueError(f"line {number} is not JSON") from error
