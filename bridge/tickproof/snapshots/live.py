"""Snapshots of a running server, and restores into one. The server does the work and the proof."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

from tickproof.client import Client
from tickproof.formats.snapshot import CorruptSnapshot, Snapshot
from tickproof.snapshots.transfer import download, upload


class Restored(msgspec.Struct, frozen=True):
    """How a restore went. docs/snapshots.md explains the verdicts and the faults."""

    verdict: Literal["ok", "failed", "unverified", "dry-run"]
    fault: str | None
    reason: str
    fix: str | None
    sha256: str | None = None
    """The hash of the snapshot that the server received."""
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
    """Return a snapshot of the box between two corners, or else of a dimension's ticking chunks.

    Raises:
        Refused: The server cannot capture that region.
    """
    args = {"corner": corner, "opposite": opposite, "dimension": dimension}
    return download(client, client.call("snapshot", args).value)


def restore(
    client: Client, source: Snapshot | Path, *, call_id: str | None = None, **args: Any
) -> Restored:
    """Restore a snapshot, or the file of one, and return how it went.

    `args` are those of the `restore` operation: without `apply` it is a dry run. A corrupt
    snapshot gives the verdict `failed`.

    Raises:
        BadInput: The file cannot be read, or is not a snapshot.
        Refused: The server does not accept the arguments.
    """
    try:
        snapshot = Snapshot.read(source) if isinstance(source, Path) else source
    except CorruptSnapshot as error:
        return Restored("failed", error.code, f"{error.message} Nothing was written.", error.fix)
    args["transfer"] = upload(client, snapshot.data)
    reply = client.call("restore", args, call_id=call_id)
    return msgspec.convert(reply.value | {"receipt": reply.receipt.to_json()}, Restored)
