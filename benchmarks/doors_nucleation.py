"""The other half of doors.py: reads a case on stdin, and prints the seconds of each round."""

import json
import sys
import time
from pathlib import Path
from typing import Any

from nucleation import TickSettleMode, TickSimulation

_MODES = {
    "paste": TickSettleMode.Placement,
    "quiet": TickSettleMode.Quiet,
    "in-world": TickSettleMode.InWorld,
}


def time_case(case: dict[str, Any]) -> float:
    """Set the case up, and return the seconds that its ticks take."""
    structure = Path(case["structure"]).read_text(encoding="utf-8")
    world = TickSimulation.from_snbt(structure, _MODES[case["placement"]], *case["origin"], "")
    world.run(case["warmup"])
    start, now = time.perf_counter(), 0
    for action in case["actions"]:
        world.run(action["tick"] - now)
        world.use_block(*action["use"])
        now = action["tick"]
    world.run(case["ticks"] - now)
    return time.perf_counter() - start


if __name__ == "__main__":
    given = json.load(sys.stdin)
    print(json.dumps([time_case(given) for _ in range(int(sys.argv[1]))]))
