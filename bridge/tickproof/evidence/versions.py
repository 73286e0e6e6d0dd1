"""The checks that older evidence cannot answer. A run is judged by what its version recorded."""

from collections.abc import Mapping

RUN_CHECKS: Mapping[str, int] = {}
"""Checks of every run, each with the first version of the audit log that it applies to."""
EVALUATION_CHECKS: Mapping[str, int] = {
    **RUN_CHECKS,
    "control": 2,
    "probe_reads": 2,
    "answer_form": 2,
    "failure_score": 2,
    "server_kept_running": 2,
}
"""The same for an evaluation."""


def predated(checks: Mapping[str, int], version: int) -> list[str]:
    """Name those of the checks that came after a version of the audit log."""
    return [name for name, since in checks.items() if version < since]
