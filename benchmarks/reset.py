"""Resetting the lab that tests share, beside starting a new one."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing

from benchmarks.measure import ROM, Row, alternate
from tickproof.api.sharing import SharedLab
from tickproof.api.targets import ready_lab
from tickproof.labs import Lab

_RESETS_A_TURN = 10


def rows() -> Iterator[Row]:
    """Both end with the ROM loaded, frozen and in a run of its own."""
    with closing(SharedLab()) as shared:

        def reset() -> Lab:
            return shared.take(ROM.name, None, "shared", {})

        def start() -> Lab:
            return ready_lab(ROM.name, None, "new", {})

        def resets() -> float:
            times = [_seconds_to_get(reset, shared.give_back) for _ in range(_RESETS_A_TURN)]
            return sum(times) / _RESETS_A_TURN

        pairs = alternate(
            resets, lambda: _seconds_to_get(start, lambda lab: lab.down(remove=True)), turns=7
        )
    yield Row("Resetting a shared lab", "`up` and `init`", 1 / 20, pairs)


def _seconds_to_get(get: Callable[[], Lab], finish: Callable[[Lab], object]) -> float:
    """The lab is then used and finished, which is not timed."""
    start = time.perf_counter()
    lab = get()
    taken = time.perf_counter() - start
    try:
        with lab.client() as client:
            client.call("use", {"pos": ROM.spec.inputs[0].pos})
            client.call("step", {"ticks": 20})
    finally:
        finish(lab)
    return taken
