"""A session of the coding agent pi."""

from pathlib import Path

from tickproof.formats.transcripts.records import (
    HarnessTranscript,
    Message,
    ToolCall,
    add_result,
    require_version,
)

_VERSION = 3


def read(entries: list[Message], path: Path) -> HarnessTranscript:
    """Read a session's lines, of which the first is its header."""
    require_version(path, entries[0].get("version"), _VERSION)
    messages = [entry["message"] for entry in entries if entry["type"] == "message"]
    calls: list[ToolCall] = []
    for message in messages:
        if message["role"] == "assistant":
            parts = (part for part in message["content"] if part["type"] == "toolCall")
            calls += [ToolCall(part["id"], part["name"], part["arguments"]) for part in parts]
        elif message["role"] == "toolResult":
            add_result(calls, message["toolCallId"], message["content"], message.get("isError"))
    named = (it for it in messages if it.get("model"))
    models = {"/".join(filter(None, (it.get("provider"), it["model"]))) for it in named}
    replied = any(it["role"] == "assistant" and it.get("stopReason") != "error" for it in messages)
    return HarnessTranscript("pi", sorted(models), [calls], replied)
