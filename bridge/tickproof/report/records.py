"""Raw lines for the page, compressed in blocks that it unpacks only when one is shown."""

import gzip
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from tickproof.evidence import Ref
from tickproof.formats.canonical import blank_tokens
from tickproof.formats.jsonl import read_lines
from tickproof.formats.run import FOLLOW_UP, RunFolder

_BLOCK_LINES = 500
_LONGEST_LINE = 50_000


def pack(*paths: Path, limit: int | None = None) -> dict[str, Any]:
    """Pack the whole lines of some files, or the first `limit` of them."""
    whole = (line.raw for path in paths for line in read_lines(path) if not line.torn)
    texts = map(_text, islice(whole, limit))
    blocks = []
    while block := list(islice(texts, _BLOCK_LINES)):
        packed = gzip.compress("\n".join(block).encode(), compresslevel=3, mtime=0)
        blocks.append(b64encode(packed).decode())
    return {"linesPerBlock": _BLOCK_LINES, "blocks": blocks}


def excerpts(folder: RunFolder, refs: Iterable[Ref]) -> Iterator[tuple[str, str]]:
    """Give the text at each place that is no intact event, such as a damaged line."""
    paths = [*folder.audit_files(), *folder.dir.iterdir(), *(folder.dir / FOLLOW_UP).rglob("*")]
    files = {path.relative_to(folder.dir).as_posix(): path for path in paths if path.is_file()}
    for ref in {ref: None for ref in refs if ref.seq is None and ref.file in files}:
        if ref.line is None:
            yield str(ref), excerpt(files[ref.file])
        else:
            for line in islice(read_lines(files[ref.file]), ref.line - 1, ref.line):
                yield str(ref), _text(line.raw)


def excerpt(path: Path) -> str:
    """Give a file's text, or the start of a long one."""
    with path.open("rb") as file:
        return _text(file.read(_LONGEST_LINE + 1))


def _text(raw: bytes) -> str:
    text = blank_tokens(raw.decode(errors="replace"))
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}... (cut short)"
