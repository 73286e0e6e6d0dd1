"""Reading the tool calls out of a harness's own transcript: pi's, or Inspect's."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from tickproof.errors import BadInput, Blocked
from tickproof.formats import typed
from tickproof.formats.jsonl import parse_object

_PI_VERSION = 3
_INSPECT_VERSION = 2
_FIX = "Give a session of pi (.jsonl) or a log of Inspect (.eval or .json)."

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


def read_transcript(path: Path) -> HarnessTranscript:
    """Read a transcript, telling its format from its content."""
    content = typed.read_bytes(path)
    try:
        if content.startswith(b"PK"):
            return _inspect(_unzipped(path), path)
        lines = typed.decode(content, path).split("\n")
        if _is_pi(lines[0]):
            return _pi(lines, path)
        return _inspect(json.loads("\n".join(lines)), path)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        detail = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise BadInput(f"{path} is not a transcript: {detail}.", fix=_FIX) from error


def _is_pi(line: str) -> bool:
    try:
        return parse_object(line.encode()).get("type") == "session"
    except ValueError:
        return False


def _pi(lines: list[str], path: Path) -> HarnessTranscript:
    header, *entries = _pi_entries(lines)
    _require_version(path, header.get("version"), _PI_VERSION)
    messages = [entry["message"] for entry in entries if entry["type"] == "message"]
    calls: list[ToolCall] = []
    for message in messages:
        if message["role"] == "assistant":
            parts = (part for part in message["content"] if part["type"] == "toolCall")
            calls += [ToolCall(part["id"], part["name"], part["arguments"]) for part in parts]
        elif message["role"] == "toolResult":
            _answer(calls, message["toolCallId"], message["content"], message.get("isError"))
    return HarnessTranscript("pi", _models(messages), [calls])


def _pi_entries(lines: list[str]) -> Iterator[Message]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield parse_object(line.encode())
        except ValueError as error:
            if number < len(lines):  # A killed harness may leave its last line incomplete.
                raise ValueError(f"line {number} is not JSON") from error


def _inspect(log: Message, path: Path) -> HarnessTranscript:
    samples = [sample["messages"] for sample in log["samples"] or ()]
    _require_version(path, log["version"], _INSPECT_VERSION)
    return HarnessTranscript("inspect", [log["eval"]["model"]], list(map(_inspect_calls, samples)))


def _inspect_calls(messages: Iterable[Message]) -> list[ToolCall]:
    calls: list[ToolCall] = []
    for message in messages:
        asked = message.get("tool_calls") or ()
        calls += [ToolCall(it["id"], it["function"], it["arguments"]) for it in asked]
        if message["role"] == "tool":
            error = message.get("error")
            content = error["message"] if error else message["content"]
            _answer(calls, message["tool_call_id"], content, error)
    return calls


def _unzipped(path: Path) -> Message:
    try:
        from inspect_ai.log import read_eval_log
    except ImportError as error:
        fix = "Install the extra `inspect`, or give what `inspect log convert --to json` makes."
        raise Blocked(f"Only Inspect can read {path}.", fix=fix, code="missing_extra") from error
    try:
        log = read_eval_log(path, resolve_attachments=True, format="eval")
    except BadZipFile as error:
        raise ValueError(error) from error
    return parse_object(log.model_dump_json().encode())


def _answer(calls: list[ToolCall], call_id: str, content: Any, failed: object) -> None:
    parts = [content] if isinstance(content, str) else [it.get("text", "") for it in content]
    for call in reversed(calls):
        if call.id == call_id and call.result is None:
            call.result, call.failed = "\n".join(parts), bool(failed)
            return


def _models(messages: Iterable[Message]) -> list[str]:
    named = (it for it in messages if it.get("model"))
    return sorted({"/".join(filter(None, (it.get("provider"), it["model"]))) for it in named})


def _require_version(path: Path, found: object, known: int) -> None:
    if found != known:
        raise BadInput(f"{path} has format version {found!r}, and only {known} is known.", fix=_FIX)
