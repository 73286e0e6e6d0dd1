"""Says why a cell is as it is, for the message of a failed expectation."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from tickproof.client import Client
from tickproof.evidence.wording import describe
from tickproof.formats.event_types import ACTIONS
from tickproof.formats.events import Event
from tickproof.formats.spec.world import Pos

_PAGE = 10_000
_FAR = 3
"""Power passes through one block, so from this many steps away a change cannot give any."""


@dataclass(frozen=True)
class Start:
    """Where a test began: the last event before it, its game time, and its own 0 0 0."""

    seq: int
    time: int
    origin: Pos = (0, 0, 0)

    def relative(self, pos: Pos) -> Pos:
        """Turn world coordinates into the test's own."""
        return pos[0] - self.origin[0], pos[1] - self.origin[1], pos[2] - self.origin[2]


def explain_cell(
    client: Client, pos: Pos, start: Start, until: float = math.inf
) -> tuple[str, int | None]:
    """Say what last changed a watched cell since a test began, or that nothing did.

    Changes after the game time `until` are left out.

    Returns:
        The `cause` and the `seq` of a `Failure`.
    """
    changes = events_since(client, start.seq, "block_change", pos)
    for change in deque((it for it in changes if it.time <= until), maxlen=1):
        return f"It last changed {_when_and_why(client, change, start)}.", change.seq
    return "Nothing ever changed it.", None


def explain_power(client: Client, pos: Pos, start: Start) -> tuple[str, int | None]:
    """Do as `explain_cell` does for a block whose state does not show its power.

    It names the last change that was near enough to power the block, or else the last of all.
    """
    last: dict[int, Event] = {}
    for change in events_since(client, start.seq, "block_change"):
        steps = sum(abs(a - b) for a, b in zip(pos, change.data["pos"], strict=True))
        last[min(max(steps, 1), _FAR)] = change
    if not last:
        return "No block ever changed.", None
    change = last[min(last)]
    moved = change.data | {"pos": start.relative(change.data["pos"])}
    what = describe(msgspec.structs.replace(change, data=moved))
    lead = "Nothing near it ever changed. The last change of all"
    lead = lead if min(last) == _FAR else "The last change near it"
    return f"{lead} was {what}, {_when_and_why(client, change, start)}.", change.seq


def _when_and_why(client: Client, change: Event, start: Start) -> str:
    when = f"in tick {change.time - start.time} (event {change.seq})"
    return f"{when}, {because(client, change.seq, start)}"


def events_since(client: Client, seq: int, kind: str, pos: Pos | None = None) -> Iterator[Event]:
    """Stream the events of one type that follow `seq`, or only those at a cell."""
    more = True
    while more:
        args = {"after": seq, "types": [kind], "pos": pos, "limit": _PAGE}
        page = client.call("events", args).value
        yield from msgspec.convert(page["events"], list[Event])
        seq, more = page["next"], page["more"]


def because(client: Client, seq: int, start: Start) -> str:
    """Name the action that an event goes back to, as a clause that begins with `because`."""
    why = client.call("why", {"seq": seq}).value
    chain = msgspec.convert(why["chain"], list[Event])
    actions = [event for event in chain if event.type in ACTIONS]
    if why["truncated"]:
        return "because of a chain of causes that is too long to list"
    if why["origin"] == "unattributed" or not actions:
        return "because of nothing that is known"
    if chain[-1].seq <= start.seq:
        return "because of how the machine was set up"
    action = next((event for event in actions if "label" in event.data), actions[0])
    return f"because of {_action(action, start)} in tick {action.time - start.time}"


def _action(event: Event, start: Start) -> str:
    data: dict[str, Any] = event.data
    if "label" in data:
        return str(data["label"])
    if event.type == "block_use":
        return "a click on {} {} {}".format(*start.relative(data["pos"]))
    if event.type == "command":
        return f"the command `{data['command']}`"
    return f"{event.type.replace('_', ' ')} {describe(event)}"
