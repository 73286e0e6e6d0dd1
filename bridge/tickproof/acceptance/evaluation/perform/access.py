"""Letting an agent in with a scoped token, and out again."""

from tickproof.client import Client
from tickproof.formats.canonical import hash_bytes, new_token


def admit(client: Client, name: str, max_calls: int) -> tuple[str, list[str]]:
    """Grant a new token what agents may do. Return it and those operations."""
    token = new_token()
    grant = {"name": name, "sha256": hash_bytes(token.encode()), "max_calls": max_calls}
    return token, client.call("token.grant", grant).value["operations"]
