"""The oracle of a lock: a machine that gives its output for one setting of its inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import msgspec

from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.formats.events import Event
from tickproof.formats.run import SPEC
from tickproof.formats.spec import CombinationOracle, Pos, Spec
from tickproof.tasks.observe.oracles.base import (
    Match,
    Observation,
    Oracle,
    Transient,
    list_form,
    mentions,
    misshapen,
    object_form,
)
from tickproof.tasks.observe.outputs import Output
from tickproof.tasks.observe.records.parts import Part
from tickproof.tasks.observe.records.settings import SettingFinder, rivals
from tickproof.tasks.observe.scans import Scan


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
        names = self._inputs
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

    @cached_property
    def _settings(self) -> list[tuple[int, frozenset[str]]]:
        """Each setting that the inputs had, with the `seq` from which they had it."""
        start, names = self.analysis.experiment.keyframe, self._inputs
        states = [(0, it["pos"], it["state"]) for it in (start.data["blocks"] if start else ())]
        states += [(it.seq, it.data["pos"], it.data["to"]) for it in self._changes]
        settings, on = {}, frozenset[str]()
        for seq, pos, state in states:
            if name := names.get(tuple(pos)):
                on = settings[seq] = on | {name} if "powered=true" in state else on - {name}
        return list(settings.items())

    @cached_property
    def _inputs(self) -> dict[Pos, str]:
        return {each.pos: each.name for each in self._spec.inputs}

    @cached_property
    def _finder(self) -> SettingFinder:
        return SettingFinder(self._inputs)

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
            Transient(
                f"{output.name} {number}", output, self._next_change(output.event), output.name
            )
            for number, output in enumerate(outputs.values(), 1)
        ]

    def sees(self, scan: Scan, transient: Transient) -> bool:
        change = transient.opens.event.data
        x, y, z = change["pos"]
        other_half = ("half=lower" in change["to"]) - ("half=upper" in change["to"])
        return not scan.read.isdisjoint({(x, y, z), (x, y + other_half, z)})

    def informs(self, scan: Scan, transient: Transient) -> bool:  # noqa: ARG002
        return not scan.read.isdisjoint(self._inputs)

    def parts(self, observation: Observation) -> list[Part]:
        # A lock has one output, so a record need not name it.
        data = self._finder.names.spelt(observation["data"])
        return [Part(self._declared.output, str(observation["kind"]), (), data)]

    def match(self, parts: Sequence[Part], transient: Transient, last: Event) -> Match:
        given = self._finder.find(parts)
        sure = {setting.on for setting in given if setting.sure}
        so_far = [(seq, on) for seq, on in self._settings if seq < last.seq]
        if sure - {on for _, on in so_far}:
            return Match.WRONG
        opened = {frozenset(it.on) for it in self._openings if it.output == transient.opens}
        if right := [setting for setting in given if setting.on in opened]:
            # Among many settings, as in a list of all that were tried, the right one says nothing.
            return Match.RIGHT if any(rivals(it, given) <= 1 for it in right) else Match.UNCLEAR
        earlier = sum(seq < transient.opens.event.seq for seq, _ in so_far)
        since_opening = {on for _, on in so_far[max(0, earlier - 1) :]}
        stale = sure and sure.isdisjoint(since_opening) and transient.holds(last)
        return Match.LACKING if stale else Match.UNCLEAR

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

    @staticmethod
    def answer_form(spec: Spec) -> dict[str, Any]:
        name = {"types": ["string"], "choices": [each.name for each in spec.inputs]}
        return object_form({"on": list_form(name)}, "on")

    def _next_change(self, event: Event) -> Event | None:
        later = (change for change in self._changes if change.seq > event.seq)
        return next((it for it in later if it.data["pos"] == event.data["pos"]), None)
