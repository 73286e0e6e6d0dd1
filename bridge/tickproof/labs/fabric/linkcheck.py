"""Check our mod against the real game, Loader and Fabric API, before any of it is loaded."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec

from tickproof import assets
from tickproof.errors import TickproofError
from tickproof.labs.toolchain import BRIEF_JVM, Jdk, run_tool

_CHECKER = "dev.tickproof.fabric.link.LinkCheck"
_TIMEOUT_SECONDS = 300


class Problem(msgspec.Struct, frozen=True):
    """A class, member or mixin target that the mod names and the server lacks."""

    name: str
    problem: str
    used_by: str
    optional: bool

    def __str__(self) -> str:
        optional = ", optional" if self.optional else ""
        return f"{self.problem}: {self.name} (used by {self.used_by}{optional})"


class LinkReport(msgspec.Struct, frozen=True):
    """`ok` means that every required reference links; optional ones may still be listed."""

    version: Literal[1]
    ok: bool
    checked: int
    problems: list[Problem]


def server_jars(server: Path) -> list[Path]:
    """Return the jars of the game, its libraries and its mods."""
    patterns = ("versions/**/*.jar", "libraries/**/*.jar", "mods/*.jar")
    return [jar for pattern in patterns for jar in sorted(server.glob(pattern))]


def require_links(server: Path, jdk: Jdk, extra_jars: Sequence[Path] = ()) -> LinkReport:
    """Refuse a server that lacks anything our mod needs, naming each such thing."""
    report = _check_links(server, jdk, extra_jars)
    if not report.ok:
        raise TickproofError(
            "The Tickproof mod does not fit this server:\n  "
            + "\n  ".join(map(str, report.problems)),
            fix="Use the pinned versions. If these are they, please report this list.",
            code="link_failed",
        )
    return report


def _check_links(server: Path, jdk: Jdk, extra_jars: Sequence[Path]) -> LinkReport:
    result = run_tool(
        [jdk.java, *BRIEF_JVM, "-cp", assets.fabric_jar(), _CHECKER, server, *extra_jars],
        _TIMEOUT_SECONDS,
    )
    try:
        return msgspec.json.decode(result.stdout, type=LinkReport)
    except msgspec.DecodeError as error:
        reason = result.stderr.decode(errors="replace").strip() or error
        raise TickproofError(f"The link check did not run: {reason}", code="link_failed") from error
