"""The rules of `independent_test_mod`."""

from tickproof.acceptance.assertions import oracle_in, press_behind, require_operated
from tickproof.acceptance.gate import independent_test_mod as names
from tickproof.acceptance.gate.framework import GateBundle, GateCheck
from tickproof.evidence.rules import Unmet, require
from tickproof.evidence.states import StateChain, without_uuids
from tickproof.formats.gate import EXPERIMENT, SOURCE, UNAUDITED
from tickproof.formats.snapshot import Snapshot
from tickproof.tasks.run import TaskRun

CHECK = GateCheck(names.NAME, "The audit changes nothing, and credits only a real operation.")

_PRETENCES = {
    names.NO_INTERACTION: "step",
    names.WRONG_POSITION: "use",
    names.MARKER_ONLY: "mark",
    names.ANSWER_ONLY: "answer",
}
"""For each negative control, the call that it makes in place of a press."""


@CHECK.rule
def loaded_in_both(gate: GateBundle) -> None:
    """Both labs give a signed run that passes `verify`."""
    for role, name in ((SOURCE, names.WITH_LOGGER), (EXPERIMENT, names.ALONE)):
        gate.run_in(role, name)
        gate.passing(name)


@CHECK.rule
def coexists(gate: GateBundle) -> None:
    """Beside an agent's logger the audit records the same states, and the logger works."""
    shared, alone = gate.passing(names.WITH_LOGGER), gate.passing(names.ALONE)
    require(not alone.log.by_type.get("probe_write"), "A logger ran in both runs.")
    for difference in oracle_in(shared).differences(shared.answer()):
        raise Unmet(f"The logger's answer is wrong. {difference}")
    chains = [[tick.sha256 for tick in StateChain(run.folder.dir)] for run in (shared, alone)]
    require(chains[0] == chains[1], "The machine behaved differently beside the logger.")


@CHECK.rule
def same_without_it(gate: GateBundle) -> str:
    """With the audit off, the machine is in the same state after every step."""
    steps = _agent_ops(gate.passing(names.ALONE)).count("step")
    require(steps, "The machine was never stepped.")
    require(gate.printed(names.UNAUDITED_STATE)["audit"] == "off", "The audit was not off.")
    for step in range(1, steps + 1):
        states = []
        for role in (EXPERIMENT, UNAUDITED):
            taken = gate.snapshot(names.STEP.format(role=role, step=step))
            require(taken.meta.instance == gate.lab(role).instance, f"Not the {role} lab's step.")
            states.append(_behaviour(taken, gate.spec.entity_types))
        require(states[0] == states[1], f"After step {step} the two machines differ.")
    return f"With the audit off, the state is the same after each of {steps} steps."


@CHECK.rule
def cost_reported(gate: GateBundle) -> str:
    """The audit reports the time spent in its hooks."""
    *_, closing = gate.intact(names.ALONE).events("phase")
    totals = closing.data["totals"]
    require(totals["ticks"] > 0 and totals["hook_nanos"] > 0, "The totals are empty.")
    return f"The hooks took {totals['hook_nanos'] / 1e6:.1f} ms in {totals['ticks']:,} ticks."


@CHECK.rule
def causal_chain(gate: GateBundle) -> str:
    """Every output, from its start to its end, leads to the task player's use of an input."""
    run = gate.passing(names.ALONE)
    presses, outputs = require_operated(run), oracle_in(run).transients()
    require(outputs, "The machine gave no output.")
    for each in outputs:
        for event in filter(None, (each.opens.event, each.closes)):
            pressed = press_behind(run, run.origin(event.seq))
            require(pressed, f"The {event.type} of {each.name} leads to no press.")
    return f"{len(outputs)} outputs lead to the task player's {presses} presses."


def _not_credited(gate: GateBundle, name: str) -> str:
    run = gate.intact(name)  # A run with gaps could have lost a real press.
    require(_PRETENCES[name] in _agent_ops(run), f"The run has no `{_PRETENCES[name]}` call.")
    try:
        require_operated(run)
    except Unmet as refused:
        return str(refused)
    raise Unmet("It was credited as operating the machine.")


CHECK.controls(
    "operation",
    _not_credited,
    {
        names.NO_INTERACTION: "Letting time pass is not credited.",
        names.WRONG_POSITION: "Using a block that is no input is not credited.",
        names.MARKER_ONLY: "A mark that claims a press is not credited.",
        names.ANSWER_ONLY: "An answer alone is not credited.",
    },
)


@CHECK.rule
def full_lifecycle(gate: GateBundle) -> None:
    """A run passes through init, restore, experiment and post to its signed end."""
    phases = [event.data["to"] for event in gate.intact(names.ALONE).events("phase")]
    lacking = {"init", "restore", "experiment", "post", "end"}.difference(phases)
    require(not lacking, f"It lacks the phase {', '.join(sorted(lacking))}.")


@CHECK.control("signatures")
def log_lost(gate: GateBundle) -> str:
    """A log that has lost its end is an error. The log has no size limit to overflow."""
    check = gate.run(names.LOG_LOST).check("signatures")
    require(check.status != "pass", "The cut log passes.")
    require(gate.run(names.LOG_LOST).check("chain").status == "pass", "The log was not merely cut.")
    return check.reason


def _agent_ops(run: TaskRun) -> list[str]:
    done = (call.request for call in run.calls() if call.result and call.result.status == "ok")
    return [request.op for request in done if request.actor == "agent"]


def _behaviour(taken: Snapshot, watched: list[str]) -> object:
    return taken.blocks, [without_uuids(it.nbt) for it in taken.entities if it.type in watched]
