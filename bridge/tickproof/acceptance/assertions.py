"""Rules about how a run's machine was operated and restored, for the gate and the suite."""

from tickproof.evidence.index import Origin
from tickproof.evidence.rules import Missing, Unmet, require
from tickproof.formats.events import Event
from tickproof.formats.snapshot import Snapshot
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.observe.oracles import Oracle, read_oracle
from tickproof.tasks.run import TaskRun


def oracle_in(run: TaskRun) -> Oracle:
    """Return a run's oracle."""
    if (oracle := read_oracle(run)) is None:
        raise Missing("The run has no oracle.")
    return oracle


def press_behind(run: TaskRun, origin: Origin) -> Event | None:
    """Return the press that an origin is, if it is one."""
    return run.presses.get(origin.action.seq) if origin.action else None


def require_operated(run: TaskRun) -> int:
    """Require presses that the machine reacted to, and count them."""
    actions = AgentActions(run, None)
    if reason := actions.why_not_operated():
        raise Unmet(reason)
    return len(actions.effective_presses)


def require_restored(run: TaskRun, snapshot: Snapshot) -> Event:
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
