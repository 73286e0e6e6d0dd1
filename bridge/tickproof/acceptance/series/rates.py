"""Pass rates with their intervals."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal, Self

Outcome = Literal["passed", "failed", "unscored", "unfinished"]

_Z = NormalDist().inv_cdf(0.975)


def wilson(passed: int, scored: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share. It stays sound for few runs, and at 0 or 1."""
    centre = passed + _Z**2 / 2
    reach = _Z * math.sqrt(passed * (scored - passed) / scored + _Z**2 / 4)
    low, high = ((centre + side) / (scored + _Z**2) for side in (-reach, reach))
    return round(max(0.0, low), 4), round(min(1.0, high), 4)


@dataclass(frozen=True)
class Rate:
    """How often a group of runs passed. A family or level of None stands for all."""

    family: str | None
    level: int | None
    passed: int
    scored: int
    """The runs that passed or failed."""
    unscored: int
    unfinished: int
    rate: float | None
    interval: tuple[float, float] | None

    @classmethod
    def of(cls, family: str | None, level: int | None, outcomes: Iterable[Outcome]) -> Self:
        """Count a group's outcomes. With no scored run there is no rate."""
        counts = Counter(outcomes)
        passed, scored = counts["passed"], counts["passed"] + counts["failed"]
        share = (round(passed / scored, 4), wilson(passed, scored)) if scored else (None, None)
        return cls(family, level, passed, scored, counts["unscored"], counts["unfinished"], *share)


def rates_of(runs: Iterable[tuple[str, int, Outcome]]) -> list[Rate]:
    """Give a rate for each family and level, each family, each level, and last for all runs."""
    groups: dict[tuple[str | None, int | None], list[Outcome]] = {}
    for family, level, outcome in runs:
        for group in ((family, level), (family, None), (None, level), (None, None)):
            groups.setdefault(group, []).append(outcome)
    order = sorted(groups, key=lambda it: (it[0] is None, it[0] or "", it[1] or math.inf))
    return [Rate.of(*group, groups[group]) for group in order]
