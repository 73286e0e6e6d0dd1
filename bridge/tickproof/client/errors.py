"""The three ways a call can fail: it was refused, it never ran, or nobody knows."""

from collections.abc import Mapping
from typing import Any

from tickproof.errors import Blocked, TickproofError
from tickproof.formats.receipt import Receipt


class Refused(TickproofError):
    """The server said no. docs/protocol.md lists the codes.

    Attributes:
        receipt: The refusal's place in the audit log, if it was logged.
        data: All that the server gave with it, such as a batch's results so far.
    """

    def __init__(
        self,
        message: str,
        *,
        code: str = "error",
        fix: str = "",
        receipt: Receipt | None = None,
        data: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(message, fix=fix, code=code)
        self.receipt = receipt
        self.data = data or {}


class Unreachable(Blocked):
    """The call did not reach the server. It did not run, so it is safe to make again."""

    def __init__(self, message: str) -> None:
        fix = "See whether it is running with `tickproof labs`, and why not with `tickproof logs`."
        super().__init__(message, fix=fix, code="unreachable")


class OutcomeUnknown(Blocked):
    """The call was sent, and may or may not have run."""

    def __init__(self, message: str, call_id: str = "") -> None:
        fix = f"Look at the world before you repeat it, or ask `resolve` about {call_id} later."
        super().__init__(message, fix=fix, code="outcome_unknown")
        self.call_id = call_id


def unauthorized() -> Refused:
    """Describe a token that the server does not know."""
    return Refused(
        "The server does not accept this token.",
        code="unauthorized",
        fix="Use the one in the server's tickproof/evaluator.token, or one that was granted.",
    )
