"""Shortens the embedded server's start with an archive of its loaded classes.

The first server of a jar writes the archive as it ends, and later ones map it. A JVM ignores an
archive that does not fit it, so none of this can keep a server from starting.
"""

import time
from contextlib import suppress
from pathlib import Path

from tickproof.files import move
from tickproof.formats.canonical import hash_json
from tickproof.home import tools

_QUIET = ("-Xlog:cds=off", "-Xlog:cds+dynamic=off")
_KEEP_SECONDS = 24 * 3600


def jvm_flags(java: Path, jar: Path, instance: str) -> list[str]:
    """Use the archive of this JVM and jar, or have this instance write a draft of it."""
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in (java, jar)]
    archive = _folder() / f"{hash_json([str(java), stamps])[:16]}.jsa"
    if archive.exists():
        return [*_QUIET, f"-XX:SharedArchiveFile={archive}"]
    try:
        archive.parent.mkdir(parents=True, exist_ok=True)
    except OSError:
        return []
    return [*_QUIET, f"-XX:ArchiveClassesAtExit={archive}.{instance}"]


def publish(instance: str) -> None:
    """Put the draft of a server that has ended in its place, and drop those of older jars."""
    with suppress(OSError):
        for draft in _folder().glob(f"*.jsa.{instance}"):
            move(draft, draft.with_suffix(""))
            for other in _folder().iterdir():
                if time.time() - other.stat().st_mtime > _KEEP_SECONDS:
                    other.unlink()


def _folder() -> Path:
    return tools() / "class-archives"
