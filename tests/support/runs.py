"""Forging copies of real runs, as someone with a new key could."""

import json
import shutil
from base64 import b64encode

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tickproof.files import sha256_file
from tickproof.formats.canonical import NO_HASH, hash_bytes
from tickproof.formats.run import RunFolder


def records_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def first(records, **fields):
    """The first event or trace record that has these fields, itself or in its data."""
    return next(
        record for record in records if fields.items() <= (record.get("data", {}) | record).items()
    )


def forge(source, target, *, events=None, trace=None, keys=None):
    """Copy a run of one session, edit its events or trace in place, and chain and sign it anew.

    `keys` gives the key for each signed event in turn; by default one new key signs all.
    """
    folder = RunFolder(shutil.copytree(source, target))
    [audit] = folder.audit_files()
    log, records = records_of(audit), records_of(folder.trace_path)
    if events:
        events(log)
    key = Ed25519PrivateKey.generate()
    signers = iter(keys or [key] * len(log))
    lines = _chained(log[:-1], log[0]["prev"], signers)
    heads = {event["seq"]: hash_bytes(line) for event, line in zip(log, lines, strict=False)}
    for receipt in filter(None, (record.get("receipt") for record in records)):
        receipt["head"] = heads[receipt["last_seq"]]
    if trace:
        trace(records)
    traced = _chained([each | {"seq": seq} for seq, each in enumerate(records, 1)], NO_HASH)
    if seal := log[-1]["data"].get("seal"):
        seal["trace"] = {"lines": len(traced), "head": hash_bytes(traced[-1])}
        seal["files"] = {name: sha256_file(target / name) for name in folder.sealable_files()}
    lines += _chained(log[-1:], hash_bytes(lines[-1]), signers)
    audit.write_bytes(b"\n".join([*lines, b""]))
    folder.trace_path.write_bytes(b"\n".join([*traced, b""]))
    return target


def _chained(records, head, signers=None):
    lines = []
    for record in records:
        record["prev"] = head
        if record.pop("sig", None):
            key = next(signers)
            record["data"]["key"] = b64encode(key.public_key().public_bytes_raw()).decode()
            record["sig"] = b64encode(key.sign(_encoded(record))).decode()
        lines.append(_encoded(record))
        head = hash_bytes(lines[-1])
    return lines


def _encoded(record):
    return json.dumps(record, separators=(",", ":")).encode()
