"""Build the Java projects of a checkout when their sources have changed, and only then."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from tickproof.errors import Blocked
from tickproof.files import write_atomic

_ALSO_READS = {"sim": ("core",), "fabric": ("core", "stubs")}
_BUILD_FILES = ("build.gradle", "settings.gradle", "gradle.properties", "gradle")
_TIMEOUT_SECONDS = 1800
_KEEP_SECONDS = 24 * 3600


def fresh_outputs(root: Path, project: str, outputs: Sequence[str]) -> Path:
    """Build `mod/<project>` if its sources changed, and return a folder with copies of `outputs`.

    Each state of the sources has a folder of its own, so no build overwrites a jar in use.
    """
    folder = root / "build" / "assets" / f"{project}-{_stamp(root, project)}"
    copies = {root / "mod" / project / "build" / name: folder / Path(name).name for name in outputs}
    if all(map(Path.exists, copies.values())):
        return folder

    from filelock import FileLock, Timeout

    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(root / "build" / "assets.lock", timeout=_TIMEOUT_SECONDS):
            if not all(map(Path.exists, copies.values())):
                _assemble(root, project)
                for output, copy in copies.items():
                    write_atomic(copy, output.read_bytes())
                _drop_old_copies(folder.parent, project)
    except (Timeout, subprocess.TimeoutExpired, FileNotFoundError) as error:
        raise _failure(project, str(error)) from error
    return folder


def _stamp(root: Path, project: str) -> str:
    inputs = [root / name for name in _BUILD_FILES]
    for name in (project, *_ALSO_READS.get(project, ())):
        folder = root / "mod" / name
        inputs += sorted(folder.glob("*.gradle"))
        inputs += sorted(path for path in folder.glob("src/*") if path.name != "test")
    digest = hashlib.sha256()
    for path in inputs:
        for file in _files_under(path):
            status = os.stat(file)  # noqa: PTH116 (twice as quick as Path; runs often)
            digest.update(ascii((file, status.st_size, status.st_mtime, status.st_ctime)).encode())
    return digest.hexdigest()[:16]


def _files_under(path: Path) -> Iterator[str]:
    if path.is_file():
        yield str(path)
    for folder, _, names in sorted(os.walk(path)):
        yield from (f"{folder}{os.sep}{name}" for name in sorted(names))


def _assemble(root: Path, project: str) -> None:
    """Run Gradle through a script, since this module may not import `labs`, which finds it."""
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
