"""What a user can choose about a new lab."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from tickproof.errors import BadInput

_MEMORY = re.compile(r"[1-9]\d*[KMG]", re.IGNORECASE)
_PATHS = ("java", "server_dir", "world")
LAST_PORT = 65535


@dataclass(frozen=True)
class LabOptions:
    """How to start a lab. An engine refuses the options that it cannot honour."""

    engine: str = "sim"
    java: Path | None = None
    """A `java` program or its home. Default: a JDK 25, found or fetched."""
    memory: str | None = None
    """The largest heap, such as `512M` or `2G`."""
    port: int | None = None
    """The websocket's port."""
    rcon_port: int | None = None
    game_port: int | None = None
    port_range: tuple[int, int] | None = None
    """Where to find the ports that are not given, both ends included."""
    seed: int | None = None
    """The world's seed."""
    audit: bool = True
    """False logs nothing, to measure the cost. Such a lab has no runs."""
    accept_eula: bool = False
    """The user's own consent to Minecraft's EULA."""
    server_dir: Path | None = None
    """A server that the user already has. It is copied from, never written."""
    carpet: bool = False
    world: Path | None = None
    """A world folder to start from. It is copied, never written."""
    timeout: float | None = None
    """Seconds to wait for the server. Default: the engine's own bound."""

    def __post_init__(self) -> None:
        if self.memory is not None and not _MEMORY.fullmatch(self.memory):
            raise BadInput(f"{self.memory!r} is not an amount of memory.", fix="Write 512M or 2G.")
        given = [p for p in (self.port, self.rcon_port, self.game_port) if p is not None]
        for port in (*given, *(self.port_range or ())):
            if not 1 <= port <= LAST_PORT:
                raise BadInput(f"{port} is not a port.", fix=f"Choose from 1 to {LAST_PORT}.")
        if len(set(given)) < len(given):
            raise BadInput("The same port is given twice.", fix="Give each its own.")
        if self.port_range and self.port_range[0] > self.port_range[1]:
            raise BadInput("The port range is empty.", fix="Put the lower port first.")
        if self.timeout is not None and not self.timeout > 0:
            raise BadInput("The timeout must be more than 0 seconds.")

    def to_json(self) -> dict[str, Any]:
        """Return the options with absolute paths, so that a restart works from any folder."""
        data = asdict(self)
        return data | {name: _absolute(name, Path(data[name])) for name in _PATHS if data[name]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Read what `to_json` gave."""
        typed: dict[str, Any] = {name: Path(data[name]) for name in _PATHS if data.get(name)}
        if data.get("port_range"):
            typed["port_range"] = tuple(data["port_range"])
        return cls(**(data | typed))


def _absolute(option: str, path: Path) -> str:
    on_the_path = option == "java" and len(path.parts) == 1 and not path.exists()
    return str(path if on_the_path else path.expanduser().absolute())
