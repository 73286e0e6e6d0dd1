"""The rules of `restore_fidelity`."""

from tickproof.acceptance.assertions import require_restored, require_same_state
from tickproof.acceptance.gate import restore_fidelity as names
from tickproof.acceptance.gate.framework import GateBundle, GateCheck, value_of
from tickproof.evidence.rules import Missing, require
from tickproof.formats.gate import EXPERIMENT, SOURCE

CHECK = GateCheck(
    names.NAME, "A snapshot is rebuilt exactly in another lab, and six faults are caught."
)


@CHECK.rule
def snapshots_equal(gate: GateBundle) -> str:
    """The source's snapshot and that of the restored lab agree in blocks, tick order and NBT."""
    source = gate.snapshot(names.SOURCE_BEFORE)
    require_same_state(source, gate.snapshot(names.RESTORED))
    return f"{len(source.blocks)} blocks and {len(source.entities)} entities are the same."


@CHECK.rule
def distinct_instances(gate: GateBundle) -> None:
    """The two snapshots come from two servers."""
    taken = [gate.snapshot(name).meta.instance for name in (names.SOURCE_BEFORE, names.RESTORED)]
    require(taken[0] != taken[1], "Both snapshots come from one server.")
    labs = [gate.lab(role).instance for role in (SOURCE, EXPERIMENT)]
    require(taken == labs, "The snapshots are not those of the source and experiment labs.")


@CHECK.rule
def restore_logged(gate: GateBundle) -> None:
    """The server read the restore back as it should be, and no call failed."""
    run = gate.run_in(EXPERIMENT, names.RESTORE_RUN)
    require_restored(run, gate.snapshot(names.SOURCE_BEFORE))
    for result in run.events("result"):
        require(not result.data["error"], f"A call failed with {result.data['error']}.")


@CHECK.rule
def tick_state_kept(gate: GateBundle) -> None:
    """The restore neither ran a tick nor unfroze the world."""
    run = gate.intact(names.RESTORE_RUN)
    before, after = value_of(run, names.CLOCK_BEFORE), value_of(run, names.CLOCK_AFTER)
    for key in ("frozen", "time"):
        require(before[key] == after[key], f"`{key}` went from {before[key]} to {after[key]}.")


@CHECK.rule
def source_unchanged(gate: GateBundle) -> None:
    """The source is afterwards as it was."""
    before, after = gate.snapshot(names.SOURCE_BEFORE), gate.snapshot(names.SOURCE_AFTER)
    require(before.data == after.data, "The source changed.")


def _caught(gate: GateBundle, fault: str) -> str:
    for event in gate.run_in(EXPERIMENT, names.FAULTS_RUN).events("restore"):
        if event.during == fault:
            found = event.data["verdict"], event.data["fault"]
            require(found == ("failed", fault), f"The restore was {found[0]}, fault {found[1]}.")
            return str(event.data["reason"])
    raise Missing("The fault was not provoked.")


CHECK.controls(
    "restore",
    _caught,
    {
        names.SUMMON_REFUSAL: "A snapshot with an entity that the game does not know is refused.",
        names.DUPLICATE: "A snapshot whose entities are there already is refused.",
        names.WRONG_ENDPOINT: "A restore that is meant for another server is refused.",
        names.CHANGED_INVENTORY: "A changed inventory is noticed, though the order hash is right.",
        names.CORRUPT_METADATA: "A snapshot with two lines swapped is refused.",
        names.PARTIAL_FAILURE: "A restore that fails half way is undone.",
    },
)


@CHECK.rule
def faults_undone(gate: GateBundle) -> None:
    """After the six faults the world is as it was before them."""
    require_same_state(gate.snapshot(names.FAULTS_BEFORE), gate.snapshot(names.FAULTS_AFTER))
