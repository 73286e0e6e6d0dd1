"""The toolchain gate's verdict, recomputed from its bundle. Each check has a folder."""

from pathlib import Path

from tickproof.acceptance.gate.agent_dev_capability import judge as agent_dev_capability
from tickproof.acceptance.gate.evidence_integrity import judge as evidence_integrity
from tickproof.acceptance.gate.fixture_map import judge as fixture_map
from tickproof.acceptance.gate.framework import GateBundle
from tickproof.acceptance.gate.independent_test_mod import judge as independent_test_mod
from tickproof.acceptance.gate.player_context import judge as player_context
from tickproof.acceptance.gate.restore_fidelity import judge as restore_fidelity
from tickproof.acceptance.gate.smoke_fixture_validity import judge as smoke_fixture_validity
from tickproof.acceptance.gate.trace_persistence import judge as trace_persistence
from tickproof.acceptance.integrity import check_digest
from tickproof.acceptance.judgement import Judgement
from tickproof.evidence.checks import conclude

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
    gate = GateBundle(folder, source_world)
    checks = [check.judge(gate) for check in CHECKS]
    digest = [] if expect is None else [check_digest(gate, expect)]
    verdict, reason = conclude([*digest, *checks], f"All {len(checks)} checks pass.")
    runs = {
        name: [check.without_refs() for check in run.checks]
        for name, run in gate.readable_runs().items()
    }
    details = {"checks": [check.without_refs() for check in checks], "runs": runs}
    return Judgement(folder, "gate", verdict, reason, gate.engine(), gate.digest, details=details)
