"""The calls of a recorded run, as data that can be sent again."""

import re
from dataclasses import dataclass
from typing import Any

from tickproof.evidence.calls import TracedCall
from tickproof.formats.trace import SERVER
from tickproof.tasks.run import TaskRun

# These concern the connection, the tokens or the clock's pace, none of which a replay shares.
_LEFT_OUT = frozenset(
    {
        *("resolve", "subscribe", "unsubscribe", "transfer.get", "unfreeze"),
        *("token.grant", "token.revoke", "run.open", "run.close"),
    }
)
_PACING = re.compile(r"\s*/?tick\s+(unfreeze|step|sprint)\b")
_STOP = re.compile(r"\s*/?stop\s*")
_NEVER_RAN = {"call_limit", "stale_revision", "interrupted"}


@dataclass(frozen=True)
class RecordedCall:
    """One call, and what came of it."""

    id: str
    token: str
    op: str
    args: dict[str, Any]
    seq: int
    session: str
    tick: int
    """When it began, counted from the start of the experiment."""
    error: str | None
    value: Any


@dataclass(frozen=True)
class Recording:
    """A run's calls from the start of its experiment, in the order in which they ran."""

    calls: list[RecordedCall]
    start: int
    """The game time at tick 0."""
    ticks: int
    uuids: list[str]
    """The UUIDs of the entities at tick 0, in tick order."""
    earlier_observations: int
    """How many observations preceded the run. The cursors of `probe.read` include them."""


def read_recording(run: TaskRun) -> Recording:
    """Read an intact run. What came before the experiment is set-up, and is not part of it."""
    phases = list(run.events("phase"))
    begun = next((it for it in phases if it.data["to"] == "experiment"), phases[0])
    events = {event.seq: event for event in run.events("call") if event.seq > begun.seq}
    recorded = {}
    for call in run.calls():
        event = events.get(call.receipt.first_seq) if call.receipt else None
        if event and call.result and call.request.tool == SERVER:
            error = call.result.error and call.result.error["code"]
            if error not in _NEVER_RAN and (args := _args(call)) is not None:
                where = event.seq, event.session, event.time - begun.time
                what = call.request.id, event.data["token"], call.request.op, args
                recorded[event.seq] = RecordedCall(*what, *where, error or None, call.result.value)
    keyframe = run.experiment.keyframe
    first_write = next(run.events("probe_write"), None)
    return Recording(
        calls=[recorded[seq] for seq in sorted(recorded)],
        start=begun.time,
        ticks=phases[-1].time - begun.time,
        uuids=[entity["uuid"] for entity in keyframe.data["entities"]] if keyframe else [],
        earlier_observations=first_write.data["index"] - 1 if first_write else 0,
    )


def _args(call: TracedCall) -> dict[str, Any] | None:
    """The arguments to send again, or None if the call is to be left out."""
    args = {key: it for key, it in call.request.args.items() if key != "expect_revision"}
    succeeded = call.result is not None and call.result.status == "ok"
    if call.request.op == "batch" and succeeded:
        args["calls"] = [it for it in args["calls"] if _is_kept(it["op"], it.get("args") or {})]
        return args if args["calls"] else None
    return args if _is_kept(call.request.op, args) else None


def _is_kept(op: str, args: dict[str, Any]) -> bool:
    command = str(args.get("command")) if op == "cmd" else ""
    return not (op in _LEFT_OUT or _PACING.match(command) or _STOP.fullmatch(command))
