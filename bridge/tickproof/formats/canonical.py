"""The hashes that the server, the trace and the verifier must agree on."""

import hashlib
import json
import re
import secrets

NO_HASH = "0" * 64
"""The `prev` of a hash chain's first line, which has no line before it."""

BLANKED_TOKEN = "tp_[blanked]"

_TOKEN = re.compile(r"tp_[A-Za-z0-9_-]{43}")
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


def new_token() -> str:
    """Return a random secret in the shape that is blanked from logs and traces."""
    return f"tp_{secrets.token_urlsafe(32)}"


def canonical_json(value: object) -> str:
    """Print a JSON value in ASCII, with sorted keys and no spaces."""
    return _CANONICAL.encode(value)


def hash_bytes(data: bytes) -> str:
    """Return the SHA-256 of some bytes, in hex."""
    return hashlib.sha256(data).hexdigest()


def hash_json(value: object) -> str:
    """Return the SHA-256 of a value's canonical JSON, as the audit log hashes arguments."""
    return hash_bytes(canonical_json(value).encode("ascii"))


def as_logged(text: str) -> str:
    """Blank the tokens in a text the way the audit log does."""
    return _TOKEN.sub("[token]", text)


def blank_tokens(text: str) -> str:
    """Replace everything that has the shape of a bearer token."""
    return _TOKEN.sub(BLANKED_TOKEN, text)
