"""Build the Java projects of a checkout when their sources have changed, and only then."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tickproof.errors import Blocked
from tickproof.files import write_atomic

_ALSO_READS = {"sim": ("core",), "fabric": ("core", "stubs")}
_BUILD_FILES = ("build.gradle", "settings.gradle", "gradle.properties", "gradle")
_TIMEOUT_SECONDS = 1800
_KEEP_SECONDS = 24 * 3600


def fresh_output(root: Path, project: str, output: str) -> Path:
    """Return a copy of `mod/<project>/build/<output>` that matches the sources as they are now.

    Each state of the sources has a folder of its own, so no build touches a jar in use.
    """
    copies = root / "build" / "assets"
    copy = copies / f"{project}-{_stamp(root, project)}" / Path(output).name
    if copy.exists():
        return copy

    from filelock import FileLock, Timeout

    copies.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(root / "build" / "assets.lock", timeout=_TIMEOUT_SECONDS):
            if not copy.exists():
                _assemble(root, project)
                write_atomic(copy, (root / "mod" / project / "build" / output).read_bytes())
                _drop_old_copies(copies, project)
    except (Timeout, subprocess.TimeoutExpired, FileNotFoundError) as error:
        raise _failure(project, str(error)) from error
    return copy


def _stamp(root: Path, project: str) -> str:
    inputs = [root / name for name in _BUILD_FILES]
    for name in (project, *_ALSO_READS.get(project, ())):
        folder = root / "mod" / name
        inputs += sorted(folder.glob("*.gradle"))
        inputs += sorted(path for path in folder.glob("src/*") if path.name != "test")
    digest = hashlib.sha256()
    for path in inputs:
        for file in _files_under(path):
            status = os.stat(file)  # noqa: PTH116 (twice as quick, on every start of a lab)
            digest.update(ascii((file, status.st_size, status.st_mtime, status.st_ctime)).encode())
    return digest.hexdigest()[:16]


def _files_under(path: Path) -> Iterator[str]:
    if path.is_file():
        yield str(path)
    for folder, _, names in sorted(os.walk(path)):
        yield from (f"{folder}{os.sep}{name}" for name in sorted(names))


def _assemble(root: Path, project: str) -> None:
    """Run Gradle in a process of its own, since the toolchain lies in a package above this."""
    print(f"Building mod/{project}", file=sys.stderr, flush=True)
    search_path = [str(root / "bridge"), os.environ.get("PYTHONPATH", "")]
    result = subprocess.run(
        [sys.executable, root / "scripts" / "gradle.py", "--quiet", f":{project}:assemble"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path))},
        # Our stdin and stdout may carry a protocol or a JSON document.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        timeout=_TIMEOUT_SECONDS,
        check=False,
    )
    if result.returncode:
        raise _failure(project, "Gradle's errors are above.")


def _failure(project: str, reason: str) -> Blocked:
    return Blocked(
        f"Could not build mod/{project}. {reason}",
        fix=f"Run `./dev gradle :{project}:assemble` for the details.",
        code="build_failed",
    )


def _drop_old_copies(copies: Path, project: str) -> None:
    for folder in copies.glob(f"{project}-*"):
        if time.time() - folder.stat().st_mtime > _KEEP_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
