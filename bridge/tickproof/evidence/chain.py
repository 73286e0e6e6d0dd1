"""Following a hash chain, and naming the place where it breaks."""

from tickproof.evidence.checks import Ref

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError)
"""What reading a record raises if it does not have the shape of its type."""


class Damage(Exception):
    """A file was altered. Nothing after this place can be trusted."""

    def __init__(self, reason: str, *refs: Ref) -> None:
        super().__init__(reason)
        self.reason = reason
        self.refs = refs


class Chain:
    """Checks that each line has the next `seq` and holds the hash of the line before."""

    def __init__(self) -> None:
        self.head: str | None = None
        """The hash of the last line."""
        self._seq = 0
        self._file = ""
        self._line = 0

    def link(self, file: str, line: int, sha256: str, seq: int, prev: str) -> None:
        """Take the next line by its hash, or raise Damage."""
        if (prev != self.head or seq != self._seq + 1) and self.head is not None:
            raise self._damage(Ref(file, line), seq)
        self.head = sha256
        self._seq, self._file, self._line = seq, file, line

    def _damage(self, here: Ref, seq: int) -> Damage:
        before = Ref(self._file, self._line)
        if seq == self._seq + 1:
            return Damage(
                f"{before} does not have the hash that {here} holds for it: "
                "one of the two was changed.",
                before,
                here,
            )
        return Damage(
            f"{here} has seq {seq} where {self._seq + 1} is due: "
            "a line was dropped, added, moved or changed there.",
            here,
            before,
        )
