"""Snapshots of a running server, and restores into one. The server does the work and the proof."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal

import msgspec

from tickproof.client import Client
from tickproof.formats import typed
from tickproof.formats.snapshot import CorruptSnapshot, Snapshot, as_written, is_snapshot
from tickproof.snapshots.transfer import download, upload

_LARGE_BYTES = 1 << 20
"""From this size a file is checked while it is sent, and not before."""


class Restored(msgspec.Struct, frozen=True):
    """How a restore went. docs/snapshots.md explains the verdicts and the faults."""

    verdict: Literal["ok", "failed", "unverified", "dry-run"]
    fault: str | None
    reason: str
    fix: str | None
    sha256: str | None = None
    """Of the snapshot that the server received."""
    expected: dict[str, Any] | None = None
    """The counts and hashes that the server recomputed from the snapshot."""
    found: dict[str, Any] | None = None
    """The same, of the world as it was read back."""
    plan: dict[str, int] | None = None
    """How many `blocks` to write, entities to be `removed` and `added`, and `chunks` to force."""
    rolled_back: bool | None = None
    """Whether the world reads back as it was. None if nothing had to be undone."""
    receipt: dict[str, Any] | None = None
    """None if the file was found corrupt before the server was asked to restore it."""


def take(
    client: Client,
    corner: Sequence[int] | None = None,
    opposite: Sequence[int] | None = None,
    *,
    dimension: str | None = None,
) -> Snapshot:
    """Capture a box, or with none the ticking part of a dimension."""
    args = {"corner": corner, "opposite": opposite, "dimension": dimension}
    return download(client, client.call("snapshot", args).value)


def restore(
    client: Client, source: Snapshot | Path, *, call_id: str | None = None, **args: Any
) -> Restored:
    """Restore a snapshot. `args` are the `restore` operation's: without `apply` it is a dry run."""
    try:
        if isinstance(source, Path):
            args["transfer"] = _checked_upload(client, source)
        else:
            args["transfer"] = upload(client, source.data)
    except CorruptSnapshot as error:
        return Restored("failed", error.code, f"{error.message} Nothing was written.", error.fix)
    reply = client.call("restore", args, call_id=call_id)
    return msgspec.convert(reply.value | {"receipt": reply.receipt.to_json()}, Restored)


def _checked_upload(client: Client, path: Path) -> str:
    data = as_written(typed.read_bytes(path))
    if len(data) < _LARGE_BYTES or not is_snapshot(data):
        return upload(client, Snapshot.parse(data, str(path)).data)
    with ThreadPoolExecutor(1) as beside:
        checked = beside.submit(Snapshot.parse, data, str(path))
        transfer = upload(client, data)
    checked.result()
    return transfer
