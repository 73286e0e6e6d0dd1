"""The oracle of a lock: a machine that gives its output for one setting of its inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import msgspec

from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.formats.events import Event
from tickproof.formats.run import SPEC
from tickproof.formats.spec import CombinationOracle, Spec
from tickproof.tasks.observe.oracles.base import Observation, Oracle, Transient, mentions, misshapen
from tickproof.tasks.observe.outputs import Output


class _Setting(msgspec.Struct):
    on: list[str]


@dataclass(frozen=True)
class _Opening:
    """A setting of the inputs that was held, and at whose end the output stood."""

    output: Output
    on: list[str]


class Combination(Oracle):
    """The inputs that were on, and had been left alone long enough, while the output stood.

    Quick flips can make a lock's output flicker for a wrong setting, so a flicker does not count.
    """

    @property
    def _spec(self) -> Spec:
        return cast("Spec", self.analysis.spec)

    @property
    def _declared(self) -> CombinationOracle:
        return cast("CombinationOracle", self._spec.oracle)

    @cached_property
    def _changes(self) -> list[Event]:
        """The changes of the output's block, and of the inputs."""
        places = {self._spec.block_output(self._declared.output).pos}
        places.update(each.pos for each in self._spec.inputs)
        changes = self.analysis.events("block_change", phase="experiment")
        return [change for change in changes if tuple(change.data["pos"]) in places]

    @cached_property
    def _openings(self) -> list[_Opening]:
        start = self.analysis.experiment.keyframe
        if start is None:
            return []
        *_, end = self.analysis.events("keyframe", "result", phase="experiment")
        names = {each.pos: each.name for each in self._spec.inputs}
        states = {tuple(block["pos"]): block["state"] for block in start.data["blocks"]}
        outputs = {
            it.event.seq: it for it in self.analysis.outputs() if it.name == self._declared.output
        }
        openings, standing, since = [], None, start.time
        for event in (*self._changes, end):
            if event is not end and tuple(event.data["pos"]) not in names:
                standing = outputs.get(event.seq)
                continue
            if standing and event.time - since >= self._declared.hold:
                on = [name for pos, name in names.items() if "powered=true" in states.get(pos, "")]
                openings.append(_Opening(standing, sorted(on)))
            if event is not end:
                states[tuple(event.data["pos"])], since = event.data["to"], event.time
        return openings

    def check(self) -> Check:
        builder, log, name = CheckBuilder("outputs"), self.analysis.log, self._declared.output
        inputs = {each.pos for each in self._spec.inputs}
        refs = [log.index.ref(opening.output.event.seq) for opening in self._openings]
        for opening, ref in zip(self._openings, refs, strict=True):
            action = opening.output.origin.action
            if not action or action.type != "block_use" or tuple(action.data["pos"]) not in inputs:
                builder.fail(f"`{name}` came about, but not by the use of an input.", ref)
        held = f"the inputs left alone for {counted(self._declared.hold, 'tick')}"
        if not self._openings:
            note = builder.fail if log.closing else builder.block
            note(f"`{name}` never stood with {held}.", Ref(SPEC))
        return builder.check(f"An input led to `{name}`, which stood with {held}.", *refs)

    def answer(self) -> Any:
        return {"on": self._openings[0].on} if self._openings else None

    def summary(self) -> Sequence[tuple[Output, str]]:
        return [(it.output, f"on: {', '.join(it.on) or 'none'}") for it in self._openings]

    def normal(self, answer: object) -> Any:
        return {"on": sorted(set(msgspec.convert(answer, _Setting).on))}

    def differences(self, answer: object) -> Iterator[str]:
        try:
            on = self.normal(answer)["on"]
        except ValueError as error:
            yield misshapen(error)
            return
        if all(on != opening.on for opening in self._openings):
            yield f"The answer is no setting with which `{self._declared.output}` stood."

    def transients(self) -> Sequence[Transient]:
        outputs = {opening.output.event.seq: opening.output for opening in self._openings}
        return [
            Transient(f"{output.name} {number}", output, self._next_change(output.event))
            for number, output in enumerate(outputs.values(), 1)
        ]

    def concerns(self, observation: Observation, transient: Transient) -> bool:
        return mentions(observation, transient.opens.name, transient.opens.event.data["pos"])

    def shows(self, observation: Observation, transient: Transient) -> bool:
        return any(
            all(mentions(observation, name, self._spec.input(name).pos) for name in opening.on)
            for opening in self._openings
            if opening.output == transient.opens
        )

    @staticmethod
    def answer_from(observations: Sequence[Observation]) -> Any:
        return {"on": observations[-1]["data"]["on"] if observations else []}

    def _next_change(self, event: Event) -> Event | None:
        later = (change for change in self._changes if change.seq > event.seq)
        return next((it for it in later if it.data["pos"] == event.data["pos"]), None)
