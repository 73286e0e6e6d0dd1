"""Makes new labs in a running lab's state, from one snapshot. The source is only read."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

from tickproof.client import Client
from tickproof.errors import TickproofError
from tickproof.files import sha256_tree
from tickproof.fixtures.fixture import fixture_of
from tickproof.fixtures.machine import copy_baseline
from tickproof.fixtures.ready import store_ready, validate
from tickproof.formats.run import PROGRAM, READY, SPEC
from tickproof.formats.snapshot import Snapshot
from tickproof.labs import Lab, LabOptions, start_lab
from tickproof.snapshots.live import Restored, restore
from tickproof.snapshots.transfer import download


@dataclass(frozen=True)
class Forked:
    """The new labs, each with the restore that made it."""

    labs: list[tuple[Lab, Restored]]
    snapshot: Snapshot
    save_before: str | None
    """The tree hash of the source's save. None for an attached lab, whose disk is out of reach."""
    save_after: str | None


@dataclass(frozen=True)
class _CapturedLab:
    lab: Lab
    snapshot: Snapshot
    watch: dict[str, Any] | None
    run_files: dict[str, bytes]
    """The files to open a run with. Empty unless the source is still as `init` left it."""


def fork(
    source: Lab,
    names: Sequence[str],
    options: LabOptions | None = None,
    *,
    progress: Callable[[str], None] = lambda _: None,
) -> Forked:
    """Start a lab for each name, by default with the source's options. On an error none is left."""
    options = replace(
        options or source.options, port=None, rcon_port=None, game_port=None, world=None
    )
    save_before = _save_hash(source)
    captured = _capture(source)
    labs = []
    with ExitStack() as cleanup:
        for name in names:
            lab = start_lab(
                name,
                options,
                fixture=source.fixture,
                fixture_ref=source.fixture_ref,
                progress=progress,
            )
            cleanup.callback(lab.down, remove=True)
            with lab.client(actor="restore") as client:
                labs.append((lab, _restore_into(lab, client, captured)))
        save_after = _save_hash(source)
        cleanup.pop_all()
    return Forked(labs, captured.snapshot, save_before, save_after)


def _save_hash(lab: Lab) -> str | None:
    return None if lab.attached else sha256_tree(lab.dir / "world")


def _capture(source: Lab) -> _CapturedLab:
    with source.client() as client:
        reply = client.batch([("state", {}), ("snapshot", {})])
        state, offer = (result["value"] for result in reply.value["results"])
        snapshot = download(client, offer)
        files = {}
        if (run_dir := source.run_dir) and (run_dir / READY).is_file():
            checked = validate(source, client)
            if checked.verdict == "READY" and checked.receipt["revision"] == reply.receipt.revision:
                files = {name: (run_dir / name).read_bytes() for name in (SPEC, PROGRAM)}
    return _CapturedLab(source, snapshot, state["watch"], files)


def _restore_into(lab: Lab, client: Client, captured: _CapturedLab) -> Restored:
    client.batch([("freeze", {}), *(("cmd", {"command": it}) for it in _world_commands(captured))])
    copy_baseline(captured.lab, lab)
    if captured.run_files:
        lab.open_run(phase="restore", files=captured.run_files, client=client)
    restored = restore(client, captured.snapshot, apply=True, clear=True, instance=lab.instance)
    if restored.verdict == "failed":
        raise TickproofError(
            f"Lab {lab.name} cannot take the state of {captured.lab.name}: {restored.reason}",
            fix=restored.fix or "",
            code=restored.fault or "error",
        )
    if captured.watch:
        client.call("watch", captured.watch)
    if run_dir := lab.run_dir:
        begun = client.batch([("phase", {"phase": "experiment"}), ("observe", {})])
        store_ready(run_dir, begun.value["results"][-1]["value"])
    if not captured.snapshot.meta.frozen:
        client.call("unfreeze")
    return restored


def _world_commands(captured: _CapturedLab) -> list[str]:
    """Return the commands for the game rules and the time, which a restore leaves out."""
    commands = fixture_of(captured.lab).spec.world.commands if captured.lab.fixture_ref else []
    day_time = captured.snapshot.meta.day_time
    return commands if day_time is None else [*commands, f"time set {day_time}"]
