"""Install a tool by name from conda-forge. Neither conda nor root is needed."""

import shutil
import sys
from pathlib import Path

from tickproof.errors import Blocked
from tickproof.home import tools

_TIMEOUT_SECONDS = 1800
_COMPLETE = ".complete"


def installed(package: str, version: str) -> Path | None:
    """Return the prefix that an earlier `provision` filled, if it finished."""
    prefix = _prefix(package, version)
    return prefix if (prefix / _COMPLETE).exists() else None


def provision(package: str, version: str, *, fix: str, alone: bool = False) -> Path:
    """Return a prefix that holds the package, installing it on first use.

    `fix` tells the user how to do without the download. `alone` leaves out the dependencies.
    """
    from filelock import FileLock, Timeout

    prefix = _prefix(package, version)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(f"{prefix}.lock", timeout=_TIMEOUT_SECONDS):
            if not installed(package, version):
                print(f"Fetching {package} {version} into {prefix}", file=sys.stderr, flush=True)
                shutil.rmtree(prefix, ignore_errors=True)
                _run_install(package, version, prefix, alone=alone, fix=fix)
                (prefix / _COMPLETE).touch()
    except Timeout as error:
        raise Blocked(
            f"Another process is still installing {package} into {prefix}.",
            fix=fix,
            code="provision_failed",
        ) from error
    return prefix


def _prefix(package: str, version: str) -> Path:
    return tools() / f"{package}-{version}"


def _run_install(package: str, version: str, prefix: Path, *, alone: bool, fix: str) -> None:
    import asyncio

    try:
        asyncio.run(asyncio.wait_for(_install(package, version, prefix, alone), _TIMEOUT_SECONDS))
    except Exception as error:  # rattler's errors share no base class
        raise Blocked(
            f"Could not install {package} {version} from conda-forge: {str(error) or 'timed out'}",
            fix=fix,
            code="provision_failed",
        ) from error


async def _install(package: str, version: str, prefix: Path, alone: bool) -> None:
    from rattler import VirtualPackage, install, solve

    records = await solve(
        ["conda-forge"], [f"{package}={version}"], virtual_packages=VirtualPackage.detect()
    )
    if alone:
        records = [record for record in records if record.name.normalized == package]
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {megabytes:.0f} MB from conda-forge", file=sys.stderr, flush=True)
    await install(records, prefix, show_progress=sys.stderr.isatty())
