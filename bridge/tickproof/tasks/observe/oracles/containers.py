"""The oracle of a machine that delivers items to containers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any, cast

import msgspec

from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.formats.events import Event
from tickproof.formats.run import PROGRAM
from tickproof.formats.spec import ContainersOracle, Spec
from tickproof.formats.typed import namespaced
from tickproof.tasks.observe.oracles.base import (
    ItemOracle,
    Match,
    Observation,
    Transient,
    mentions,
    misshapen,
    object_form,
)
from tickproof.tasks.observe.outputs import Output
from tickproof.tasks.observe.records.parts import Names, Part
from tickproof.tasks.observe.records.stacks import readings, stacks_of
from tickproof.tasks.observe.scans import Scan


class _Answer(msgspec.Struct):
    containers: dict[str, dict[str, int]]


class Containers(ItemOracle):
    """How many of each item every container gained. Slots and components play no part."""

    @property
    def _declared(self) -> ContainersOracle:
        return cast("ContainersOracle", cast("Spec", self.analysis.spec).oracle)

    @cached_property
    def _changes(self) -> dict[str, list[Output]]:
        changes: dict[str, list[Output]] = {name: [] for name in self._declared.outputs}
        for output in self.analysis.outputs():
            if output.name in changes:
                changes[output.name].append(output)
        return changes

    @cached_property
    def _gains(self) -> dict[str, Counter[str]]:
        return {
            name: _gain(changes[0], changes[-1]) if changes else Counter()
            for name, changes in self._changes.items()
        }

    @cached_property
    def _names(self) -> Names:
        spec = cast("Spec", self.analysis.spec)
        places = {spec.block_output(name).pos: name for name in self._changes}
        return Names({name: name for name in self._changes}, places)

    def check(self) -> Check:
        builder, log, program = CheckBuilder("outputs"), self.analysis.log, self.analysis.program
        sources = [it for name, it in program.containers.items() if name in self._declared.sources]
        loaded = _totals(item for held in (*program.carts, *sources) for item in held.logged())
        arrived = sum(self._gains.values(), Counter[str]())
        refs = [log.index.ref(output.event.seq) for output, _ in self.summary()]
        if foreign := arrived - loaded:
            reason = f"More arrived than the program holds: {_listed(foreign)}."
            builder.fail(reason, *refs, Ref(PROGRAM))
        if lost := loaded - arrived:
            note = builder.fail if log.closing else builder.block
            note(f"Not all of the program's items arrived. Missing: {_listed(lost)}.", Ref(PROGRAM))
        passed = f"The program's {counted(loaded.total(), 'item')} arrived, and no other."
        return builder.check(passed, *refs)

    def answer(self) -> Any:
        return self.normal({"containers": self._gains})

    def summary(self) -> Sequence[tuple[Output, str]]:
        return [(it[-1], _listed(self._gains[name])) for name, it in self._changes.items() if it]

    def normal(self, answer: object) -> Any:
        given = msgspec.convert(answer, _Answer, strict=False).containers
        every: dict[str, dict[str, int]] = {**{name: {} for name in self._changes}, **given}
        return {
            "containers": {
                name: {namespaced(item): count for item, count in totals.items() if count}
                for name, totals in every.items()
            }
        }

    def differences(self, answer: object) -> Iterator[str]:
        try:
            answered = self.normal(answer)["containers"]
        except ValueError as error:
            yield misshapen(error)
            return
        for name, totals in answered.items():
            if name not in self._gains:
                yield f"The answer names `{name}`, which is none of the machine's containers."
            elif totals != self._gains[name]:
                yield f"The answer gives `{name}` other items than it received."

    def transients(self) -> Sequence[Transient]:
        states = [
            Transient(f"change {number} of {name}", change, later.event if later else None, name)
            for name, changes in self._changes.items()
            for number, (change, later) in enumerate(zip_longest(changes, changes[1:]), 1)
        ]
        return sorted(states, key=lambda state: state.opens.event.seq)

    def sees(self, scan: Scan, transient: Transient) -> bool:
        return tuple(transient.opens.event.data["pos"]) in scan.contents

    def informs(self, scan: Scan, transient: Transient) -> bool:
        return self.sees(scan, transient)

    def parts(self, observation: Observation) -> list[Part]:
        return self._names.split(observation)

    def match(self, parts: Sequence[Part], transient: Transient, last: Event) -> Match:
        listings = self._finder.find(parts)
        sure, given = [listing for listing in listings if listing.sure], readings(listings)
        # A record that names a chest may be of its hopper, so only the impossible is wrong.
        if any(listing.totals - self._loaded.totals for listing in sure if listing.whole):
            return Match.WRONG
        held, *changes = _ways_to_tell(transient.opens)
        timely, tells_change = transient.holds(last), any(it in given for it in changes)
        if held in given or (timely and tells_change):
            return Match.RIGHT
        if timely:
            unlike = any(listing.whole or listing.totals - held for listing in sure)
            return Match.LACKING if unlike else Match.UNCLEAR
        later = (
            it
            for it in self._changes[transient.subject]
            if it.event.seq > transient.opens.event.seq
        )
        is_later = len(listings) == 1 and any(given[0] in _ways_to_tell(it) for it in later)
        return Match.OTHER if is_later and not tells_change else Match.UNCLEAR

    def concerns(self, observation: Observation, transient: Transient) -> bool:
        return mentions(observation, transient.opens.name, transient.opens.event.data["pos"])

    def shows(self, observation: Observation, transient: Transient) -> bool:
        arrivals = _gain(transient.opens, transient.opens)
        return all(mentions(observation, item.partition(":")[2]) for item in arrivals)

    @staticmethod
    def answer_from(observations: Sequence[Observation]) -> Any:
        latest = {each["data"]["container"]: each["data"]["items"] for each in observations}
        return {"containers": {name: dict(_totals(items)) for name, items in latest.items()}}

    @staticmethod
    def answer_form(spec: Spec) -> dict[str, Any]:
        totals = {"types": ["object"], "each": {"types": ["integer"]}}
        names = cast("ContainersOracle", spec.oracle).outputs
        containers = {"types": ["object"], "choices": names, "each": totals}
        return object_form({"containers": containers}, "containers")


def _ways_to_tell(change: Output) -> list[Counter[str]]:
    """What a container holds after a change; what it gained; and its new totals of that."""
    before, after = (stacks_of(change.event.data[key]).totals for key in ("before", "after"))
    gained = after - before
    return [after, gained, Counter({item: after[item] for item in gained})]


def _gain(first: Output, last: Output) -> Counter[str]:
    return _totals(last.event.data["after"]) - _totals(first.event.data["before"])


def _totals(items: Iterable[Mapping[str, Any]]) -> Counter[str]:
    totals = Counter[str]()
    for item in items:
        totals[item["id"]] += item["count"]
    return totals


def _listed(totals: Counter[str]) -> str:
    stacks = (f"{count} {item.removeprefix('minecraft:')}" for item, count in totals.items())
    return ", ".join(stacks) or "nothing"
