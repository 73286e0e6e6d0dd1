"""The audit log's events, as docs/protocol.md defines them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from tickproof.errors import BadInput
from tickproof.formats.jsonl import parse_object, read_lines

VERSION = 2
_KNOWN_VERSIONS = range(1, VERSION + 1)


class Event(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    """One line of the audit log."""

    v: int
    seq: int
    prev: str
    wall: int
    """Unix milliseconds."""
    time: int
    """Game time."""
    engine: str
    session: str
    phase: str
    type: str
    during: str | None
    """The call that was running."""
    cause: int | None
    """The parent event."""
    data: dict[str, Any]
    sig: str | None = None

    def to_json(self) -> dict[str, Any]:
        """Return the event as it was logged."""
        fields = msgspec.structs.asdict(self)
        if self.sig is None:
            del fields["sig"]
        return fields


_DECODER = msgspec.json.Decoder(Event)


def decode_event(raw: bytes) -> Event:
    """Read one line, raising ValueError if it is no event of a known version."""
    try:
        event = _DECODER.decode(raw)
    except (ValueError, RecursionError):
        return _decode_slowly(raw)
    if event.v not in _KNOWN_VERSIONS:
        raise _unknown_version(event.v)
    return event


def _decode_slowly(raw: bytes) -> Event:
    # Java strings can hold a lone surrogate. msgspec refuses its escape; json does not.
    fields = parse_object(raw)
    if fields.get("v") not in _KNOWN_VERSIONS:
        raise _unknown_version(fields.get("v"))
    return msgspec.convert(fields, Event)


def _unknown_version(version: object) -> ValueError:
    return ValueError(f"it has format version {version!r}, and only 1 to {VERSION} are known")


def read_events(*paths: Path) -> Iterator[Event]:
    """Stream the events of audit files, unverified, leaving out a torn last line."""
    for path in paths:
        for line in read_lines(path):
            if line.torn:
                continue
            try:
                yield decode_event(line.raw)
            except ValueError as error:
                raise BadInput(f"{path}:{line.number} is not an audit event: {error}.") from error
