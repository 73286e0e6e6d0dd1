"""Granting an agent a scoped token."""

from tickproof.client import Client
from tickproof.formats.canonical import hash_bytes, new_token


def admit(client: Client, name: str, max_calls: int, **scope: object) -> tuple[str, list[str]]:
    """Grant a new token, with `scope` as more arguments. Return it and what it may use."""
    token = new_token()
    grant = {"name": name, "sha256": hash_bytes(token.encode()), "max_calls": max_calls}
    return token, client.call("token.grant", grant | scope).value["operations"]
