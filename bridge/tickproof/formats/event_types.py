"""What each type of audit event means to a verdict, read from core's events.json."""

from typing import Literal

import msgspec

from tickproof import assets

Role = Literal["record", "call", "action", "message", "effect", "motion", "change"]
"""docs/protocol.md explains each role."""
Update = Literal[
    "everything", "block", "block_data", "items", "entity", "addition", "removal", "order"
]


class EventType(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One line of the table."""

    role: Role
    signed: bool = False
    updates: Update | None = None
    """The part of the world's state that its data gives."""
    edit: str | None = None
    """The kind of interference that it is when a call or a command makes it directly."""


EVENT_TYPES = msgspec.json.decode(assets.events_file().read_bytes(), type=dict[str, EventType])


def _with_role(*roles: Role) -> frozenset[str]:
    return frozenset(name for name, each in EVENT_TYPES.items() if each.role in roles)


SIGNED_TYPES = frozenset(name for name, each in EVENT_TYPES.items() if each.signed)
ACTIONS = _with_role("call", "action", "message")
"""Events that say what someone did, rather than what the game made of it."""
EFFECTS = _with_role("effect", "motion", "change")
"""Events that the game makes, each of which must lead back to a call."""
STATE_CHANGES = _with_role("change")
"""Effects that change a block or an inventory, or add or remove an entity."""
