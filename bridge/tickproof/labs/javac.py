"""Compile Java sources into a jar whose bytes depend on nothing but its inputs."""

import os
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from tickproof.errors import BadInput
from tickproof.files import replacing
from tickproof.labs.toolchain import BRIEF_JVM, JAVA_VERSION, find_java, run_tool

_TIMEOUT_SECONDS = 600
_OPTIONS = ("--release", str(JAVA_VERSION), "-encoding", "UTF-8", "-g", "-proc:none")


def files_under(folder: Path) -> dict[str, Path]:
    """Return a folder's files by their names in a jar, leaving out hidden ones."""
    names = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path for name, path in names.items() if path.is_file() and "/." not in f"/{name}"}


def build_jar(
    sources: Sequence[Path], classpath: Sequence[Path], resources: Mapping[str, Path], out: Path
) -> str:
    """Write the compiled `sources` and the `resources` to `out`; return the compiler's warnings.

    Raises:
        BadInput: The sources do not compile. The message has every error, and `out` is untouched.
    """
    with tempfile.TemporaryDirectory(prefix="tickproof-") as scratch:
        classes = Path(scratch) / "classes"
        warnings = _compile(sources, classpath, classes)
        _pack({**resources, **files_under(classes)}, out)
    return warnings


def _compile(sources: Sequence[Path], classpath: Sequence[Path], classes: Path) -> str:
    classes.mkdir()
    search_path = os.pathsep.join(map(str, [*classpath, classes]))
    arguments = [*_OPTIONS, "-Xmaxerrs", "100000", "-cp", search_path, "-d", str(classes)]
    arguments += sorted(map(str, sources))
    # A file of arguments, since a server's class path is longer than Windows allows a command.
    listing = classes.with_name("arguments")
    listing.write_bytes("\n".join(map(_quoted, arguments)).encode())
    jvm_options = [f"-J{option}" for option in BRIEF_JVM]
    result = run_tool([find_java().javac, *jvm_options, f"@{listing}"], _TIMEOUT_SECONDS)
    output = (result.stdout + result.stderr).decode(errors="replace").replace("\r\n", "\n").strip()
    if result.returncode:
        raise BadInput(f"The sources do not compile:\n{output}", code="compile_failed")
    return output


def _quoted(argument: str) -> str:
    escaped = argument.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def _pack(entries: Mapping[str, Path], out: Path) -> None:
    # Stored rather than deflated, since zlib's output differs between its versions.
    with replacing(out) as file, zipfile.ZipFile(file, "w") as jar:
        for name in sorted(entries):
            entry = zipfile.ZipInfo(name, date_time=(1980, 2, 1, 0, 0, 0))
            entry.create_system = 0
            jar.writestr(entry, entries[name].read_bytes())
