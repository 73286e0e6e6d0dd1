"""What a lab needs from the thing that runs its server."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from tickproof.errors import BadInput
from tickproof.labs.options import LabOptions
from tickproof.labs.record import Ports

Handle = dict[str, Any]
"""JSON by which an engine finds its server again, from another process. `pid` is shown to users."""

Progress = Callable[[str], None]

ENGINES = {
    "sim": "tickproof.labs.sim:SimEngine",
    "fabric": "tickproof.labs.fabric.engine:FabricEngine",
    "container": "tickproof.labs.container:ContainerEngine",
}

_LOG_TAIL_BYTES = 4 << 20


@dataclass(frozen=True)
class Launch:
    """One lab's server, as its engine sees it."""

    instance: str
    dir: Path
    """The server's folder."""
    log: Path
    """Where its output goes."""
    options: LabOptions
    ports: Ports
    progress: Progress


class Engine(ABC):
    """Prepares a server's folder, and starts and stops the server.

    The lab writes the ports, secrets and Tickproof's own settings, waits until the server answers,
    and first asks it to stop by its `stop` command.
    """

    bind_host: ClassVar[str] = "127.0.0.1"
    """The address that the server listens on."""
    reads_saves: ClassVar[bool] = True
    """Whether it can start from a world that the game saved."""
    takes_players: ClassVar[bool] = True
    """Whether it listens on the game port."""
    save_file: ClassVar[str] = "world/level.dat"
    """A file in the server's folder that each save writes."""
    first_commands: ClassVar[tuple[str, ...]] = ()
    """Commands to run once in a new lab, for settings that only a running game takes."""
    can_reset: ClassVar[bool] = False
    """Whether its process can drop the world and all else that it holds, and start anew."""
    start_seconds: ClassVar[float] = 60.0
    stop_seconds: ClassVar[float] = 30.0

    @abstractmethod
    def check(self, options: LabOptions) -> None:
        """Refuse what cannot work, before anything is fetched, written or deleted."""

    @abstractmethod
    def prepare(self, launch: Launch) -> None:
        """Fill the server's folder, once. The lab adds its own settings afterwards."""

    @abstractmethod
    def start(self, launch: Launch) -> Handle:
        """Start the server so that it outlives this process. Do not wait for it."""

    @abstractmethod
    def find(self, launch: Launch) -> Handle | None:
        """Find, by its instance id, a server whose handle was never stored."""

    @abstractmethod
    def is_alive(self, handle: Handle) -> bool:
        """Tell whether that very server still runs."""

    @abstractmethod
    def stop(self, handle: Handle, grace: float) -> None:
        """Give the server `grace` seconds to end by itself, then end it. It may be gone already."""

    def logs(self, launch: Launch, lines: int) -> str:
        """Return the last lines that the server printed."""
        try:
            with launch.log.open("rb") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES))
                found = file.read().decode(errors="replace").splitlines()
        except FileNotFoundError:
            return ""
        return "\n".join(found[max(0, len(found) - lines) :])


def load_engine(name: str) -> Engine:
    """Return the engine of that name."""
    if name not in ENGINES:
        raise BadInput(f"There is no engine {name!r}.", fix=f"Choose from {', '.join(ENGINES)}.")
    module, _, kind = ENGINES[name].partition(":")
    engine: Engine = getattr(import_module(module), kind)()
    return engine
