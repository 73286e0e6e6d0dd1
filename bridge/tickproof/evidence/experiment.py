"""What happened in a run's experiment, and who caused it: the `joins` and `machine` checks."""

from array import array
from collections.abc import Iterator
from itertools import islice

from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.evidence.index import EventIndex, EventReader, OriginKind
from tickproof.evidence.machine import Machine
from tickproof.evidence.wording import describe, describe_origin
from tickproof.formats.event_types import EFFECTS, EVENT_TYPES
from tickproof.formats.events import Event

_SHOWN = 10


class Experiment:
    """Judges the events of the experiment phase as they stream by."""

    def __init__(self, index: EventIndex) -> None:
        self.keyframe: Event | None = None
        """The keyframe that opened the first experiment."""
        self.unjoined = array("q")
        """Effects that lead to no call."""
        self._edits = array("q")
        self._edit_kinds: list[str] = []
        self._index = index
        self._begun = False
        self._stranger: Ref | None = None
        self._unknown: Ref | None = None
        self._effects = 0
        self._unexplained = array("q")
        self._uses: set[int] = set()
        self._machine: Machine | None = None
        self._builder = CheckBuilder("machine")
        self._compared: list[Ref] = []

    def observe(self, event: Event, origin: OriginKind) -> None:
        """Take the next event, once it is indexed."""
        if event.type == "block_use":
            self._uses.add(event.seq)
        if event.phase != "experiment":
            self._machine = None
        elif event.type in EFFECTS:
            edit = EVENT_TYPES[event.type].edit
            if edit and _is_reload(event):
                # The machine does not take it, so that what the reload altered is noticed.
                self._interfere(event, "reload")
                return
            if edit and self._is_direct(event):
                self._interfere(event, edit)
            if self._machine:
                self._machine.apply(event)
            self._effects += 1
            if origin != "call":
                self._take_unjoined(event)
        else:
            self._take_other(event)

    def interference(self) -> Iterator[tuple[int, str]]:
        """Give the changes that were made directly, not by using a block, whoever made them."""
        return zip(self._edits, self._edit_kinds, strict=True)

    def checks(self) -> Iterator[Check]:
        """Give `joins` and `machine`."""
        if not self._begun:
            for name in ("joins", "machine"):
                yield Check(name, "blocked", "The run never reached its experiment phase.")
            return
        with self._index.reader() as reader:
            yield self._check_joins(reader)
            yield self._check_machine(reader) if self.keyframe else self._check_unwatched()

    def _take_other(self, event: Event) -> None:
        if event.type == "keyframe":
            self._take_keyframe(event)
        elif event.type == "session_start":
            self._interfere(event, "reload")
        elif event.type == "phase":
            self._begun = True
        elif event.type not in EVENT_TYPES:
            self._unknown = self._unknown or self._index.ref(event.seq)
        elif EVENT_TYPES[event.type].role == "action" and event.cause is None:
            self._stranger = self._stranger or self._index.ref(event.seq)

    def _take_unjoined(self, event: Event) -> None:
        self.unjoined.append(event.seq)
        if EVENT_TYPES[event.type].role != "effect":
            self._unexplained.append(event.seq)

    def _interfere(self, event: Event, kind: str) -> None:
        self._edits.append(event.seq)
        self._edit_kinds.append(kind)

    def _is_direct(self, event: Event) -> bool:
        action = self._index.action(event.seq)
        by_hand = action is not None and action == event.cause and action not in self._uses
        return by_hand or event.type == "entity_teleported"

    def _take_keyframe(self, event: Event) -> None:
        seen, ref = Machine(event), self._index.ref(event.seq)
        if self._machine:
            self._compared.append(ref)
            for difference in self._machine.differences(seen):
                self._builder.fail(f"No event tells why, at {ref}, {difference}.", ref)
        self._machine = seen
        self.keyframe = self.keyframe or event

    def _check_joins(self, reader: EventReader) -> Check:
        if not self.unjoined and (ref := self._unknown):
            reason = f"The type of the event at {ref} is unknown, so it may be an effect."
            return Check("joins", "blocked", reason, (ref,))
        if not self.unjoined:
            return Check(
                "joins", "pass", f"{counted(self._effects, 'effect')}, each led to a call."
            )
        first = reader.event(self.unjoined[0])
        reason = (
            f"No call is behind {len(self.unjoined):,} of {counted(self._effects, 'effect')}. "
            f"The first, {first.type} {first.seq}, leads to "
            f"{describe_origin(reader.origin(first.seq))}."
        )
        roots = dict.fromkeys(map(self._index.root, self.unjoined))
        return Check("joins", "fail", reason, tuple(map(self._index.ref, islice(roots, _SHOWN))))

    def _check_unwatched(self) -> Check:
        if ref := self._stranger:
            reason = f"No region was watched, so what someone else did at {ref} is unknown."
            return Check("machine", "blocked", reason, (ref,))
        return Check("machine", "pass", "No region was watched, and only calls acted.")

    def _check_machine(self, reader: EventReader) -> Check:
        if self._unexplained:
            first = reader.event(self._unexplained[0])
            reason = (
                f"No call explains {counted(len(self._unexplained), 'change')} to the machine. "
                f"The first is {first.type} {first.seq} at tick {first.time}: {describe(first)}."
            )
            refs = tuple(map(self._index.ref, self._unexplained[:_SHOWN]))
            return Check("machine", "fail", reason, refs)
        if not self._compared:
            self._builder.block("The experiment has no closing keyframe to compare with.")
        return self._builder.check(
            "Calls explain every change between the keyframes.",
            *self._compared,
        )


def _is_reload(event: Event) -> bool:
    """Tell whether an entity only left or came back with its chunk."""
    if event.type == "entity_removed":
        return str(event.data["reason"]).startswith("UNLOADED")
    return event.type == "entity_added" and bool(event.data["loaded"])
