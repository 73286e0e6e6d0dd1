"""Letting an agent in with a scoped token, and out again."""

import secrets

from tickproof.client import Client
from tickproof.formats.canonical import hash_bytes


def admit(client: Client, name: str, max_calls: int) -> tuple[str, list[str]]:
    """Grant a new token what agents may do. Return it and those operations."""
    token = f"tp_{secrets.token_urlsafe(32)}"
    grant = {"name": name, "sha256": hash_bytes(token.encode()), "max_calls": max_calls}
    return token, client.call("token.grant", grant).value["operations"]
