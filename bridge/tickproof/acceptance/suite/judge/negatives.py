"""The eight negatives, and the check that must catch each."""

from collections.abc import Mapping

from tickproof.acceptance.suite.judge.round_bundle import RoundBundle
from tickproof.evidence.checks import Check
from tickproof.evidence.rules import Missing, NotApplicable, require
from tickproof.formats.spec import Spec

JOB = "negatives"

CAUGHT_BY = {
    "no_machine_operation": "agent_operations",
    "logger_missed_capture": "transient_captures",
    "logger_late_capture": "transient_captures",
    "inventory_wrong": "inventory_matches_program",
    "restore_order_wrong": "restore_verified",
    "output_order_wrong": "output_order",
    "audit_missing": "audit_oracle",
    "wrong_instance": "logger_session",
}


def meaningless(negative: str, spec: Spec) -> str | None:
    """Say why a negative cannot be provoked on a fixture, if so."""
    logger = spec.logger
    if negative == "logger_missed_capture" and not (logger and logger.missed):
        return "The spec gives no `logger.missed`."
    if negative == "logger_late_capture" and not (logger and logger.late):
        return "The spec gives no `logger.late`."
    if negative == "inventory_wrong" and spec.carts is None:
        return "This fixture has no cart whose inventory could be wrong."
    return None


def require_caught(negative: str, bundle: RoundBundle, found: Mapping[str, Check]) -> str:
    """Count a negative only if its named check fails it, and its run is otherwise whole."""
    if why := meaningless(negative, bundle.spec):
        raise NotApplicable(why)
    if not found:
        raise Missing("It was not provoked.")
    whole, named = found["run_manifest"], found[CAUGHT_BY[negative]]
    if whole.status != "pass" and negative != "audit_missing":
        raise Missing(f"It was not carried out properly. {whole.reason}")
    if negative == "output_order_wrong" and len(bundle.oracle.transients()) == 1:
        raise NotApplicable("There is only one output, and so no order.")
    if named.status == "blocked":
        raise Missing(named.reason)
    require(named.status == "fail", f"`{named.name}` did not catch it.")
    if negative == "restore_order_wrong":
        sent = {call.request.op for call in bundle.analysis.calls()} & {"transfer.put", "restore"}
        require(not sent, "The damaged snapshot was sent to the server.")
    return named.reason
