"""A check of the gate is a list of parts: rules, and negative controls."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tickproof.acceptance.bundle import Bundle, gist
from tickproof.evidence.checks import Check, conclude
from tickproof.evidence.rules import Missing, Rule, Unmet, apply, require
from tickproof.formats.bundle import ERROR, LAB, LabFacts
from tickproof.formats.gate import MANIFEST, GateManifest
from tickproof.tasks.run import TaskRun


class Gate(Bundle):
    """A gate's bundle. Each part is given its own check's folder."""

    def __init__(self, folder: Path, source_world: Path | None = None) -> None:
        super().__init__(folder)
        self.source_world = source_world
        """Where the user's save is now, if that is not where it was."""

    @property
    def manifest(self) -> GateManifest:
        """What the gate was asked to do."""
        return self.read(f"/{MANIFEST}", GateManifest)

    def lab(self, role: str) -> LabFacts:
        """Return the lab that had a role."""
        return self.read(f"/labs/{role}/{LAB}", LabFacts)

    def run_in(self, role: str, name: str) -> TaskRun:
        """Return an intact run that the lab of this role made."""
        run = self.intact(name)
        made_by = run.info and run.info.instance
        require(made_by == self.lab(role).instance, f"`{name}` is no run of the {role} lab.")
        return run


@dataclass(frozen=True, kw_only=True)
class RuleResult(Check):
    """The result of one rule, with the files that it read."""

    caught_by: str | None
    """For a negative control, what must refuse the wrong input."""
    evidence: list[str]


@dataclass(frozen=True, kw_only=True)
class GateResult(Check):
    """The result of one of the gate's checks."""

    parts: list[RuleResult]


@dataclass(frozen=True)
class GateCheck:
    """One of the gate's checks."""

    name: str
    summary: str
    parts: dict[Rule[Gate], str | None] = field(default_factory=dict)
    """Each rule, and for a negative control what must catch it."""

    def part(self, rule: Rule[Gate]) -> Rule[Gate]:
        """Declare a rule of this check."""
        self.parts[rule] = None
        return rule

    def control(self, caught_by: str) -> Callable[[Rule[Gate]], Rule[Gate]]:
        """Declare a rule that holds if something wrong was provoked, and was caught."""

        def declare(rule: Rule[Gate]) -> Rule[Gate]:
            self.parts[rule] = caught_by
            return rule

        return declare

    def judge(self, gate: Gate) -> GateResult:
        """Apply every part to the check's folder."""
        parts = []
        for rule, caught_by in {finished: None, **self.parts}.items():
            folder = gate.within(f"checks/{self.name}")
            found = apply(rule, folder)
            if rule is not finished or found.status != "pass":
                evidence = list(folder.consulted)
                parts.append(RuleResult(**vars(found), caught_by=caught_by, evidence=evidence))
        return GateResult(self.name, *conclude(parts, self.summary), parts=parts)


def finished(gate: Gate) -> None:
    """The check was performed to its end."""
    for name in (f"/{ERROR}", ERROR):
        if gate.has(name):
            raise Missing(f"It was not performed to its end: {gist(gate.text(name))}")


def receipted(run: TaskRun, printed: dict[str, Any]) -> dict[str, Any]:
    """Return what a front end printed, once the run shows that the server said just that."""
    value = {key: each for key, each in printed.items() if key != "receipt"}
    for call in run.calls():
        if call.result and call.receipt and call.receipt.to_json() == printed["receipt"]:
            require(call.result.value == value, "What was printed is not what the server said.")
            return value
    raise Unmet("The receipt that was printed is not in the run.")


def value_of(run: TaskRun, call_id: str) -> Any:
    """Return the value of the call with this id."""
    for call in run.calls():
        if call.request.id == call_id and call.result:
            require(call.result.status == "ok", f"The call `{call_id}` was refused.")
            return call.result.value
    raise Missing(f"The run has no call `{call_id}`.")
