"""Copy a saved world into a lab, and notice when a game has it open."""

import shutil
import sys
from pathlib import Path

from tickproof.errors import BadInput, Blocked

_LOCK = "session.lock"


def copy_world(source: Path, target: Path) -> None:
    """Copy a save, which is only read."""
    if not (source / "level.dat").is_file():
        raise BadInput(
            f"{source} is not a Minecraft save.",
            fix="Name the folder that holds level.dat.",
            code="not_a_world",
        )
    require_unlocked(source)
    ignore = shutil.ignore_patterns(_LOCK)
    shutil.copytree(source, target, ignore=ignore, copy_function=shutil.copyfile)


def require_unlocked(world: Path) -> None:
    """Refuse a world whose `session.lock` another process holds."""
    if _is_held(world / _LOCK):
        raise Blocked(
            f"Another process holds {world / _LOCK}, so a game or server has this world open.",
            fix="Close that one first. Tickproof never stops a process that it did not start.",
            code="world_locked",
        )


def _is_held(lock: Path) -> bool:
    if not lock.is_file():
        return False
    with lock.open("rb") as file:
        try:
            if sys.platform == "win32":
                file.read(1)  # Windows enforces Java's lock on every reader
            else:
                import fcntl

                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return True
    return False
