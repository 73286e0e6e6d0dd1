"""What a gate bundle holds beyond what every bundle does."""

from tickproof.formats.bundle import Manifest

MANIFEST = "gate.json"

SOURCE = "source"
EXPERIMENT = "experiment"
UNAUDITED = "unaudited"
ROLES = (SOURCE, EXPERIMENT, UNAUDITED)
"""The gate's three labs."""

CHECK_FOLDER = "checks/{name}"
LAB_FOLDER = "labs/{role}"


class GateManifest(Manifest, frozen=True, kw_only=True):
    """The content of gate.json."""

    port_range: tuple[int, int]
    source_world: str | None
    """The user's save, as an absolute path."""
