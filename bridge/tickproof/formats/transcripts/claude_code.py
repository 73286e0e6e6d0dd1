"""A session of Claude Code, or what it prints with `--output-format stream-json`."""

from tickproof.formats.transcripts.records import HarnessTranscript, Message, ToolCall, add_result

_NO_MODEL = "<synthetic>"
"""The model of a message that Claude Code made itself, as for an error of the API."""


def read(entries: list[Message]) -> HarnessTranscript:
    """Read the lines of either form. Both wrap the messages of Anthropic's API."""
    messages = [it["message"] for it in entries if it.get("type") in ("assistant", "user")]
    calls: list[ToolCall] = []
    for message in messages:
        for part in () if isinstance(message["content"], str) else message["content"]:
            if part["type"] == "tool_use":
                calls.append(ToolCall(part["id"], part["name"], part["input"]))
            elif part["type"] == "tool_result":
                add_result(
                    calls, part["tool_use_id"], part.get("content", ""), part.get("is_error")
                )
    models = {message.get("model", _NO_MODEL) for message in messages} - {_NO_MODEL}
    return HarnessTranscript("claude-code", sorted(models), [calls], bool(models or calls))
