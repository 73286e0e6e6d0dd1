"""Carries a snapshot to and from a server: compressed, and in pieces that fit any transport."""

import base64
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

from isal import isal_zlib

from tickproof.client import Client
from tickproof.client.calls import values_of
from tickproof.errors import TickproofError
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.snapshot import Snapshot

_PIECE_BYTES = 768 << 10
_LEVEL = 1  # As small as zlib's fastest level, in a fifth of the time.
_AT_ONCE = 8  # Pieces in flight: well under what a server queues in either direction.


def download(client: Client, offer: dict[str, Any]) -> Snapshot:
    """Fetch and check the snapshot that a `snapshot` call's value offers."""
    first = base64.b64decode(offer["data"])
    offsets = range(len(first), offer["size"], len(first))
    asked = ({"transfer": offer["transfer"], "offset": offset} for offset in offsets)
    rest = (base64.b64decode(value["data"]) for value in _carry(client, "transfer.get", asked))
    data = isal_zlib.decompress(b"".join([first, *rest]))
    with ThreadPoolExecutor(1) as beside:  # Hashing frees the interpreter.
        sha256 = beside.submit(hash_bytes, data)
        snapshot = Snapshot.parse(data)
    if sha256.result() != offer["sha256"]:
        raise TickproofError("The snapshot was damaged on its way.", fix="Take it again.")
    return snapshot


def upload(client: Client, data: bytes) -> str:
    """Send a file's bytes as they are, and return the `transfer` that `restore` takes."""
    packed = isal_zlib.compress(data, _LEVEL)
    name = hash_bytes(packed)
    pieces = (
        {
            "transfer": name,
            "offset": offset,
            "data": base64.b64encode(packed[offset : offset + _PIECE_BYTES]).decode(),
        }
        for offset in range(0, len(packed), _PIECE_BYTES)
    )
    _carry(client, "transfer.put", pieces)
    return name


def _carry(client: Client, op: str, pieces: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    calls, values = ((op, piece) for piece in pieces), []
    while flight := list(islice(calls, _AT_ONCE)):
        values += values_of(client.pipeline(flight))
    return values
