"""What one token did in a run's experiment, by the audit log alone."""

from collections.abc import Iterator
from functools import cached_property

from tickproof.evidence.checks import Check, CheckBuilder, Ref
from tickproof.evidence.wording import describe, describe_origin
from tickproof.formats.block_states import AIR, block_id
from tickproof.formats.evaluation import DEPLOYED
from tickproof.formats.event_types import EFFECTS, STATE_CHANGES
from tickproof.formats.events import Event
from tickproof.tasks.run import TaskRun

EVALUATOR = "evaluator"


class AgentActions:
    """The calls of the token of one name, or with no name those of any token."""

    def __init__(self, analysis: TaskRun, token: str | None) -> None:
        self.analysis = analysis
        self._index = analysis.log.index
        self._tokens = {call.seq: call.data["token"] for call in analysis.events("call")}
        self._token = token

    def ref(self, event: Event) -> Ref:
        """Return an event's place."""
        return self._index.ref(event.seq)

    def caused(self, event: Event) -> bool:
        """Whether an event's chain of causes ends at one of these calls."""
        token = self._tokens.get(self._index.root(event.seq))
        return token is not None and self._token in {None, token}

    def events(self, *types: str) -> Iterator[Event]:
        """Stream the experiment's events of these types that these calls caused."""
        return filter(self.caused, self.analysis.events(*types, phase="experiment"))

    @cached_property
    def presses(self) -> dict[int, Event]:
        """Its uses of the fixture's inputs in the experiment, by `seq`."""
        uses = (use for use in self.analysis.presses.values() if use.phase == "experiment")
        return {use.seq: use for use in uses if self.caused(use)}

    @cached_property
    def effective_presses(self) -> set[int]:
        """The `seq` of each press that the machine reacted to."""
        effects = (seq for name in EFFECTS for seq in self.analysis.log.by_type.get(name, ()))
        return set(self.presses).intersection(map(self._index.action, effects))

    def why_not_operated(self) -> str | None:
        """Say why these calls did not operate the machine, or return None if they did."""
        who = "agent" if self._token else "run"
        if not self.presses:
            return f"No call of the {who}'s used an input of the machine."
        if not self.effective_presses:
            return f"The {who} used an input, but the machine never reacted."
        return None

    def pressed_for(self, event: Event) -> bool:
        """Whether an event follows from one of its presses."""
        return self._index.action(event.seq) in self.presses

    @cached_property
    def deployments(self) -> list[Event]:
        """The evaluator's marks that a server has started with a mod."""
        return [
            mark
            for mark in self.analysis.events("mark")
            if mark.data["label"].startswith(DEPLOYED)
            and self._tokens.get(self._index.root(mark.seq)) == EVALUATOR
        ]

    @cached_property
    def interference(self) -> Check:
        """`no_interference`: as far as the log shows, only its inputs changed the machine."""
        builder, analysis = CheckBuilder("no_interference"), self.analysis
        direct = set()
        for change in analysis.interference():
            direct.add(change.event.seq)
            what = f"{change.kind} ({describe(change.event)})"
            reason = f"Interference: {what}, by {describe_origin(change.origin)}."
            builder.fail(reason, self.ref(change.event))
        for event in analysis.events(*STATE_CHANGES, phase="experiment"):
            if event.seq not in direct and not self.pressed_for(event):
                reason = f"Interference: no press of an input is behind {describe(event)}."
                builder.fail(reason, self.ref(event))
            elif self._was_placed(event):
                origin = describe_origin(analysis.origin(event.seq))
                reason = f"Interference: a held item made {describe(event)}, in {origin}."
                builder.fail(reason, self.ref(event))
        for call in analysis.events("call"):
            if call.phase == "restore" and call.data["writes"] and self.caused(call):
                reason = f"Interference: {describe(call)} came while the world was being restored."
                builder.fail(reason, self.ref(call))
        return builder.check("The machine and its inventories changed only by its inputs.")

    def _was_placed(self, event: Event) -> bool:
        """Whether a press put its held item into the world. A control would do that too."""
        press, data = self.presses.get(event.cause or 0), event.data
        if press is None or "item" not in press.data:
            return False
        if event.type == "block_change":
            is_new = block_id(data["to"]) != block_id(data["from"]) and data["to"] not in AIR
            return is_new and data["pos"] != press.data["pos"]
        return event.type == "entity_added" and data["type"] != "minecraft:item"
