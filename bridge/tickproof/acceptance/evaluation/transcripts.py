"""Joining a transcript's tool calls to a run, by the receipts in their results."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tickproof.errors import BadInput
from tickproof.evidence.analysis import Analysis
from tickproof.evidence.chain import MALFORMED
from tickproof.files import write_atomic
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.evaluation import AGENT
from tickproof.formats.events import decode_event
from tickproof.formats.jsonl import parse_object
from tickproof.formats.receipt import Receipt
from tickproof.formats.transcripts import HarnessTranscript, ToolCall, read_transcript

_FOLDER = "transcripts"
_VERSION = 1
_AS_JSON = re.compile(r'\{[^{}]*"first_seq"[^{}]*\}')
_AS_TEXT = re.compile(r"call ([\w.:-]+) on (\w+): time (\d{1,18}), seq (\d{1,18})-(\d{1,18})")
"""How the command line prints a receipt without --json."""

_Claim = tuple[str, str, int, int, int, str | None]
"""A receipt's call, engine, time, first and last seq, and head if that was printed."""


def keep_transcript(run: Path, transcript: Path) -> dict[str, Any]:
    """Copy a transcript into a closed run with its joins, and return those and the `file`.

    Raises:
        BadInput: The run is open or damaged, or the file is no transcript of this run.
    """
    analysis = Analysis.read(run)
    if analysis.log.digest is None or analysis.log.opening is None:
        fix = "Close it with `tickproof run close`; `tickproof verify` names any damage."
        raise BadInput(f"The run in {run} is not closed and intact.", fix=fix, code="wrong_state")
    joins = join_transcript(analysis, read_transcript(transcript))
    if not joins["joined"]:
        fix = "Give the transcript of the agent that made this run. Nothing was kept."
        raise BadInput(f"{transcript} holds no receipt of this run.", fix=fix)
    raw = transcript.read_bytes()
    sha256 = hash_bytes(raw)
    kept = run / _FOLDER / f"{sha256[:16]}{transcript.suffix}"
    about = {"digest": analysis.log.digest, "engine": analysis.log.opening.engine}
    record = {"version": _VERSION, **about, "sha256": sha256, **joins}
    write_atomic(kept, raw)
    write_atomic(kept.with_name(f"{sha256[:16]}.joins.json"), json.dumps(record, indent=2) + "\n")
    return {**record, "file": kept}


def join_transcript(analysis: Analysis, transcript: HarnessTranscript) -> dict[str, Any]:
    """Say which logged calls each tool call made. Nearness in time is never a join.

    Of several conversations, the one with the most receipts of this run is taken.
    """
    joined = [[_join(analysis, call) for call in calls] for calls in transcript.conversations]
    tool_calls = max(joined, key=lambda calls: sum(len(it["calls"]) for it in calls), default=[])
    found = {call["seq"] for tool_call in tool_calls for call in tool_call["calls"]}
    return {
        "harness": transcript.harness,
        "models": transcript.models,
        "joined": len(found),
        "unproven": sum(len(tool_call["unproven"]) for tool_call in tool_calls),
        "unclaimed": [
            call.data["id"]
            for call in analysis.events("call")
            if call.data["token"] == AGENT and call.seq not in found
        ],
        "tool_calls": tool_calls,
    }


def _join(analysis: Analysis, tool_call: ToolCall) -> dict[str, Any]:
    calls: dict[int, dict[str, Any]] = {}
    unproven = []
    for claim in dict.fromkeys(_claims(tool_call.result or "")):
        if op := _logged_op(analysis, claim):
            calls[claim[3]] = {"call": claim[0], "op": op, "seq": claim[3]}
        else:
            unproven.append(claim[0])
    return {**asdict(tool_call), "calls": list(calls.values()), "unproven": unproven}


def _claims(text: str) -> Iterator[_Claim]:
    # A harness may have put the JSON into a string, once or more often.
    for found in _AS_JSON.findall(re.sub(r"\\+[nr]|\\+", "", text)):
        try:
            it = Receipt.from_json(parse_object(found.encode()))
            numbers = int(it.time), int(it.first_seq), int(it.last_seq)
        except MALFORMED:
            continue
        yield it.call, str(it.engine), *numbers, str(it.head)
    for call, engine, time, first, last in _AS_TEXT.findall(text):
        yield call, engine, int(time), int(first), int(last), None


def _logged_op(analysis: Analysis, claim: _Claim) -> str | None:
    call, engine, time, first, last, head = claim
    index = analysis.log.index
    if first not in index or last not in index:
        return None
    with index.reader() as reader:
        start, line = reader.event(first), reader.line(last)
    end = decode_event(line)
    logged = (start.type, end.type, end.cause, start.data.get("id"), end.engine, end.time)
    if logged != ("call", "result", first, call, engine, time) or head not in {
        None,
        hash_bytes(line),
    }:
        return None
    return str(start.data["op"])
