"""Sends a snapshot to and from a server: compressed, and in pieces that fit any transport."""

import base64
import zlib
from collections.abc import Iterable
from itertools import islice
from typing import Any

from tickproof.client import Client
from tickproof.client.calls import values_of
from tickproof.errors import TickproofError
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.snapshot import Snapshot

_PIECE_BYTES = 768 << 10
_WINDOW = 8  # Pieces sent before we wait for replies. The server can queue many more.


def download(client: Client, offer: dict[str, Any]) -> Snapshot:
    """Fetch and check the snapshot that a `snapshot` call's value offers."""
    first = base64.b64decode(offer["data"])
    offsets = range(len(first), offer["size"], len(first))
    asked = ({"transfer": offer["transfer"], "offset": offset} for offset in offsets)
    rest = (base64.b64decode(value["data"]) for value in _transfer(client, "transfer.get", asked))
    data = zlib.decompress(b"".join([first, *rest]))
    snapshot = Snapshot.parse(data)
    if snapshot.sha256 != offer["sha256"]:
        raise TickproofError("The snapshot was damaged on its way.", fix="Take it again.")
    return snapshot


def upload(client: Client, data: bytes) -> str:
    """Send a file's bytes as they are, and return the `transfer` that `restore` takes."""
    packed = zlib.compress(data, zlib.Z_BEST_SPEED)
    name = hash_bytes(packed)
    pieces = (
        {
            "transfer": name,
            "offset": offset,
            "data": base64.b64encode(packed[offset : offset + _PIECE_BYTES]).decode(),
        }
        for offset in range(0, len(packed), _PIECE_BYTES)
    )
    _transfer(client, "transfer.put", pieces)
    return name


def _transfer(client: Client, op: str, pieces: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    calls, values = ((op, piece) for piece in pieces), []
    while window := list(islice(calls, _WINDOW)):
        values += values_of(client.pipeline(window))
    return values
