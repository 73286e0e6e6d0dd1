"""The page's events and calls, in columns so that a long run opens quickly."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tickproof.evidence import Analysis
from tickproof.evidence.calls import TracedCall
from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.wording import describe
from tickproof.formats.canonical import blank_tokens
from tickproof.formats.event_types import EVENT_TYPES
from tickproof.formats.events import Event
from tickproof.formats.trace import SERVER

_LONGEST_SUMMARY = 120
_MOST_UNLOGGED = 500
_ENCODED = re.compile(r"([\w+/=]{12})[\w+/=]{48,}")
"""A hash or a file in base 64, of which the start is enough."""

_KINDS = {"call": "call", "action": "press", "message": "note", "record": "note"}
"""How the page shows an event of each role. Any other role is an `effect`."""
_FREQUENT = {
    "result": "routine",
    "entity_sample": "routine",
    "probe_scan": "routine",
    "probe_write": "effect",
    "batch_item": "effect",
}
"""Types that come too often for their role's filter."""


class Timeline:
    """Gathers the events. The page knows each by its index: its `seq` less the first."""

    def __init__(self, analysis: Analysis) -> None:
        self.clock = 0
        """Ticks since the run opened. Unlike game time it never goes back, as after a crash."""
        self._analysis = analysis
        self._index = analysis.log.index
        self._time: int | None = None
        self._types: dict[str, int] = {}
        self._alarms: dict[int, str] = {}
        self._columns: dict[str, list[Any]] = {
            name: [] for name in ("type", "time", "clock", "cause", "root", "text")
        }

    def add(self, event: Event) -> None:
        """Take the next event."""
        self.clock += 0 if self._time is None else max(0, event.time - self._time)
        self._time = event.time
        root, columns = self._index.root(event.seq), self._columns
        if alarm := _alarm(event):
            self._alarms[len(columns["type"])] = alarm
        columns["type"].append(self._types.setdefault(event.type, len(self._types)))
        columns["time"].append(event.time)
        columns["clock"].append(self.clock)
        # Distances back are short numbers; 0 marks a root.
        columns["cause"].append(0 if root == event.seq else event.seq - (event.cause or 0))
        columns["root"].append(event.seq - root)
        columns["text"].append(describe(event) + _cargo(event))

    def to_json(self) -> dict[str, Any]:
        """Return the columns, and what stands out among them."""
        first, experiment = self._index.first_seq, self._analysis.experiment
        roots = (seq for seq in range(first, first + len(self._index)) if self._is_foreign(seq))
        return {
            "firstSeq": first,
            "types": list(self._types),
            "kinds": [_kind(name) for name in self._types],
            **self._columns,
            "alarms": self._alarms,
            "foreign": [seq - first for seq in roots],
            "unjoined": [seq - first for seq in experiment.unjoined],
            "interference": {seq - first: kind for seq, kind in experiment.interference()},
        }

    def _is_foreign(self, seq: int) -> bool:
        return self._index.kind(seq) == "foreign" and self._index.root(seq) == seq


def _kind(name: str) -> str:
    """Say how the page colours and filters a type, by its line in the table of event types."""
    if (line := EVENT_TYPES.get(name)) is None or line.updates:
        return _FREQUENT.get(name, "effect")
    return "phase" if line.signed else _FREQUENT.get(name) or _KINDS.get(line.role, "effect")


def _cargo(event: Event) -> str:
    """Name what an entity holds as it comes or goes, so that a search finds it."""
    with suppress(*MALFORMED):
        if event.type not in _FREQUENT and (items := event.data.get("items")):
            names = dict.fromkeys(item["id"].removeprefix("minecraft:") for item in items)
            return f", with {', '.join(names)}"
    return ""


def _alarm(event: Event) -> str | None:
    """Say in a word or two what is wrong, if the event itself tells of trouble."""
    match event.type, event.data:
        case "hook_error", _:
            return "incomplete"
        case "stall", _:
            return "stalled"
        case "not_modelled", {"watched": True}:
            return "not modelled"
        case "restore", {"verdict": "failed"}:
            return "failed"
    return None if event.type in EVENT_TYPES else "unknown type"


def traced_calls(calls: Iterable[TracedCall], analysis: Analysis) -> dict[str, Any]:
    """List the calls that the log holds by their `call` event, and the others apart.

    A call is `unreceipted` if the game gave it no receipt, and `lost` if the log lacks the
    events that its receipt names.
    """
    index = analysis.log.index
    logged: dict[int, list[object]] = {}
    apart: dict[str, dict[str, Any]] = {
        name: {"count": 0, "first": []} for name in ("unreceipted", "lost")
    }
    for call in calls:
        request, result, receipt = call.request, call.result, call.receipt
        summary, status = _summary(call), result.status if result else "open"
        if result and receipt and receipt.first_seq in index:
            row = [summary, request.id, request.actor, status, request.seq, result.seq]
            logged.setdefault(receipt.first_seq - index.first_seq, row)
            continue
        group = apart["lost" if receipt else "unreceipted"]
        group["count"] += 1
        if group["count"] <= _MOST_UNLOGGED:
            group["first"].append({"summary": summary, "status": status, "line": request.seq})
    return {"logged": logged, **apart}


def _summary(call: TracedCall) -> str:
    request = call.request
    name = request.op if request.tool == SERVER else f"{request.tool} {request.op}"
    values = request.args.values() if isinstance(request.args, dict) else [request.args]
    # Tokens are blanked first, since a shortened one would no longer be recognised.
    text = blank_tokens(" ".join([name, *map(_plain, values)]))
    return _ENCODED.sub(r"\1...", text)[:_LONGEST_SUMMARY]


def _plain(value: object) -> str:
    if isinstance(value, list) and value:
        if ops := [str(item["op"]) for item in value if isinstance(item, dict) and "op" in item]:
            return ", ".join(ops)
        if all(isinstance(item, int | float) for item in value):
            return " ".join(map(str, value))
    return value if isinstance(value, str) else json.dumps(value)
