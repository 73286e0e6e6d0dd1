"""Calls to a Tickproof server, over a websocket or RCON, each with its receipt and its trace."""

from tickproof.client.calls import Reply
from tickproof.client.client import Client, connect, connect_from_env
from tickproof.client.errors import OutcomeUnknown, Refused, Unreachable
from tickproof.client.subscription import Gap, Subscription

__all__ = [
    "Client",
    "Gap",
    "OutcomeUnknown",
    "Refused",
    "Reply",
    "Subscription",
    "Unreachable",
    "connect",
    "connect_from_env",
]
