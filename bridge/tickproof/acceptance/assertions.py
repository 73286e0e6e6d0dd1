"""Rules about how a run's machine was operated and restored, for the gate and the suite."""

from tickproof.evidence.analysis import Analysis
from tickproof.evidence.index import Origin
from tickproof.evidence.rules import Missing, Unmet, require
from tickproof.formats.event_types import EFFECTS
from tickproof.formats.events import Event
from tickproof.formats.snapshot import Snapshot
from tickproof.tasks.observe.oracles import Oracle, read_oracle


def oracle_in(run: Analysis) -> Oracle:
    """Return a run's oracle."""
    if (oracle := read_oracle(run)) is None:
        raise Missing("The run has no oracle.")
    return oracle


def press_behind(run: Analysis, origin: Origin) -> Event | None:
    """Return the press that an origin is, if a call made it as the fixture's operator."""
    use, spec = origin.action, run.spec
    if spec is None or use is None or origin.kind != "call" or not run.is_press(use):
        return None
    return use if use.data["actor"]["name"] == spec.operator.name else None


def require_operated(run: Analysis) -> int:
    """Require presses that the machine reacted to, and count them."""
    uses = list(run.events("block_use", phase="experiment"))
    require(uses, "No block was used.")
    presses = {use.seq for use in uses if press_behind(run, run.origin(use.seq))}
    require(presses, "A block was used, but no input by a call of the fixture's operator.")
    effects = (seq for kind in EFFECTS for seq in run.log.by_type.get(kind, ()))
    processed = presses.intersection(map(run.log.index.action, effects))
    require(processed, "An input was used, but the machine did not react.")
    return len(processed)


def require_restored(run: Analysis, snapshot: Snapshot) -> Event:
    """Require that the server wrote this very snapshot and read it back the same."""
    for event in run.events("restore"):
        said = event.data
        if said["sha256"] == snapshot.sha256 and said["verdict"] != "dry-run":
            require(said["verdict"] == "ok", f"The restore is {said['verdict']}: {said['reason']}")
            for key in ("order_hash", "blocks_sha256", "entities_sha256"):
                same = said["found"][key] == getattr(snapshot.meta, key)
                require(same, f"The world that was read back differs in its {key}.")
            return event
    raise Unmet("The log has no restore of this snapshot.")


def require_same_state(expected: Snapshot, found: Snapshot) -> None:
    """Compare two snapshots line by line: blocks, tick order, motion and all NBT."""
    require(expected.blocks, "The snapshot is empty, so it proves nothing.")
    require(expected.blocks == found.blocks, "The blocks differ.")
    order = [[entity.uuid for entity in side.entities] for side in (expected, found)]
    require(len(set(order[1])) == len(order[1]), "An entity is there twice.")
    require(order[0] == order[1], "The entities or their tick order differ.")
    for was, now in zip(expected.entities, found.entities, strict=True):
        require(was.nbt.strip("{} "), f"Entity {was.uuid} has no NBT to compare.")
        require(was == now, f"Entity {was.uuid} differs.")
