"""A run's verdict, recomputed from its files: its integrity, and its fixture's outputs."""

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from tickproof.errors import BadInput
from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.checks import Check, Ref, Status, verdict_of
from tickproof.evidence.integrity import check_run
from tickproof.evidence.versions import RUN_CHECKS, predated
from tickproof.formats.evaluation import AGENT
from tickproof.formats.run import EVALUATION, SPEC
from tickproof.tasks.observe.oracles import Oracle, read_oracle
from tickproof.tasks.observe.outputs import Cart, Output
from tickproof.tasks.run import TaskRun

_LISTED = 1000
"""The most outputs, changes or links of one chain that the JSON form lists."""

AGENT_TRACE = f"{AGENT}_trace"


@dataclass(frozen=True)
class Verification:
    """The checks of one run, and what they were made from."""

    checks: tuple[Check, ...]
    analysis: TaskRun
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
            "predates": predated(RUN_CHECKS, self.analysis.version),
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


def verify(run_dir: str | Path, expect: str | None = None) -> Verification:
    """Judge a run from its files alone.

    Args:
        run_dir: The run's folder.
        expect: The digest that was printed when the run closed. Without it a run is shown to be
            consistent; with it, also to be that run and no other.

    Returns:
        The checks and their verdict. Damaged or missing evidence is a verdict, not an error.

    Raises:
        BadInput: The folder holds no run, or `expect` is not a digest.
    """
    if expect is not None and not re.fullmatch("[0-9a-fA-F]{64}", expect):
        raise BadInput(
            f"{expect!r} is not a digest.", fix="Give the 64 hex digits that `run close` printed."
        )
    run_dir = Path(run_dir)
    analysis = TaskRun.read(run_dir)
    checks = check_run(analysis, expect, AGENT if (run_dir / EVALUATION).exists() else None)
    if analysis.log.is_readable:
        return _with_outputs(checks, analysis)
    return Verification(tuple(checks), analysis)


def _with_outputs(checks: list[Check], analysis: TaskRun) -> Verification:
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
