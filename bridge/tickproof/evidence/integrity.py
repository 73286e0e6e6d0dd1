"""The checks of every run, whatever it was for."""

from collections.abc import Iterator

from tickproof.evidence.analysis import Analysis
from tickproof.evidence.audit import AuditLog
from tickproof.evidence.calls import TraceReader
from tickproof.evidence.checks import Check, Ref
from tickproof.evidence.not_modelled import check_modelled
from tickproof.evidence.receipts import check_receipts
from tickproof.evidence.seal import check_seal
from tickproof.formats.run import AUDIT

INTACT = ("chain", "trace", "signatures", "seal", "receipts")
"""The checks that show a run to be whole, whatever happened in it."""
INTEGRITY = (*INTACT, "digest")
"""Those, and the one that is made only if a digest is expected."""

_ORDER = (*INTACT, "joins", "machine")


def check_run(analysis: Analysis, expect: str | None, self_traced: str | None) -> list[Check]:
    """Check that a run is intact and that calls explain its effects.

    Args:
        analysis: The run.
        expect: The digest that it must have, if any.
        self_traced: The name of a token whose holder wrote its own part of the trace. What is
            wrong there is that holder's fault, so it gets a check of its own, `NAME_trace`.
    """
    made = {check.name: check for check in _run_checks(analysis, self_traced)}
    checks = [made.pop(name, _not_checked(name)) for name in _ORDER] + [*made.values()]
    if expect is not None:
        checks.append(_check_digest(analysis.log, expect.lower()))
    if analysis.log.is_readable:
        checks += _check_not_empty(analysis.log)
        checks += check_modelled(analysis)
    return checks


def _run_checks(analysis: Analysis, self_traced: str | None) -> Iterator[Check]:
    log, trace = analysis.log, TraceReader(analysis.folder.trace_path)
    receipts = list(_check_receipts(analysis, trace, self_traced))
    yield trace.check()
    if not (log.index or log.damage or trace.sealed):
        reason = "The run is still open. Close it first, with `tickproof run close`."
        yield Check("chain", "blocked", reason, (Ref(AUDIT),))
        return
    yield from log.checks()
    if log.is_readable:
        yield check_seal(analysis.folder, log, trace)
        if trace.lines and not trace.damage:
            yield from receipts
        yield from analysis.experiment.checks()


def _check_receipts(analysis: Analysis, trace: TraceReader, token: str | None) -> Iterator[Check]:
    others = (call for call in trace.calls() if call.request.actor != token)
    yield check_receipts(others, analysis.log, "receipts", lambda name: name != token)
    if token:
        own = (call for call in analysis.calls() if call.request.actor == token)
        yield check_receipts(own, analysis.log, f"{token}_trace", token.__eq__, may_close=False)


def _not_checked(name: str) -> Check:
    return Check(name, "blocked", "Not checked: the evidence for it is missing or damaged.")


def _check_not_empty(log: AuditLog) -> Iterator[Check]:
    closing_calls = 1 if log.closing else 0
    if len(log.by_type.get("call", ())) <= closing_calls:
        yield Check("calls", "blocked", "The run is empty: no call was made while it was open.")


def _check_digest(log: AuditLog, expected: str) -> Check:
    if log.digest == expected:
        return Check("digest", "pass", "This is the run that was closed.", (log.last,))
    found = f"its digest is {log.digest}" if log.digest else "it has no intact closing line"
    return Check("digest", "fail", f"This is not the expected run: {found}.", (log.last,))
