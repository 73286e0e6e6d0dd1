"""The toolchain gate's verdict, recomputed from its bundle. Each check has a module."""

from pathlib import Path

import msgspec

from tickproof.evidence.acceptance import Judgement
from tickproof.evidence.gate import (
    agent_dev_capability,
    evidence_integrity,
    fixture_map,
    independent_test_mod,
    player_context,
    restore_fidelity,
    smoke_fixture_validity,
    trace_persistence,
)
from tickproof.evidence.gate.parts import Gate
from tickproof.evidence.integrity import check_digest
from tickproof.evidence.rules import Finding, conclude

CHECKS = (
    fixture_map.CHECK,
    restore_fidelity.CHECK,
    player_context.CHECK,
    agent_dev_capability.CHECK,
    independent_test_mod.CHECK,
    trace_persistence.CHECK,
    smoke_fixture_validity.CHECK,
    evidence_integrity.CHECK,
)


def judge_gate(
    folder: Path, expect: str | None = None, source_world: Path | None = None
) -> Judgement:
    """Judge a bundle offline. `source_world` is where the user's save is now, if it has moved."""
    gate = Gate(folder, source_world)
    checks = [check.judge(gate) for check in CHECKS]
    findings = [Finding(check.name, check.status, check.reason) for check in checks]
    if expect is not None:
        findings.insert(0, check_digest(gate, expect))
    verdict, reason = conclude(findings, f"All {len(checks)} checks pass.")
    runs = {
        name: [Finding(it.name, it.status, it.reason) for it in run.checks]
        for name, run in gate.readable_runs().items()
    }
    details = msgspec.to_builtins({"checks": checks, "runs": runs})
    return Judgement(folder, "gate", verdict, reason, gate.engine(), gate.digest, details=details)
