"""A folder of evidence as one reproducible file, and reading either."""

import shutil
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tickproof.acceptance.stages import judge
from tickproof.errors import BadInput
from tickproof.files import replacing
from tickproof.formats.citation import Citation, Stage
from tickproof.formats.run import PAGES, REPORT
from tickproof.labs.archives import unpack_zip

_MARK = b"tickproof pack "
_VERSION = b"1"
_UNIX = 3


def pack(folder: Path, out: Path) -> None:
    """Write a ZIP whose bytes depend only on the names and contents of the folder's files.

    Entries are stored, since compressors differ between systems. The folder's own report is left
    out: it is no evidence, and can be made again.
    """
    if out.resolve().is_relative_to(folder.resolve()):
        raise BadInput(f"{out} is inside the folder to pack.", fix="Choose a file outside it.")
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    with replacing(out) as file, zipfile.ZipFile(file, "w") as archive:
        archive.comment = _MARK + _VERSION
        for name, path in sorted(paths.items()):
            if path.is_symlink():
                raise BadInput(f"{path} is a link.", fix="Put the file itself there, or remove it.")
            if path.is_file() and name != REPORT and not name.startswith(f"{PAGES}/"):
                _add(archive, name, path)


def _add(archive: zipfile.ZipFile, name: str, path: Path) -> None:
    entry = zipfile.ZipInfo(name)
    entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
    entry.file_size = path.stat().st_size
    with path.open("rb") as source, archive.open(entry, "w") as target:
        shutil.copyfileobj(source, target)


@contextmanager
def opened(path: Path) -> Iterator[Path]:
    """Give a folder of evidence: the path itself, or for a pack a temporary one."""
    if not path.is_file():
        yield path
        return
    _check_version(path)
    with TemporaryDirectory(prefix="tickproof-pack-") as scratch:
        folder = Path(scratch) / "evidence"
        unpack_zip(path, folder)
        yield folder


def _check_version(path: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            comment = archive.comment
    except zipfile.BadZipFile:
        comment = b""
    if not comment.startswith(_MARK):
        raise BadInput(
            f"{path} is not a pack, or not a whole one.",
            fix="Give a folder of evidence, or the file that `tickproof run pack` made of one.",
        )
    if (version := comment.removeprefix(_MARK)) != _VERSION:
        raise BadInput(
            f"{path} has format version {version.decode(errors='replace')}, and only 1 is known.",
            fix="Read it with the version of Tickproof that wrote it.",
        )


def cite(path: Path, stage: Stage) -> Citation:
    """Recompute the verdict of the stage before, from its folder or pack, and name it."""
    with opened(path) as folder:
        judgement = judge(folder)
    if judgement.stage != stage:
        raise BadInput(
            f"{path} is the evidence of `{judgement.stage}`, and that of `{stage}` is needed.",
            fix=f"Give the folder that `tickproof {stage}` wrote, or its pack.",
        )
    return judgement.citation()
