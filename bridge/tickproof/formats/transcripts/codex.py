"""A rollout of Codex: the items of OpenAI's Responses API, between lines of its own."""

import json
from typing import Any

from tickproof.formats.transcripts.records import HarnessTranscript, Message, ToolCall, add_result

_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_RESULTS = ("function_call_output", "custom_tool_call_output")


def read(entries: list[Message]) -> HarnessTranscript:
    """Read a rollout's lines. It does not record whether a tool failed."""
    items = [entry["payload"] for entry in entries if entry["type"] == "response_item"]
    calls: list[ToolCall] = []
    for item in items:
        if item["type"] in _CALLS:
            calls.append(ToolCall(item["call_id"], item.get("name", "shell"), _arguments(item)))
        elif item["type"] in _RESULTS:
            add_result(calls, item["call_id"], item["output"], failed=False)
    models = {entry["payload"]["model"] for entry in entries if entry["type"] == "turn_context"}
    spoke = any(it.get("role") == "assistant" or it["type"] == "reasoning" for it in items)
    return HarnessTranscript("codex", sorted(models), [calls], spoke or bool(calls))


def _arguments(item: Message) -> Any:
    if "arguments" not in item:
        return item.get("input", item.get("action"))
    try:
        return json.loads(item["arguments"])
    except ValueError:  # A model may write anything there.
        return item["arguments"]
