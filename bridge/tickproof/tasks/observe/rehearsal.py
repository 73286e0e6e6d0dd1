"""Trying a challenge with the fixture's own solution, before an agent is given it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.ready import ObservedWorld
from tickproof.fixtures.solution import operate
from tickproof.fixtures.spare import spare_lab
from tickproof.formats.program import Program
from tickproof.formats.spec import CombinationOracle, Spec
from tickproof.labs import Lab
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.verification import Verification, verify


def rehearse(like: Lab, fixture: Fixture, program: Program) -> str | None:
    """Say why a program is unfair to an agent, or return None if it is fair.

    It gets a lab of its own, so that the agent's shows no trace of the solution.
    """
    spec = fixture.spec
    with TemporaryDirectory(prefix="tickproof-") as scratch:
        out = Path(scratch) / "run"
        with spare_lab(like, fixture, "rehearsal", out) as lab, lab.client() as client:
            if _starts_open(spec, init(lab, client, fixture, program).ready):
                return "It starts solved."
            if not spec.solution:
                return None
            operate(client, spec)
            client.call("step", {"ticks": spec.ready.rest_ticks, "until": "rest"})
            client.call("phase", {"phase": "post"})
        failure = _why_unsolved(verify(out))
    return failure and f"The fixture's own solution does not solve it. {failure}"


def _starts_open(spec: Spec, ready: ObservedWorld) -> bool:
    if not isinstance(spec.oracle, CombinationOracle):
        return False
    output = spec.block_output(spec.oracle.output)
    states = (block["state"] for block in ready["blocks"] if tuple(block["pos"]) == output.pos)
    return output.is_shown_by(next(states, "minecraft:air"))


def _why_unsolved(run: Verification) -> str | None:
    if run.verdict != "pass":
        return run.reason
    if not (run.oracle and run.oracle.transients()):
        return "The machine gives no output."
    actions = AgentActions(run.analysis, None)
    if not all(actions.pressed_for(output.event) for output in run.analysis.outputs()):
        return "An output comes without a press."
    return actions.interference.reason if actions.interference.status == "fail" else None
