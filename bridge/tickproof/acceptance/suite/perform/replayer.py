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
_SEQ_ARGUMENTS = {"events": "after", "log": "after", "why": "seq"}


@dataclass(frozen=True)
class ReplayedCall:
    """A call, and what came of it this time."""

    recorded: RecordedCall
    error: str | None
    value: Any


class Replayer:
    """Translates what differs between servers: UUIDs, cursors, call ids and the instance.

    The world stays frozen. Where the recorded one ran by itself, this one is stepped as far.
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
        for recorded in self._recording.calls:
            if session not in {None, recorded.session}:
                restart()
                self._time = self._evaluator.call("freeze").receipt.time
            session = recorded.session
            self._advance_to(recorded.tick)
            yield self._send(client_of(recorded), recorded)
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
