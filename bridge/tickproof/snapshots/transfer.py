"""Carries a snapshot to and from a server: compressed, and in pieces that fit any transport."""

import base64
import zlib
from typing import Any

from tickproof.client import Client
from tickproof.errors import TickproofError
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.snapshot import Snapshot

_PIECE_BYTES = 768 << 10
_FASTEST = 1


def download(client: Client, offer: dict[str, Any]) -> Snapshot:
    """Fetch and check the snapshot that a `snapshot` call's value offers."""
    packed = bytearray(base64.b64decode(offer["data"]))
    while len(packed) < offer["size"]:
        reply = client.call("transfer.get", {"transfer": offer["transfer"], "offset": len(packed)})
        packed += base64.b64decode(reply.value["data"])
    snapshot = Snapshot.parse(zlib.decompress(packed))
    if snapshot.sha256 != offer["sha256"]:
        raise TickproofError("The snapshot was damaged on its way.", fix="Take it again.")
    return snapshot


def upload(client: Client, data: bytes) -> str:
    """Send a file's bytes as they are, and return the `transfer` that `restore` takes."""
    packed = zlib.compress(data, _FASTEST)
    name = hash_bytes(packed)
    for offset in range(0, len(packed), _PIECE_BYTES):
        piece = base64.b64encode(packed[offset : offset + _PIECE_BYTES]).decode()
        client.call("transfer.put", {"transfer": name, "offset": offset, "data": piece})
    return name
