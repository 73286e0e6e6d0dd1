"""A log of Inspect AI."""

from collections.abc import Iterable
from pathlib import Path
from zipfile import BadZipFile

from tickproof.errors import Blocked
from tickproof.formats.jsonl import parse_object
from tickproof.formats.transcripts.records import (
    HarnessTranscript,
    Message,
    ToolCall,
    add_result,
    require_version,
)

_VERSION = 2


def read(log: Message, path: Path) -> HarnessTranscript:
    """Read a log in its JSON form."""
    samples = [sample["messages"] for sample in log["samples"] or ()]
    require_version(path, log["version"], _VERSION)
    replied = any(message["role"] == "assistant" for sample in samples for message in sample)
    return HarnessTranscript("inspect", [log["eval"]["model"]], list(map(_calls, samples)), replied)


def unzipped(path: Path) -> Message:
    """Return the JSON form of an .eval file."""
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


def _calls(messages: Iterable[Message]) -> list[ToolCall]:
    calls: list[ToolCall] = []
    for message in messages:
        asked = message.get("tool_calls") or ()
        calls += [ToolCall(it["id"], it["function"], it["arguments"]) for it in asked]
        if message["role"] == "tool":
            error = message.get("error")
            content = error["message"] if error else message["content"]
            add_result(calls, message["tool_call_id"], content, error)
    return calls
