"""The audit is a witness of its own: it changes nothing, and credits only a real operation."""

from tickproof.acceptance.assertions import oracle_in, press_behind, require_operated
from tickproof.acceptance.gate.framework import Gate, GateCheck
from tickproof.evidence.calls import Call
from tickproof.evidence.rules import Unmet, require
from tickproof.evidence.states import StateChain, without_uuids
from tickproof.formats.gate import EXPERIMENT, SOURCE, UNAUDITED
from tickproof.formats.snapshot import Snapshot

CHECK = GateCheck(
    "independent_test_mod", "The audit changes nothing, and credits only a real operation."
)


@CHECK.part
def loaded_in_both(gate: Gate) -> None:
    """Both labs give a signed run that passes `verify`."""
    for role, name in ((SOURCE, "with-logger"), (EXPERIMENT, "alone")):
        gate.run_in(role, name)
        gate.passing(name)


@CHECK.part
def coexists(gate: Gate) -> None:
    """Beside an agent's logger the audit records the same states, and the logger works."""
    shared, alone = gate.passing("with-logger"), gate.passing("alone")
    require(not alone.log.by_type.get("probe_write"), "A logger ran in both runs.")
    for difference in oracle_in(shared).differences(shared.answer()):
        raise Unmet(f"The logger's answer is wrong. {difference}")
    chains = [[tick.sha256 for tick in StateChain(run.folder.dir)] for run in (shared, alone)]
    require(chains[0] == chains[1], "The machine behaved differently beside the logger.")


@CHECK.part
def same_without_it(gate: Gate) -> str:
    """With the audit off, the machine is in the same state after every step."""
    steps = sum(call.request.op == "step" for call in gate.passing("alone").calls() if _ours(call))
    require(steps, "The machine was never stepped.")
    require(gate.printed("unaudited")["audit"] == "off", "The third lab had its audit on.")
    for step in range(1, steps + 1):
        states = []
        for role in (EXPERIMENT, UNAUDITED):
            taken = gate.snapshot(f"steps/{role}-{step}.jsonl")
            require(taken.meta.instance == gate.lab(role).instance, f"Not the {role} lab's step.")
            states.append(_behaviour(taken, gate.spec.entity_types))
        require(states[0] == states[1], f"After step {step} the two machines differ.")
    return f"With the audit off, the state is the same after each of {steps} steps."


@CHECK.part
def cost_reported(gate: Gate) -> str:
    """The audit reports the time spent in its hooks."""
    *_, closing = gate.intact("alone").events("phase")
    totals = closing.data["totals"]
    require(totals["ticks"] > 0 and totals["hook_nanos"] > 0, "The totals are empty.")
    return f"The hooks took {totals['hook_nanos'] / 1e6:.1f} ms in {totals['ticks']:,} ticks."


@CHECK.part
def causal_chain(gate: Gate) -> str:
    """Every output, from its start to its end, leads to the task player's use of an input."""
    run = gate.passing("alone")
    presses, outputs = require_operated(run), oracle_in(run).transients()
    require(outputs, "The machine gave no output.")
    for each in outputs:
        for event in filter(None, (each.opens.event, each.closes)):
            pressed = press_behind(run, run.origin(event.seq))
            require(pressed, f"The {event.type} of {each.name} leads to no press.")
    return f"{len(outputs)} outputs lead to the task player's {presses} presses."


@CHECK.control("operation")
def no_interaction(gate: Gate) -> str:
    """Letting time pass is not credited."""
    return _not_credited(gate, "no_interaction", "step")


@CHECK.control("operation")
def wrong_position(gate: Gate) -> str:
    """Using a block that is no input is not credited."""
    return _not_credited(gate, "wrong_position", "use")


@CHECK.control("operation")
def marker_only(gate: Gate) -> str:
    """A mark that claims a press is not credited."""
    return _not_credited(gate, "marker_only", "mark")


@CHECK.control("operation")
def answer_only(gate: Gate) -> str:
    """An answer alone is not credited."""
    return _not_credited(gate, "answer_only", "answer")


@CHECK.part
def full_lifecycle(gate: Gate) -> None:
    """A run passes through init, restore, experiment and post to its signed end."""
    phases = [event.data["to"] for event in gate.intact("alone").events("phase")]
    lacking = {"init", "restore", "experiment", "post", "end"}.difference(phases)
    require(not lacking, f"It lacks the phase {', '.join(sorted(lacking))}.")


@CHECK.control("signatures")
def log_lost(gate: Gate) -> str:
    """A log that has lost its end is an error. The log has no size limit to overflow."""
    check = gate.run("log_lost").check("signatures")
    require(check.status != "pass", "The cut log passes.")
    require(gate.run("log_lost").check("chain").status == "pass", "The log was not merely cut.")
    return check.reason


def _not_credited(gate: Gate, name: str, provocation: str) -> str:
    run = gate.intact(name)  # An incomplete run would be no proof.
    made = {call.request.op for call in run.calls() if _ours(call)}
    require(provocation in made, f"The run has no `{provocation}` call.")
    try:
        require_operated(run)
    except Unmet as refused:
        return str(refused)
    raise Unmet("It was credited as operating the machine.")


def _ours(call: Call) -> bool:
    return call.request.actor == "agent" and bool(call.result and call.result.status == "ok")


def _behaviour(taken: Snapshot, watched: list[str]) -> object:
    return taken.blocks, [without_uuids(it.nbt) for it in taken.entities if it.type in watched]
