"""What a user should know about a file: its version, what was changed, and what will not run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tickproof.formats.spec import Pos
from tickproof.structures import versions


@dataclass
class Finding:
    """Something that a structure has at one or more places."""

    what: str
    count: int
    pos: Pos
    """The first of them, in world coordinates."""

    def __str__(self) -> str:
        what = self.what.replace("minecraft:", "")
        return f"{what} ({self.count:,}), first at {' '.join(map(str, self.pos))}"


def tally(found: Iterable[tuple[str, Pos]], origin: Pos) -> list[Finding]:
    """Count what was found, by name. The positions count from `origin`."""
    findings: dict[str, Finding] = {}
    for what, (x, y, z) in found:
        if what not in findings:
            findings[what] = Finding(what, 0, (x + origin[0], y + origin[1], z + origin[2]))
        findings[what].count += 1
    return [findings[what] for what in sorted(findings)]


@dataclass(frozen=True)
class Report:
    """A structure's history, and whether it will run."""

    upgraded_from: int | None = None
    """The data version that saved it, if that is older than 26.2."""
    notes: list[Finding] = field(default_factory=list)
    """What could not be carried over as it was."""
    left_out: list[Finding] = field(default_factory=list)
    """The entities that the user asked to leave out, by id."""
    unmodelled: list[Finding] = field(default_factory=list)
    """What only the real game has rules for, by id."""
    invalid: list[Finding] = field(default_factory=list)
    """What Minecraft 26.2 does not have either, unless a mod adds it."""

    def history(self) -> Iterator[str]:
        """Yield the lines that say how the structure differs from its file."""
        if self.upgraded_from is not None:
            yield f"Upgraded from {versions.describe(self.upgraded_from)} to 26.2."
        yield from _listed("Not carried over exactly:", self.notes)
        yield from _listed("Left out, as asked:", self.left_out)

    def obstacles(self) -> Iterator[str]:
        """Yield the lines that say why `sim` cannot run it, or none if it can."""
        yield from _listed("sim does not model:", self.unmodelled)
        yield from self.unknown()

    def unknown(self) -> Iterator[str]:
        """Yield the lines on what the real game drops or refuses too, unless a mod adds it."""
        yield from _listed("Minecraft 26.2 does not have:", self.invalid)

    def ways_out(self) -> str:
        """Say what a user can do about the obstacles."""
        ways = ["Run it on the real game, with --engine fabric."] if self.unmodelled else []
        if self.unmodelled and not all(it.what.startswith("dimension") for it in self.unmodelled):
            ways.append("Or pass --without-mobs to `place` or `fixture import`.")
        if self.invalid:
            ways.append(
                "Remove or move what 26.2 does not have, or use --engine fabric with its mod."
            )
        return " ".join(ways)


def _listed(heading: str, findings: list[Finding]) -> Iterator[str]:
    if findings:
        yield heading
        yield from (f"  {finding}" for finding in findings)
