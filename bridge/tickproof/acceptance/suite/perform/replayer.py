"""Sends a recording's calls to another server, each at the tick at which it was made."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tickproof.acceptance.suite.perform.recording import RecordedCall, Recording
from tickproof.client import Client, Refused
from tickproof.evidence.calls import inner_calls

_UUID = re.compile(
    r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|(?<=UUID:)\[I;[-\d, ]+\]", re.IGNORECASE
)
_MOST_TICKS = 100_000
_MOST_STEPS = 2_000
_FEWEST_PAUSES = 10
"""Calls with fewer steps among them are sent as they were, so that both runs read alike."""
_TIMED = frozenset({"use", "attack", "cmd", "place", "state", "blocks", "containers", "entities"})
_SEQ_ARGUMENTS = {"events": "after", "log": "after", "why": "seq"}


@dataclass(frozen=True)
class ReplayedCall:
    """A call, and what came of it this time."""

    recorded: RecordedCall
    error: str | None
    value: Any


class Replayer:
    """Translates what differs between servers: UUIDs, cursors, call ids and the instance.

    The world stays frozen. Where the recorded one ran by itself, this one is stepped as far. A long
    stretch of steps, with the clicks and reads between them, is sent as one timeline.
    """

    def __init__(self, recording: Recording, evaluator: Client) -> None:
        self._recording, self._evaluator = recording, evaluator
        ready = evaluator.call("state")
        self.start, self._instance = ready.receipt.time, ready.receipt.instance
        self._time = self.start
        entities = evaluator.call("observe").value["entities"] if recording.uuids else []
        self._uuids = dict(zip(recording.uuids, (it["uuid"] for it in entities), strict=False))
        self._ids: dict[str, str] = {}
        self._seqs: list[tuple[int, int]] = []

    def play(
        self, client_of: Callable[[RecordedCall], Client], restart: Callable[[], object]
    ) -> Iterator[ReplayedCall]:
        """Send every call. `restart` is called where the recorded server was restarted."""
        session = None
        for stretch in _stretches(self._recording.calls):
            if session not in {None, stretch[0].session}:
                restart()
                self._time = self._evaluator.call("freeze").receipt.time
            session, client = stretch[0].session, client_of(stretch[0])
            self._advance_to(stretch[0].tick)
            is_long = sum(it.op == "step" for it in stretch) >= _FEWEST_PAUSES
            done = self._send_timeline(client, stretch) if is_long else []
            yield from done
            # A refusal ends a timeline. That call and the rest then get replies of their own.
            for recorded in stretch[len(done) :]:
                self._advance_to(recorded.tick)
                yield self._send(client, recorded)
        self._advance_to(self._recording.ticks)

    def translated(self, value: Any) -> Any:
        """Put this server's UUIDs in place of the recorded ones."""
        text = json.dumps(value)
        return json.loads(_UUID.sub(lambda old: self._uuids.get(old[0].lower(), old[0]), text))

    def learn(self, recorded: Any, found: Any) -> None:
        """Pair the UUIDs in two results, so that later calls which use them can be translated."""
        old, new = (_UUID.findall(json.dumps(it, sort_keys=True)) for it in (recorded, found))
        if len(old) == len(new):
            for was, now in zip(old, new, strict=True):
                self._uuids.setdefault(was.lower(), now)

    def _advance_to(self, tick: int) -> None:
        while (behind := self.start + tick - self._time) > 0:
            step = self._evaluator.call("step", {"ticks": min(behind, _MOST_TICKS)})
            self._time = step.receipt.time

    def _send_timeline(self, client: Client, stretch: list[RecordedCall]) -> list[ReplayedCall]:
        """Return the calls that were finished."""
        steps = [
            {"at": _end(it) - stretch[0].tick}
            | ({} if it.op == "step" else {"op": it.op, "args": it.args, "label": f"call {it.id}"})
            for it in stretch
        ]
        try:
            reply = client.call("timeline", {"steps": steps})
            self._time, results = reply.receipt.time, reply.value["results"]
        except Refused as refusal:
            if refusal.receipt is None:
                raise
            self._time, results = refusal.receipt.time, refusal.data.get("results", [])
        done = []
        for recorded, result in zip(stretch, results, strict=False):
            ticks = stretch[0].tick + result["tick"] - recorded.tick
            value = result.get("value", {"ticks": ticks, "stopped": "ticks"})
            self.learn(recorded.value, value)
            done.append(ReplayedCall(recorded, None, value))
        return done

    def _send(self, client: Client, recorded: RecordedCall) -> ReplayedCall:
        args = self._arguments(recorded.op, self.translated(recorded.args))
        try:
            reply = client.call(recorded.op, args)
            receipt, replayed = reply.receipt, ReplayedCall(recorded, None, reply.value)
        except Refused as refusal:
            if refusal.receipt is None:
                raise
            receipt, replayed = refusal.receipt, ReplayedCall(recorded, refusal.code, None)
        self._time, self._ids[recorded.id] = receipt.time, receipt.call
        self._seqs.append((recorded.seq, receipt.first_seq))
        self.learn(recorded.value, replayed.value)
        return replayed

    def _arguments(self, op: str, args: dict[str, Any]) -> dict[str, Any]:
        for item in inner_calls(op, args):
            if isinstance(item.get("args"), dict):
                item["args"] = self._arguments(str(item["op"]), item["args"])
        if op == "probe.read" and isinstance(args.get("after"), int):
            args["after"] -= min(max(args["after"], 0), self._recording.earlier_observations)
        elif op == "restore":
            args |= {"instance": args.get("instance") and self._instance, "folder": None}
        elif isinstance(seq := args.get(key := _SEQ_ARGUMENTS.get(op, "")), int):
            args[key] = self._seq(seq)
        if isinstance(during := args.get("during"), str):
            args["during"] = self._ids.get(during, during)
        return {key: value for key, value in args.items() if value is not None}

    def _seq(self, recorded: int) -> int:
        """Translate an event's `seq`, keeping its distance from the start of the call before it."""
        if not self._seqs or recorded <= 0:
            return min(recorded, 1)
        latest = max(bisect_right(self._seqs, recorded, key=lambda pair: pair[0]) - 1, 0)
        was, now = self._seqs[latest]
        return max(recorded - was + now, 1)


def _stretches(calls: list[RecordedCall]) -> Iterator[list[RecordedCall]]:
    """Group the calls that one timeline could make. Any other call is a group by itself."""
    # The events of a timeline lie differently, so a cursor into the log could not be translated.
    reads_log = any(op in _SEQ_ARGUMENTS for it in calls for op in _operations(it))
    stretch: list[RecordedCall] = []
    for call in calls:
        is_timed = not reads_log and _is_timed(call)
        if stretch and not (is_timed and _may_follow(stretch, call)):
            yield stretch
            stretch = []
        if is_timed:
            stretch.append(call)
        else:
            yield [call]
    if stretch:
        yield stretch


def _operations(call: RecordedCall) -> list[str]:
    return [call.op, *(str(item["op"]) for item in inner_calls(call.op, call.args))]


def _is_timed(call: RecordedCall) -> bool:
    if call.op == "step":
        return not call.error and not call.args.get("until")
    return not call.error and call.op in _TIMED and not _UUID.search(json.dumps(call.args))


def _may_follow(stretch: list[RecordedCall], call: RecordedCall) -> bool:
    first = stretch[0]
    return (
        (call.token, call.session) == (first.token, first.session)
        and call.tick >= _end(stretch[-1])  # A read may have run during a step.
        and _end(call) - first.tick <= _MOST_TICKS
        and len(stretch) < _MOST_STEPS
    )


def _end(call: RecordedCall) -> int:
    return call.tick + (int(call.value["ticks"]) if call.op == "step" else 0)
