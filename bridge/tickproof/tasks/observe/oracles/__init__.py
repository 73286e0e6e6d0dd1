"""What each kind of oracle means. A new kind is a module here, and a branch in `oracle_of`."""

from tickproof.formats.spec import CartsOracle, CombinationOracle, ContainersOracle, Spec
from tickproof.tasks.observe.oracles.base import (
    OUTPUT,
    Match,
    Observation,
    Oracle,
    Transient,
    text_of,
)
from tickproof.tasks.observe.oracles.carts import CartOrder, answered_carts
from tickproof.tasks.observe.oracles.combination import Combination
from tickproof.tasks.observe.oracles.containers import Containers
from tickproof.tasks.run import TaskRun

__all__ = [
    "OUTPUT",
    "Match",
    "Observation",
    "Oracle",
    "Transient",
    "answered_carts",
    "oracle_of",
    "read_oracle",
    "text_of",
]


def oracle_of(spec: Spec) -> type[Oracle] | None:
    """Return the class for a fixture's oracle, if it has one."""
    match spec.oracle:
        case CartsOracle():
            return CartOrder
        case ContainersOracle():
            return Containers
        case CombinationOracle():
            return Combination
    return None


def read_oracle(analysis: TaskRun) -> Oracle | None:
    """Return a run's oracle, if it has a fixture and that has one."""
    kind = analysis.spec and oracle_of(analysis.spec)
    return kind(analysis) if kind else None
