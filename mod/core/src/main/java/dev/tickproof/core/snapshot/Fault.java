package dev.tickproof.core.snapshot;

/** Why a restore failed, and what to do about it. */
enum Fault {
    CORRUPT_METADATA("Take the snapshot again, or use an unedited copy."),
    WRONG_ENDPOINT("Connect to the server that you meant."),
    NOT_LOADED("Unfreeze the world, load the snapshot's chunks, then restore again."),
    IN_MOTION("Step until the pistons have landed, then restore again."),
    DUPLICATE_PRE_EXISTING(
            "Pass replace to remove the snapshot's own entities first, or clear to remove any in its area."),
    SUMMON_REFUSAL("Restore it on an engine that has what it names."),
    INVENTORY_MUTATION_ORDER_HASH("Check that the game can hold these items as they are written."),
    PARTIAL_FAILURE("Check that the snapshot is from the same engine and version, and was taken at rest.");

    private final String fix;

    Fault(String fix) {
        this.fix = fix;
    }

    String fix() {
        return fix;
    }
}
