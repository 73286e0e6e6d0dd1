"""Writing and compiling probes: users' own loggers, which run inside the server."""

import os
import re
import tempfile
from pathlib import Path
from string import Template

from tickproof.assets import probe_api_jar
from tickproof.errors import BadInput
from tickproof.formats.typed import decode, read_bytes
from tickproof.labs.javac import build_jar, files_under

_SKELETON = Path(__file__).with_name("probe_skeleton.java.txt")
_PUBLIC_CLASS = re.compile(r"^\s*public\s+(?:final\s+)?(?:class|record)\s+(\w+)", re.MULTILINE)
_API_NAMES = {"Probe", "Log", "Item", "Vector", "WorldView", "EntityView", "Map"}


def skeleton(name: str) -> str:
    """The source of a probe that explains the API and logs very little."""
    if not re.fullmatch(r"[A-Z]\w*", name, re.ASCII) or name in _API_NAMES:
        raise BadInput(
            f"{name!r} cannot be the name of a probe's class.",
            fix="Name the file like a Java class that the API does not have, such as Logger.java.",
            code="bad_argument",
        )
    return Template(_SKELETON.read_text(encoding="utf-8")).substitute(name=name)


def class_name(code: str) -> str:
    """The public class that a source declares."""
    if match := _PUBLIC_CLASS.search(code):
        return match[1]
    raise BadInput(
        "The code declares no public class.",
        fix="Start from the source that `probe new` gives.",
        code="compile_failed",
    )


def read_sources(source: Path) -> dict[str, str]:
    """The text of a .java file, or of each one in a folder, by its relative name."""
    files = files_under(source) if source.is_dir() else {source.name: source}
    sources = {
        name: decode(read_bytes(path), path)
        for name, path in files.items()
        if name.endswith(".java")
    }
    if not sources:
        raise BadInput(
            f"{source} is no .java file and holds none.",
            fix="`tickproof probe new Logger.java` writes one.",
            code="not_found",
        )
    return sources


def compile_probe(sources: dict[str, str]) -> tuple[bytes, str]:
    """A jar whose bytes depend on the sources alone, and the compiler's warnings."""
    with tempfile.TemporaryDirectory(prefix="tickproof-") as scratch:
        folder = Path(scratch)
        # Copies in plain UTF-8, since javac takes neither a BOM nor UTF-16.
        for name, text in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode(errors="replace"))
        jar = folder / "probe.jar"
        paths = [folder / name for name in sources]
        prefix = f"{folder}{os.sep}"
        try:
            warnings = build_jar(paths, [probe_api_jar()], {}, jar)
        except BadInput as error:
            raise BadInput(error.message.replace(prefix, ""), code=error.code) from None
        return jar.read_bytes(), warnings.replace(prefix, "")
