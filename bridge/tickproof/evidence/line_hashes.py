"""The hashes of a file's lines. They are a third of verifying, so a large file's get a core.

This module is also the helper process, and so imports nothing of Tickproof.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import chain, repeat
from pathlib import Path

LARGE_BYTES = 16 << 20

_DIGITS = 64
_BLOCK_BYTES = 1 << 18


@contextmanager
def line_hashes(path: Path) -> Iterator[Iterator[str]]:
    """Give each line's hash without its LF, and an empty text wherever the caller must hash it."""
    helper = _start_helper(path)
    if helper is None:
        yield repeat("")
        return
    with helper:
        try:
            yield chain(chain.from_iterable(_blocks(helper)), repeat(""))
        finally:
            helper.kill()


def _start_helper(path: Path) -> subprocess.Popen[bytes] | None:
    if path.stat().st_size < LARGE_BYTES or os.cpu_count() == 1 or not sys.executable:
        return None
    try:
        return subprocess.Popen(
            [sys.executable, "-I", "-S", __file__, path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError:
        return None


def _blocks(helper: subprocess.Popen[bytes]) -> Iterator[list[str]]:
    while helper.stdout and (text := helper.stdout.read(256 * _DIGITS).decode()):
        yield [text[end - _DIGITS : end] for end in range(_DIGITS, len(text) + 1, _DIGITS)]


def _print_hashes(path: Path) -> None:
    with path.open("rb") as file:
        while lines := file.readlines(_BLOCK_BYTES):
            sys.stdout.write("".join([sha256(line[:-1]).hexdigest() for line in lines]))


if __name__ == "__main__":
    _print_hashes(Path(sys.argv[1]))
