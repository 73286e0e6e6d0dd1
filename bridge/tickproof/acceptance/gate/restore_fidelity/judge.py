"""A snapshot of one lab is rebuilt exactly in another, and a faulty one is refused."""

from tickproof.acceptance.assertions import require_restored, require_same_state
from tickproof.acceptance.gate.framework import Gate, GateCheck, value_of
from tickproof.evidence.rules import Missing, require
from tickproof.formats.gate import EXPERIMENT, SOURCE

CHECK = GateCheck(
    "restore_fidelity", "A snapshot is rebuilt exactly in another lab, and six faults are caught."
)


@CHECK.part
def snapshots_equal(gate: Gate) -> str:
    """The source's snapshot and that of the restored lab agree in blocks, tick order and NBT."""
    source = gate.snapshot("source.jsonl")
    require_same_state(source, gate.snapshot("restored.jsonl"))
    return f"{len(source.blocks)} blocks and {len(source.entities)} entities are the same."


@CHECK.part
def distinct_instances(gate: Gate) -> None:
    """The two snapshots come from two servers."""
    taken = [gate.snapshot(name).meta.instance for name in ("source.jsonl", "restored.jsonl")]
    require(taken[0] != taken[1], "Both snapshots come from one server.")
    labs = [gate.lab(role).instance for role in (SOURCE, EXPERIMENT)]
    require(taken == labs, "The snapshots are not those of the source and experiment labs.")


@CHECK.part
def restore_logged(gate: Gate) -> None:
    """The server read the restore back as it should be, and no call failed."""
    run = gate.run_in(EXPERIMENT, "restore")
    require_restored(run, gate.snapshot("source.jsonl"))
    for result in run.events("result"):
        require(not result.data["error"], f"A call failed with {result.data['error']}.")


@CHECK.part
def tick_state_kept(gate: Gate) -> None:
    """The restore neither ran a tick nor unfroze the world."""
    run = gate.intact("restore")
    before, after = value_of(run, "clock-before"), value_of(run, "clock-after")
    for key in ("frozen", "time"):
        require(before[key] == after[key], f"`{key}` went from {before[key]} to {after[key]}.")


@CHECK.part
def source_unchanged(gate: Gate) -> None:
    """The source is afterwards as it was."""
    before, after = gate.snapshot("source.jsonl"), gate.snapshot("source-after.jsonl")
    require(before.data == after.data, "The source changed.")


@CHECK.control("restore")
def summon_refusal(gate: Gate) -> str:
    """A snapshot with an entity that the game does not know is refused."""
    return _caught(gate, "summon_refusal")


@CHECK.control("restore")
def duplicate_pre_existing(gate: Gate) -> str:
    """A snapshot whose entities are there already is refused."""
    return _caught(gate, "duplicate_pre_existing")


@CHECK.control("restore")
def wrong_endpoint(gate: Gate) -> str:
    """A restore that is meant for another server is refused."""
    return _caught(gate, "wrong_endpoint")


@CHECK.control("restore")
def inventory_mutation_order_hash(gate: Gate) -> str:
    """An inventory that reads back changed is noticed, although the order hash is right."""
    return _caught(gate, "inventory_mutation_order_hash")


@CHECK.control("restore")
def corrupt_metadata(gate: Gate) -> str:
    """A snapshot with two lines swapped is refused."""
    return _caught(gate, "corrupt_metadata")


@CHECK.control("restore")
def partial_failure(gate: Gate) -> str:
    """A restore that fails half way is undone."""
    return _caught(gate, "partial_failure")


@CHECK.part
def faults_undone(gate: Gate) -> None:
    """After the six faults the world is as it was before them."""
    require_same_state(gate.snapshot("faults-before.jsonl"), gate.snapshot("faults-after.jsonl"))


def _caught(gate: Gate, fault: str) -> str:
    for event in gate.run_in(EXPERIMENT, "faults").events("restore"):
        if event.during == fault:
            found = event.data["verdict"], event.data["fault"]
            require(found == ("failed", fault), f"The restore was {found[0]}, fault {found[1]}.")
            return str(event.data["reason"])
    raise Missing("The fault was not provoked.")
