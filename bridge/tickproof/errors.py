"""The errors that Tickproof reports to its users. Each package subclasses these."""

from typing import ClassVar


class TickproofError(Exception):
    """The base class of every error that Tickproof reports.

    Attributes:
        message: What went wrong.
        fix: What the user can do about it; may be empty.
        code: A stable name for scripts to match on.
        exit_code: What the command line exits with.
    """

    exit_code: ClassVar[int] = 1

    def __init__(self, message: str, *, fix: str = "", code: str = "error") -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix
        self.code = code

    def __str__(self) -> str:
        return f"{self.message}\n{self.fix}" if self.fix else self.message


class BadInput(TickproofError):
    """An argument, or a file that the user supplied, is wrong."""

    exit_code = 2


class Blocked(TickproofError):
    """Something that the work needs is missing: a tool, a download, consent or evidence."""

    exit_code = 3


class Interrupted(TickproofError):
    """The user pressed Ctrl-C."""

    exit_code = 130

    def __init__(self, *, fix: str = "") -> None:
        super().__init__("Interrupted.", fix=fix, code="interrupted")
