"""The `signatures` check: each session signed its own part of the log, from start to end."""

from base64 import b64decode, b64encode
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.events import Event


class Sessions:
    """Follows the server sessions of a run."""

    def __init__(self) -> None:
        self.session: str | None = None
        """The session that may write the next line."""
        self._builder = CheckBuilder("signatures")
        self._first: Event | None = None
        self._key = ""
        self._torn: dict[str, Any] | None = None
        self._signed: list[Ref] = []
        self._sessions = 0

    def signed(self, event: Event, raw: bytes, ref: Ref, before: Ref) -> None:
        """Take an event of a type that is signed."""
        if self._first is None or event.type == "session_start":
            self._start(event, ref, before)
        elif event.data["key"] != self._key:
            self._builder.fail(f"{ref} is signed with another key than its session's.", ref)
        if not _has_valid_signature(event, raw):
            self._builder.fail(f"{ref} does not match its signature: it was changed.", ref)
        self._signed.append(ref)
        if event.type == "session_end":
            self.session = None

    def stray(self, ref: Ref) -> None:
        """Take an event that does not belong to the current session."""
        self._builder.fail(f"{ref} belongs to no session that was open then.", ref)

    def torn(self, raw: bytes) -> None:
        """Take a torn line, which the next session must sign."""
        self._torn = {"bytes": len(raw), "sha256": hash_bytes(raw)}

    def hook_error(self, event: Event, ref: Ref) -> None:
        """Take the news that events may have been missed."""
        hook, error = event.data.get("hook"), event.data.get("error")
        self._builder.block(f"The log is incomplete from {ref}: {hook} failed: {error}", ref)

    def check(self, *, closed: bool, last: Ref) -> Check:
        """Conclude, given the log's last line."""
        if not closed:
            self._builder.block(
                f"The log ends at {last} with no signed close: the run is still open, "
                "its server died, or the end was cut off.",
                last,
            )
        signatures = counted(len(self._signed), "signature")
        return self._builder.check(
            f"{signatures} of {counted(self._sessions, 'session')} cover every line.",
            *reversed(self._signed),
        )

    def _start(self, event: Event, ref: Ref, before: Ref) -> None:
        if self._first is None:
            self._first = event
        else:
            self._restart(self._first, event, ref, before)
        self.session, self._key, self._torn = event.session, event.data["key"], None
        self._sessions += 1

    def _restart(self, first: Event, event: Event, ref: Ref, before: Ref) -> None:
        if (event.data["instance"], event.engine) != (first.data["instance"], first.engine):
            self._builder.fail(f"{ref} starts a session of another server.", ref)
        if self._torn is not None and event.data["torn"] != self._torn:
            torn = Ref(before.file, (before.line or 0) + 1)
            self._builder.fail(f"{torn} is not the torn line that {ref} signed.", torn, ref)
        if self.session is not None:
            self._builder.block(
                f"A session ends unsigned at {before}: its server died, and events may be lost.",
                before,
                ref,
            )


def _has_valid_signature(event: Event, raw: bytes) -> bool:
    try:
        signature = b64decode(event.sig or "")
        # Encoding it again refuses the other spellings that base64 allows.
        suffix = b',"sig":"%b"}' % b64encode(signature)
        key = Ed25519PublicKey.from_public_bytes(b64decode(event.data["key"]))
        key.verify(signature, raw.removesuffix(suffix) + b"}")
    except (InvalidSignature, ValueError):
        return False
    return True
