"""The jars and data that ship with Tickproof.

An installed wheel holds them under `_assets/`. In a checkout they are built on demand.
"""

from pathlib import Path

_BUNDLED = Path(__file__).parent / "_assets"
_CHECKOUT = Path(__file__).resolve().parents[2]
_OUTPUTS = {
    "core": ["libs/tickproof-core.jar"],
    "fabric": ["libs/tickproof-fabric.jar"],
    "sim": ["libs/tickproof-sim.jar", "game-data/game-data.json"],
}


def sim_jar() -> Path:
    """Return the embedded server, a self-contained runnable jar."""
    return _built("sim") / "tickproof-sim.jar"


def fabric_jar() -> Path:
    """Return the Fabric mod."""
    return _built("fabric") / "tickproof-fabric.jar"


def probe_api_jar() -> Path:
    """Return the jar that probes are compiled against."""
    return _built("core") / "tickproof-core.jar"


def game_data_file() -> Path:
    """Return the JSON table of the game's items, blocks and entity sizes."""
    return _built("sim") / "game-data.json"


def operations_file() -> Path:
    """Return the JSON file that declares every operation."""
    return _source("mod/core/src/main/resources/dev/tickproof/core/operations.json")


def events_file() -> Path:
    """Return the JSON table that gives each audit event's role."""
    return _source("mod/core/src/main/resources/dev/tickproof/core/events.json")


def fixtures_dir() -> Path:
    """Return the folder that holds one folder for each bundled fixture."""
    return _source("fixtures/worlds")


def _source(path: str) -> Path:
    return _BUNDLED / Path(path).name if _BUNDLED.is_dir() else _CHECKOUT / path


def _built(project: str) -> Path:
    if _BUNDLED.is_dir():
        return _BUNDLED
    from tickproof.checkout import fresh_outputs

    return fresh_outputs(_CHECKOUT, project, _OUTPUTS[project])
