"""Carries a snapshot to and from a server: compressed, and in pieces that fit any transport."""

import base64
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from isal import isal_zlib

from tickproof.client import Client
from tickproof.errors import TickproofError
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.snapshot import Snapshot

_PIECE_BYTES = 768 << 10
_LEVEL = 1  # As small as zlib's fastest level, in a fifth of the time.


def download(client: Client, offer: dict[str, Any]) -> Snapshot:
    """Fetch and check the snapshot that a `snapshot` call's value offers."""
    packed = bytearray(base64.b64decode(offer["data"]))
    while len(packed) < offer["size"]:
        reply = client.call("transfer.get", {"transfer": offer["transfer"], "offset": len(packed)})
        packed += base64.b64decode(reply.value["data"])
    data = isal_zlib.decompress(packed)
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
    for offset in range(0, len(packed), _PIECE_BYTES):
        piece = base64.b64encode(packed[offset : offset + _PIECE_BYTES]).decode()
        client.call("transfer.put", {"transfer": name, "offset": offset, "data": piece})
    return name
