"""Says why a cell is as it is, for the message of a failed expectation."""

from dataclasses import dataclass
from typing import Any

import msgspec

from tickproof.client import Client
from tickproof.evidence.wording import describe
from tickproof.formats.event_types import ACTIONS
from tickproof.formats.events import Event
from tickproof.formats.spec.world import Pos

_PAGE = 10_000


@dataclass(frozen=True)
class Start:
    """Where a test began: the last event before it, its game time, and its own 0 0 0."""

    seq: int
    time: int
    origin: Pos = (0, 0, 0)

    def relative(self, pos: Pos) -> Pos:
        """Turn world coordinates into the test's own."""
        return pos[0] - self.origin[0], pos[1] - self.origin[1], pos[2] - self.origin[2]


def explain_cell(client: Client, pos: Pos, start: Start) -> tuple[str, int | None]:
    """Say what last changed a watched cell since a test began, or that nothing did.

    Returns:
        The `cause` and the `seq` of a `Failure`.
    """
    change = last_event(client, "block_change", pos, start)
    if change is None:
        return "Nothing ever changed it.", None
    when = f"It last changed in tick {change.time - start.time}"
    return f"{when} (event {change.seq}), {because(client, change.seq, start)}.", change.seq


def last_event(client: Client, kind: str, pos: Pos, start: Start) -> Event | None:
    """Find the latest event of one type at a cell, since a test began."""
    last, after, more = None, start.seq, True
    while more:
        args = {"after": after, "types": [kind], "pos": pos, "limit": _PAGE}
        page = client.call("events", args).value
        last = page["events"][-1] if page["events"] else last
        after, more = page["next"], page["more"]
    return msgspec.convert(last, Event) if last else None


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
