"""A check of the gate is a list of rules, some of which are negative controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tickproof.acceptance.bundle import Bundle, gist
from tickproof.evidence.checks import Check, conclude
from tickproof.evidence.rules import Missing, Rule, Unmet, apply, require
from tickproof.formats.bundle import ERROR, LAB, LabFacts
from tickproof.formats.gate import CHECK_FOLDER, LAB_FOLDER, MANIFEST, GateManifest
from tickproof.tasks.run import TaskRun


class GateBundle(Bundle):
    """A gate's bundle. Each rule is given its own check's folder."""

    def __init__(self, folder: Path, source_world: Path | None = None) -> None:
        super().__init__(folder)
        self.source_world = source_world
        """The user's save, if it has moved since the gate ran."""

    @property
    def manifest(self) -> GateManifest:
        """What the gate was asked to do."""
        return self.read(f"/{MANIFEST}", GateManifest)

    def lab(self, role: str) -> LabFacts:
        """Return the lab that had a role."""
        return self.read(f"/{LAB_FOLDER.format(role=role)}/{LAB}", LabFacts)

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
    rules: dict[Rule[GateBundle], str | None] = field(default_factory=dict)
    """Each rule, and for a negative control what must catch it."""

    def rule(self, rule: Rule[GateBundle]) -> Rule[GateBundle]:
        """Declare a rule of this check."""
        self.rules[rule] = None
        return rule

    def control(self, caught_by: str) -> Callable[[Rule[GateBundle]], Rule[GateBundle]]:
        """Declare a negative control: a rule that passes if `caught_by` refused a wrong input."""

        def declare(rule: Rule[GateBundle]) -> Rule[GateBundle]:
            self.rules[rule] = caught_by
            return rule

        return declare

    def controls(
        self, caught_by: str, test: Callable[[GateBundle, str], str], described: Mapping[str, str]
    ) -> None:
        """Declare negative controls by name and description. `test` is given each one's name."""
        for name, description in described.items():

            def rule(gate: GateBundle, name: str = name) -> str:
                return test(gate, name)

            rule.__name__, rule.__doc__ = name, description
            self.rules[rule] = caught_by

    def judge(self, gate: GateBundle) -> GateResult:
        """Apply every rule to the check's folder."""
        parts = []
        for rule, caught_by in {finished: None, **self.rules}.items():
            folder = gate.within(CHECK_FOLDER.format(name=self.name))
            found = apply(rule, folder)
            if rule is not finished or found.status != "pass":
                evidence = list(folder.consulted)
                parts.append(RuleResult(**vars(found), caught_by=caught_by, evidence=evidence))
        return GateResult(self.name, *conclude(parts, self.summary), parts=parts)


def finished(gate: GateBundle) -> None:
    """The check was performed to its end."""
    for name in (f"/{ERROR}", ERROR):
        if gate.has(name):
            raise Missing(f"It was not performed to its end: {gist(gate.text(name))}")


def receipted(run: TaskRun, printed: dict[str, Any]) -> dict[str, Any]:
    """Return what the CLI or MCP printed, if it equals the run's result with that receipt."""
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
