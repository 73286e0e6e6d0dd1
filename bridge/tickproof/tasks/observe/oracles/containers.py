"""The oracle of a machine that delivers items to containers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any, cast

import msgspec

from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.formats.run import PROGRAM
from tickproof.formats.spec import ContainersOracle, Spec
from tickproof.formats.typed import namespaced
from tickproof.tasks.observe.oracles.base import Observation, Oracle, Transient, mentions, misshapen
from tickproof.tasks.observe.outputs import Output


class _Answer(msgspec.Struct):
    containers: dict[str, dict[str, int]]


class Containers(Oracle):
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
            Transient(f"change {number} of {name}", change, later.event if later else None)
            for name, changes in self._changes.items()
            for number, (change, later) in enumerate(zip_longest(changes, changes[1:]), 1)
        ]
        return sorted(states, key=lambda state: state.opens.event.seq)

    def concerns(self, observation: Observation, transient: Transient) -> bool:
        return mentions(observation, transient.opens.name, transient.opens.event.data["pos"])

    def shows(self, observation: Observation, transient: Transient) -> bool:
        arrivals = _gain(transient.opens, transient.opens)
        return all(mentions(observation, item.partition(":")[2]) for item in arrivals)

    @staticmethod
    def answer_from(observations: Sequence[Observation]) -> Any:
        latest = {each["data"]["container"]: each["data"]["items"] for each in observations}
        return {"containers": {name: dict(_totals(items)) for name, items in latest.items()}}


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
