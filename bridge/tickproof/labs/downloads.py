"""Download files that are pinned by their SHA-256, through a cache and any mirrors."""

import hashlib
import http.client
import os
import re
import time
import urllib.request
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

from tickproof.errors import BadInput, Blocked, TickproofError
from tickproof.files import HashMismatch, replacing, sha256_file
from tickproof.home import cache

Progress = Callable[[int, int | None], None]
"""Told the bytes received so far, and the total if the server states it."""

MAX_BYTES = 4 << 30
STALL_SECONDS = 30.0
TOTAL_SECONDS = 3600.0

_SCHEMES = ("https", "http", "file")
_CHUNK = 1 << 18


@dataclass(frozen=True)
class Download:
    """A file whose hash has been checked.

    Attributes:
        path: Where it lies in the cache.
        downloaded: Whether it came over the network in this call.
        url: Where it came from; None if it was in the cache.
    """

    path: Path
    downloaded: bool
    url: str | None


def cached_path(sha256: str) -> Path:
    """Return where the file with this hash is, or would be, kept."""
    if not re.fullmatch(r"[0-9a-fA-F]{64}", sha256):
        raise BadInput(f"{sha256!r} is not a SHA-256.", fix="Give 64 hex digits.", code="bad_hash")
    return cache() / "downloads" / sha256.lower()


def fetch_pinned(
    urls: Sequence[str],
    sha256: str,
    *,
    cold: bool = False,
    mirrors: Sequence[str] = (),
    progress: Progress | None = None,
) -> Download:
    """Return the file with this hash, from the cache unless `cold`, else from the first good URL.

    A mirror is a URL or folder that holds files under the last part of their URL, or under their
    hash. `mirrors`, or else those in `TICKPROOF_MIRROR`, are used instead of `urls`.

    Raises:
        HashMismatch: No source had the file, and one served something else.
        Blocked: No source could be reached.
    """
    path = cached_path(sha256)
    if not cold and path.is_file() and sha256_file(path) == path.name:
        return Download(path, downloaded=False, url=None)
    path.parent.mkdir(parents=True, exist_ok=True)
    failures: dict[str, Exception] = {}
    for url in _sources(urls, path.name, mirrors):
        try:
            _download(url, path, progress)
        except (OSError, ValueError, http.client.HTTPException, HashMismatch) as error:
            failures[url] = error
        else:
            return Download(path, downloaded=urlsplit(url).scheme != "file", url=url)
    raise _nothing_worked(urls, path, failures)


def _sources(urls: Sequence[str], sha256: str, mirrors: Sequence[str]) -> list[str]:
    mirrors = mirrors or [m.strip() for m in os.environ.get("TICKPROOF_MIRROR", "").split(",")]
    bases = [_as_url(mirror).rstrip("/") for mirror in mirrors if mirror]
    names = [*dict.fromkeys(_file_name(url) for url in urls), sha256]
    return [f"{base}/{name}" for base in bases for name in names] or list(urls)


def _as_url(mirror: str) -> str:
    return mirror if "://" in mirror else Path(mirror).expanduser().absolute().as_uri()


def _file_name(url: str) -> str:
    return urlsplit(url).path.rpartition("/")[2]


def _download(url: str, path: Path, progress: Progress | None) -> None:
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES:
        raise ValueError(f"the address must start with one of {', '.join(_SCHEMES)}")
    is_local = parts.hostname in {"localhost", "127.0.0.1", "::1"}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if is_local else None))
    request = urllib.request.Request(url, headers={"User-Agent": "tickproof"})
    with opener.open(request, timeout=STALL_SECONDS) as response, replacing(path) as file:
        length = response.headers.get("Content-Length")
        actual = _copy(response, file, int(length) if length else None, progress)
        if actual != path.name:
            raise HashMismatch(f"its SHA-256 is {actual}")


def _copy(
    response: http.client.HTTPResponse, file: BinaryIO, total: int | None, progress: Progress | None
) -> str:
    digest = hashlib.sha256()
    deadline = time.monotonic() + TOTAL_SECONDS
    while chunk := response.read1(_CHUNK):
        digest.update(chunk)
        file.write(chunk)
        if file.tell() > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES:,} bytes")
        if time.monotonic() > deadline:
            raise TimeoutError(f"it took more than {TOTAL_SECONDS:.0f} s")
        if progress:
            progress(file.tell(), total)
    if total is not None and file.tell() < total:
        raise ConnectionError(f"the connection closed after {file.tell():,} of {total:,} bytes")
    return digest.hexdigest()


def _nothing_worked(
    urls: Sequence[str], path: Path, failures: dict[str, Exception]
) -> TickproofError:
    name = unquote(_file_name(urls[0])) if urls else path.name
    reasons = "".join(f"\n  {_public(url)}: {error}" for url, error in failures.items())
    message = f"Could not fetch {name} with SHA-256 {path.name}:{reasons}"
    fix = (
        f"Get {urls[0] if urls else 'the file'} another way and save it as {path}, "
        "or set TICKPROOF_MIRROR to a URL or folder that holds it."
    )
    if any(isinstance(error, HashMismatch) for error in failures.values()):
        return HashMismatch(message, fix=fix, code="hash_mismatch")
    return Blocked(message, fix=fix, code="download_failed")


def _public(url: str) -> str:
    """Leave out a password or signed query, which have no place in a message."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="").geturl()
