"""A lab's mods, each recorded by hash, so that what ran is what was deployed."""

import json
import re
import shutil
import zipfile
from pathlib import Path
from typing import Literal

import msgspec

from tickproof.errors import BadInput, TickproofError
from tickproof.files import replacing, sha256_file, write_atomic
from tickproof.formats import typed

METADATA = "fabric.mod.json"
OURS = "tickproof"
FABRIC_API = "fabric-api"
REQUIRED = (OURS, FABRIC_API)

_MOD_ID = re.compile(r"[a-z][a-z0-9_-]{1,63}")


class Mod(msgspec.Struct, frozen=True):
    """A deployed mod. It lies in `mods/<id>.jar`, so a new build replaces the old."""

    id: str
    version: str
    sha256: str
    size: int


class _Record(msgspec.Struct):
    version: Literal[1]
    mods: list[Mod]


def identify(jar: Path) -> Mod:
    """Read a jar's mod id, version and hash."""
    try:
        with zipfile.ZipFile(jar) as archive:
            mod_id, version = read_metadata(archive.read(METADATA), jar)
    except (OSError, zipfile.BadZipFile, KeyError) as error:
        raise _not_a_mod(jar, error) from error
    return Mod(mod_id, version, sha256_file(jar), jar.stat().st_size)


def read_metadata(content: bytes, source: Path) -> tuple[str, str]:
    """Return the id and version in a `fabric.mod.json`."""
    try:
        # Loader, too, allows raw line breaks in a description.
        metadata = json.loads(content, strict=False)
        mod_id, version = str(metadata["id"]), str(metadata["version"])
    except (ValueError, TypeError, KeyError) as error:
        raise _not_a_mod(source, error) from error
    if not _MOD_ID.fullmatch(mod_id):
        raise _not_a_mod(source, f"the id {mod_id!r} does not match {_MOD_ID.pattern}")
    return mod_id, version


def deployed(server: Path) -> list[Mod]:
    """Return the mods on record."""
    record = _record_file(server)
    return typed.read(record, _Record).mods if record.exists() else []


def jar_of(server: Path, mod: Mod) -> Path:
    """Return where a deployed mod lies."""
    return server / "mods" / f"{mod.id}.jar"


def deploy(server: Path, jar: Path) -> Mod:
    """Copy a mod into a stopped server and record it, in place of any with the same id."""
    mod = identify(jar)
    with replacing(jar_of(server, mod)) as target, jar.open("rb") as source:
        shutil.copyfileobj(source, target)
    _record(server, [*(other for other in deployed(server) if other.id != mod.id), mod])
    return mod


def remove(server: Path, mod: Mod) -> None:
    """Take a mod out of a stopped server and off the record."""
    jar_of(server, mod).unlink(missing_ok=True)
    _record(server, [other for other in deployed(server) if other.id != mod.id])


def require_as_recorded(server: Path) -> None:
    """Refuse a `mods/` folder that differs from the record in any jar."""
    recorded = {jar_of(server, mod): mod for mod in deployed(server)}
    present = {path for path in (server / "mods").rglob("*") if path.suffix.lower() == ".jar"}
    problems = [f"{jar.name} is unrecorded" for jar in sorted(present - recorded.keys())]
    for jar, mod in recorded.items():
        if not jar.is_file():
            problems.append(f"{jar.name} is missing")
        elif (actual := sha256_file(jar)) != mod.sha256:
            problems.append(f"{jar.name} was swapped: its SHA-256 is {actual}, not {mod.sha256}")
    if problems:
        raise TickproofError(
            f"The jars in {server / 'mods'} are not the ones deployed:\n  " + "\n  ".join(problems),
            fix="Install a mod with `tickproof jar deploy FILE`, and delete any other copy of it.",
            code="jar_mismatch",
        )


def _record_file(server: Path) -> Path:
    return server / "tickproof" / "mods.json"


def _record(server: Path, mods: list[Mod]) -> None:
    record = _Record(1, sorted(mods, key=lambda mod: mod.id))
    write_atomic(_record_file(server), msgspec.json.format(msgspec.json.encode(record)))


def _not_a_mod(source: Path, reason: object) -> BadInput:
    return BadInput(
        f"{source} is not a Fabric mod: {reason}.",
        fix=f"A mod is a jar with a {METADATA} that states its id and version.",
        code="not_a_mod",
    )
