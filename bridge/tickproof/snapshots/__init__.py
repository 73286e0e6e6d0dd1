"""Taking, restoring, forking and comparing the state of labs, tick order included."""

from tickproof.formats.snapshot import Snapshot
from tickproof.snapshots.live import Restored, restore, take

__all__ = ["Restored", "Snapshot", "restore", "take"]
