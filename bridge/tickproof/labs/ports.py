"""Choosing a lab's ports."""

import os
import random
import re
import socket
from collections.abc import Mapping, Set

from tickproof.errors import BadInput
from tickproof.labs.options import LAST_PORT, LabOptions
from tickproof.labs.record import Ports

# Below the ports of outgoing connections, which could take a lab's port during a restart.
_DEFAULT_RANGE = (20000, 32000)


def parse_port_range(text: str | None, source: str = "--port-range") -> tuple[int, int] | None:
    """Read `LOW-HIGH` or `LOW:HIGH`, and return both ends, or None if there is no text.

    Raises:
        BadInput: The text is not a range of ports. The message names `source`.
    """
    if not text:
        return None
    ends = re.fullmatch(r"(\d{1,5})[-:](\d{1,5})", text.strip())
    if not ends or not 1 <= int(ends[1]) <= int(ends[2]) <= LAST_PORT:
        raise BadInput(
            f"{source}: `{text}` is not a range of ports.", fix="Write it like 27000-27099."
        )
    return int(ends[1]), int(ends[2])


def choose_ports(options: LabOptions, reserved: Set[int]) -> Ports:
    """Take the given ports, and find the others. `reserved` are those of other labs."""
    wanted = (options.port, options.rcon_port, options.game_port)
    low, high = options.port_range or default_range()
    # A random start keeps labs of different homes, which share no lock, out of each other's way.
    start = random.SystemRandom().randint(low, high)
    candidates = (*range(start, high + 1), *range(low, start))
    free = (p for p in candidates if p not in wanted and p not in reserved and _is_free(p))
    chosen = [port or next(free, 0) for port in wanted]
    if 0 in chosen:
        raise BadInput(
            f"The range {low}-{high} has too few free ports: a lab needs {len(wanted)}.",
            fix="Give a wider range, or bring another lab down.",
            code="port_in_use",
        )
    ports = Ports(*chosen)
    require_free(ports._asdict(), reserved)
    return ports


def require_free(ports: Mapping[str, int], reserved: Set[int] = frozenset()) -> None:
    """Refuse ports, given by their roles, that something else holds."""
    for role, port in ports.items():
        if port in reserved or not _is_free(port):
            raise BadInput(
                f"Port {port}, the lab's {role} port, is already in use.",
                fix="Stop what listens there, or start the lab with another port.",
                code="port_in_use",
            )


def default_range() -> tuple[int, int]:
    """Return the ports for labs that are given none: TICKPROOF_PORTS, if that is set."""
    text = os.environ.get("TICKPROOF_PORTS")
    return parse_port_range(text, "TICKPROOF_PORTS") or _DEFAULT_RANGE


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        if os.name == "posix":
            # The server sets this too, so that connections that just closed do not count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True
