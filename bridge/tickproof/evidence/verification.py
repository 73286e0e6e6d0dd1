"""A run's verdict, recomputed from its files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from tickproof.errors import BadInput
from tickproof.evidence.analysis import Analysis, analyse
from tickproof.evidence.audit import AuditLog
from tickproof.evidence.calls import TraceReader
from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.checks import Check, Ref, Status, verdict_of
from tickproof.evidence.receipts import check_receipts
from tickproof.evidence.seal import check_seal
from tickproof.formats.evaluation import AGENT
from tickproof.formats.run import AUDIT, EVALUATION, SPEC
from tickproof.tasks.observe.oracles import Oracle, read_oracle
from tickproof.tasks.observe.outputs import Cart, Output

_LISTED = 1000
"""The most outputs, changes or links of one chain that the JSON form lists."""

AGENT_TRACE = "agent_trace"

_ORDER = ("chain", "trace", "signatures", "seal", "receipts", "joins", "machine")


@dataclass(frozen=True)
class Verification:
    """The checks of one run, and what they were made from."""

    checks: tuple[Check, ...]
    analysis: Analysis
    outputs: tuple[Output, ...] = ()
    """The fixture's first 1,000 outputs; `analysis.outputs()` streams them all."""
    carts: tuple[Cart, ...] | None = None
    """In the order in which they came out; None unless the fixture's oracle reads carts."""
    oracle: Oracle | None = None

    @property
    def verdict(self) -> Status:
        """Pass, fail or blocked, on `engine`."""
        return verdict_of(self.checks)

    @property
    def reason(self) -> str:
        """Why the verdict is what it is."""
        if self.verdict == "pass":
            return f"All {len(self.checks)} checks pass."
        return next(check.reason for check in self.checks if check.status == self.verdict)

    @property
    def engine(self) -> str:
        """The engine that the log names, or without a log the one that run.json does."""
        source = self.analysis.log.opening or self.analysis.info
        return source.engine if source else "unknown"

    @property
    def digest(self) -> str | None:
        """The hash of the closing line; None if the log is unclosed or damaged."""
        return self.analysis.log.digest

    def check(self, name: str) -> Check:
        """Return the check of this name."""
        return {check.name: check for check in self.checks}[name]

    def to_json(self) -> dict[str, Any]:
        """Return the verification as `verify --json` prints it."""
        info = self.analysis.info
        return {
            "verdict": self.verdict,
            "reason": self.reason,
            "engine": self.engine,
            "run": info and info.id,
            "fixture": info and info.fixture,
            "digest": self.digest,
            "events": len(self.analysis.log.index),
            "checks": [check.to_json() for check in self.checks],
            "carts": None if self.carts is None else [self._cart(cart) for cart in self.carts],
            "results": [
                output.to_json() | {"what": what}
                for output, what in islice(self.oracle.summary() if self.oracle else (), _LISTED)
            ],
            "outputs": [self._output(output) for output in self.outputs],
            "interference": [
                change.to_json() for change in islice(self.analysis.interference(), _LISTED)
            ],
        }

    def _cart(self, cart: Cart) -> dict[str, Any]:
        return {
            "uuid": cart.uuid,
            "index": cart.index,
            "items": cart.items,
            "call": cart.out.origin.call,
            "out": cart.out.to_json(),
            "read": cart.readings[0].to_json() if cart.readings else None,
        }

    def _output(self, output: Output) -> dict[str, Any]:
        chain = islice(self.analysis.why(output.event.seq), _LISTED)
        return output.to_json() | {"chain": [event.seq for event in chain]}


def verify(run_dir: Path, expect: str | None = None) -> Verification:
    """Judge a run from its files alone.

    That shows it to be consistent. With `expect`, the digest that was printed when it closed, it
    is also shown to be that run and no other.
    """
    if expect is not None and not re.fullmatch("[0-9a-fA-F]{64}", expect):
        raise BadInput(
            f"{expect!r} is not a digest.", fix="Give the 64 hex digits that `run close` printed."
        )
    analysis = analyse(run_dir)
    made = {check.name: check for check in _run_checks(analysis)}
    checks = [made.get(name) or _not_checked(name) for name in _ORDER]
    if AGENT_TRACE in made:
        checks.append(made[AGENT_TRACE])
    if expect is not None:
        checks.append(_check_digest(analysis.log, expect.lower()))
    if "machine" in made:
        checks += _check_not_empty(analysis.log)
        return _with_outputs(checks, analysis)
    return Verification(tuple(checks), analysis)


def _run_checks(analysis: Analysis) -> Iterator[Check]:
    log, trace = analysis.log, TraceReader(analysis.folder.trace_path)
    receipts = list(_check_receipts(analysis, trace))
    yield trace.check()
    if not (log.index or log.damage or trace.sealed):
        reason = "The run is still open. Close it first, with `tickproof run close`."
        yield Check("chain", "blocked", reason, (Ref(AUDIT),))
        return
    yield from log.checks()
    if log.index and not log.damage:
        yield check_seal(analysis.folder, log, trace)
        if trace.lines and not trace.damage:
            yield from receipts
        yield from analysis.experiment.checks()


def _check_receipts(analysis: Analysis, trace: TraceReader) -> Iterator[Check]:
    if not (analysis.folder.dir / EVALUATION).exists():
        yield check_receipts(trace.calls(), analysis.log)
        return
    # An evaluated agent traces its own calls. What is wrong there is its fault, not the run's.
    others = (call for call in trace.calls() if call.request.actor != AGENT)
    yield check_receipts(others, analysis.log, covers=lambda token: token != AGENT)
    its_own = (call for call in analysis.calls() if call.request.actor == AGENT)
    yield check_receipts(its_own, analysis.log, AGENT_TRACE, lambda token: token == AGENT)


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


def _with_outputs(checks: list[Check], analysis: Analysis) -> Verification:
    try:
        outputs, carts = tuple(islice(analysis.outputs(), _LISTED)), analysis.carts()
        if (oracle := read_oracle(analysis)) is None:
            return Verification(tuple(checks), analysis, outputs)
        check = oracle.check()
    except (BadInput, *MALFORMED) as error:
        reason = f"The outputs cannot be read: {getattr(error, 'message', error)}"
        return Verification((*checks, Check("outputs", "blocked", reason, (Ref(SPEC),))), analysis)
    return Verification(
        (*checks, check), analysis, outputs, None if carts is None else tuple(carts), oracle
    )
