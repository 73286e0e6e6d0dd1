"""Editing server.properties."""

import re
from collections.abc import Mapping
from pathlib import Path

from tickproof.files import write_private

_KEY = re.compile(rb"\s*([^\s=:#!]*)")


def update_properties(path: Path, values: Mapping[str, object]) -> None:
    """Set these keys and keep all other lines. The file is private: it holds a password."""
    lines = path.read_bytes().splitlines() if path.exists() else []
    keys = {key.encode() for key in values}
    kept = [line for line in lines if (key := _KEY.match(line)) and key[1] not in keys]
    added = [f"{key}={_escaped(value)}".encode() for key, value in values.items()]
    write_private(path, b"\n".join([*kept, *added, b""]))


def _escaped(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
