"""Replays a recorded run on a fresh server, and finds where the two first diverge."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec

from tickproof import assets
from tickproof.acceptance.suite.perform.recording import Recording, read_recording
from tickproof.acceptance.suite.perform.replayer import ReplayedCall, Replayer
from tickproof.client import Client
from tickproof.evidence.calls import inner_calls
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.world import Call, Progress, up
from tickproof.formats.canonical import hash_bytes, new_token
from tickproof.formats.run import PROGRAM, SPEC, Driver, RunFolder
from tickproof.labs import ClosedRun, Lab, LabOptions, start_lab
from tickproof.labs.watchdog import kill_on_exit
from tickproof.snapshots.divergence import Divergence, in_runs
from tickproof.tasks.agent_actions import EVALUATOR
from tickproof.tasks.run import TaskRun

# The keys that describe the world. The rest name sessions, cursors or an engine's own wording.
_COMPARED = {
    operation["name"]: operation.get("replay", ())
    for operation in json.loads(assets.operations_file().read_bytes())["operations"]
}
_NUMBER = re.compile(r"(?<![\w.-])(\d+)(?![\w.])")


@dataclass(frozen=True)
class Replayed:
    """The new run, and its first difference from the old. `left` is what was recorded."""

    run: ClosedRun
    calls: int
    divergence: Divergence | None


def replay(
    old: TaskRun,
    fixture: Fixture | None,
    options: LabOptions,
    out: Path | None,
    progress: Progress,
) -> Replayed:
    """Replay a run. Without a fixture, the machine is rebuilt from the opening keyframe."""
    recording, name = read_recording(old), f"replay-{secrets.token_hex(3)}"
    with kill_on_exit(name), ExitStack() as stack:
        if fixture:
            lab = up(fixture, name, options, progress=progress)
        else:
            lab = start_lab(name, options, progress=progress)
        stack.callback(lab.down, remove=True)
        client = stack.enter_context(lab.client(actor="test"))
        clients = {
            it: stack.enter_context(_admitted(lab, client, recording, it))
            for it in _tokens(recording)
        }
        folder = (
            init(lab, client, fixture, old.program).run_dir
            if fixture
            else _rebuild(lab, client, old)
        )
        RunFolder(folder).record_driver(Driver("scripted", "a replay"))
        progress(f"Sending {len(recording.calls)} calls")
        replayer = Replayer(recording, client)
        replayed = replayer.play(lambda recorded: clients.get(recorded.token, client), lab.restart)
        found = [each for it in replayed for each in _result_differences(it, replayer)]
        closed = lab.close_run(out=out, client=client)
    new = TaskRun.read(closed.dir)
    if old.experiment.keyframe and new.experiment.keyframe:
        found[:0] = filter(None, [in_runs(old.folder.dir, closed.dir)])
    found += _observation_differences(old, new, recording, replayer)
    first = min(found, key=lambda each: each.tick or 0, default=None)
    return Replayed(closed, len(recording.calls), first)


def _tokens(recording: Recording) -> set[str]:
    return {recorded.token for recorded in recording.calls} - {EVALUATOR}


def _admitted(lab: Lab, client: Client, recording: Recording, name: str) -> Client:
    """Connect with a token that is limited to the operations which the recorded token ran."""
    own = [recorded for recorded in recording.calls if recorded.token == name]
    allowed = {"state"}
    for recorded in own:
        if recorded.error not in {"forbidden", "unknown_operation"}:
            items = {str(item["op"]) for item in inner_calls(recorded.op, recorded.args)}
            allowed |= {recorded.op, *(items & _COMPARED.keys())}
            if recorded.op == "timeline":
                allowed |= {"step", "blocks"}
    if "step" in allowed:
        allowed.add("timeline")
    # What it never managed and was once forbidden stays so, even if the lines above imply it.
    forbidden = {it.op for it in own if it.error == "forbidden"}
    allowed -= forbidden - {it.op for it in own if it.error != "forbidden"}
    token = new_token()
    grant = {"name": name, "sha256": hash_bytes(token.encode()), "operations": sorted(allowed)}
    client.call("token.grant", grant)
    return lab.client(token=token, actor=name)


def _rebuild(lab: Lab, client: Client, old: TaskRun) -> Path:
    client.call("freeze")
    for op, args in _keyframe_calls(old):
        client.call(op, args)
    kept = (old.folder.dir / name for name in (SPEC, PROGRAM))
    return lab.open_run(
        files={it.name: it.read_bytes() for it in kept if it.exists()}, client=client
    )


def _keyframe_calls(old: TaskRun) -> Iterator[Call]:
    if (keyframe := old.experiment.keyframe) is None:
        return
    seen = keyframe.data
    where = {"dimension": seen["watch"]["dimension"]}
    boxes = [msgspec.to_builtins(old.spec.world.load)] if old.spec else seen["watch"]["regions"]
    for box in boxes:
        yield "load", {"corner": box["corner"], "opposite": box["opposite"], **where}
    blocks = [{key: it for key, it in block.items() if it} for block in seen["blocks"]]
    yield "place", {"blocks": blocks, **where}
    yield "spawn", {"entities": [*map(_with_id, seen["entities"])], **where}
    yield "watch", seen["watch"]
    pose = ("name", "uuid", "dimension", "pos", "yaw", "pitch", "reach")
    for operator in seen["operators"]:
        yield "operator.spawn", {key: operator.get(key) for key in pose}


def _with_id(entity: dict[str, Any]) -> str:
    return f"{{id:{json.dumps(entity['type'])},{entity['nbt'][1:]}"


def _result_differences(replayed: ReplayedCall, replayer: Replayer) -> Iterator[Divergence]:
    recorded = replayed.recorded
    pairs = {"refusal": (recorded.error, replayed.error)}
    if not (recorded.error or replayed.error):
        was = replayer.translated(recorded.value)
        keys = _COMPARED.get(recorded.op, ())
        pairs = {key: (was.get(key), replayed.value.get(key)) for key in keys}
    for key, (left, right) in pairs.items():
        if left != right:
            field = f"{key} of the {recorded.op} call {recorded.id}"
            yield Divergence(tick=recorded.tick, field=field, left=left, right=right)


def _observation_differences(
    old: TaskRun, new: TaskRun, recording: Recording, replayer: Replayer
) -> Iterator[Divergence]:
    def observed(run: TaskRun, start: int) -> Iterator[dict[str, Any]]:
        for write in run.events("probe_write", phase="experiment"):
            yield {"tick": write.time - start, **{it: write.data[it] for it in ("kind", "data")}}

    for was, now in zip_longest(observed(old, recording.start), observed(new, replayer.start)):
        replayer.learn(was, now)
        if not _alike(replayer.translated(was), now, replayer.start - recording.start):
            tick = min(each["tick"] for each in (was, now) if each)
            yield Divergence(tick=tick, field="observation", left=was, right=now)
            return


def _alike(was: object, now: object, clock_shift: int) -> bool:
    """Compare two observations. A number may differ by the shift, since it may be a game time."""
    old, new = (_NUMBER.split(json.dumps(each, sort_keys=True)) for each in (was, now))
    numbers = zip(old[1::2], new[1::2], strict=False)
    return old[::2] == new[::2] and all(int(b) - int(a) in {0, clock_shift} for a, b in numbers)
