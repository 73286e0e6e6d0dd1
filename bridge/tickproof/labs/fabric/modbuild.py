"""Build a user's own Fabric mod against the jars of a server, with no Gradle or Loom."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tickproof.errors import BadInput
from tickproof.labs.fabric import mods
from tickproof.labs.fabric.linkcheck import server_jars
from tickproof.labs.javac import build_jar, files_under


def build_mod(source: Path, server: Path, out: Path | None) -> tuple[Path, str]:
    """Build the mod in `source`, to `out` or else `<id>.jar`; return that and any warnings."""
    files = _files_of(source)
    if mods.METADATA not in files:
        raise BadInput(
            f"{source} has no {mods.METADATA}.",
            fix="Put it beside the sources, or in src/main/resources with them in src/main/java.",
            code="not_a_mod",
        )
    mod_id, _ = mods.read_metadata(files[mods.METADATA].read_bytes(), files[mods.METADATA])
    sources = [path for path in files.values() if path.suffix == ".java"]
    if not sources:
        raise BadInput(f"{source} has no .java file.", code="not_a_mod")
    out = (out or Path(f"{mod_id}.jar")).resolve()
    resources = {name: path for name, path in files.items() if _is_resource(name, path, out)}
    # The deployed build of the same mod would stand in for a class that has since been deleted.
    jars = [jar for jar in server_jars(server) if jar != server / "mods" / f"{mod_id}.jar"]
    with tempfile.TemporaryDirectory(prefix="tickproof-") as scratch:
        nested = [inner for jar in jars for inner in _extract_nested(jar, Path(scratch))]
        return out, build_jar(sources, [*jars, *nested], resources, out)


def _files_of(source: Path) -> dict[str, Path]:
    main = source / "src" / "main"
    if main.is_dir():
        return files_under(main / "java") | files_under(main / "resources")
    return files_under(source)


def _is_resource(name: str, path: Path, out: Path) -> bool:
    is_earlier_build = path.resolve() == out or (path.suffix == ".jar" and "/" not in name)
    return path.suffix != ".java" and not is_earlier_build


def _extract_nested(jar: Path, scratch: Path) -> Iterator[Path]:
    """Fabric API keeps its modules, and Loader MixinExtras, in jars within its jar."""
    with zipfile.ZipFile(jar) as archive:
        for name in archive.namelist():
            if name.startswith("META-INF/jars/") and name.endswith(".jar"):
                inner = Path(tempfile.mkdtemp(dir=scratch)) / "nested.jar"
                with archive.open(name) as content, inner.open("wb") as file:
                    shutil.copyfileobj(content, file)
                yield inner
