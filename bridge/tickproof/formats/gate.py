"""What a gate bundle holds beyond what every bundle does."""

from tickproof.formats.bundle import Manifest

MANIFEST = "gate.json"

SOURCE = "source"
EXPERIMENT = "experiment"
UNAUDITED = "unaudited"
ROLES = (SOURCE, EXPERIMENT, UNAUDITED)
"""The gate's labs, each with a folder under labs/."""

SMOKE_VERSIONS = ("first", "later")
"""Of equal length, so that the two builds of the smoke mod are of equal size."""


class GateManifest(Manifest, frozen=True, kw_only=True):
    """The content of gate.json."""

    port_range: tuple[int, int]
    source_world: str | None
    """The user's save, as an absolute path."""
