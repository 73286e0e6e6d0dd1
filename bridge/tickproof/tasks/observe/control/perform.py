"""Making the control runs of an agent's run."""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tickproof.errors import Blocked
from tickproof.files import remove
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.spare import spare_lab
from tickproof.formats.evaluation import AGENT
from tickproof.labs import Lab
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.observe.control.comparison import (
    CONTROL,
    Finding,
    compare,
    folder_name,
    why_no_control,
)
from tickproof.tasks.observe.control.history import History
from tickproof.tasks.run import TaskRun

_LEAST_SECONDS = 60
_MOST_SECONDS = 600
# A control is cut into timelines of this size, between which its time is checked.
_TIMELINE_TICKS = 10_000
_TIMELINE_STEPS = 1000


def run_controls(lab: Lab, fixture: Fixture, out: Path) -> None:
    """Make as many controls as the lab's open run needs, each in a folder within `out`.

    Raises:
        TickproofError: A control could not be run.
    """
    run = TaskRun.read(lab.copy_log())
    actions = AgentActions(run, AGENT)
    if run.predates(CONTROL) or why_no_control(actions):
        return
    remove(out)  # An attempt that was interrupted may have left some.
    history, controls = History.read(run, actions.presses, shorten=True), list[History]()
    while compare(history, controls) is Finding.UNDECIDED:
        folder = out / folder_name(len(controls) + 1)
        _run_control(lab, fixture, run, history, folder)
        control = TaskRun.read(folder)
        controls.append(History.read(control, control.presses, shorten=False))


def _run_control(lab: Lab, fixture: Fixture, run: TaskRun, history: History, out: Path) -> None:
    seconds = _allowed_seconds(run)
    with spare_lab(lab, fixture, CONTROL, out) as spare, spare.client(actor=CONTROL) as client:
        init(spare, client, fixture, run.program)
        deadline = time.monotonic() + seconds
        for timeline in _timelines(history):
            if time.monotonic() < deadline:
                client.call("timeline", timeline)
            elif history.is_long:
                break  # The judge holds that against the agent.
            else:
                raise Blocked(f"The control run took over {seconds:.0f} s.", code="timeout")
        client.call("phase", {"phase": "post"})


def _allowed_seconds(run: TaskRun) -> float:
    """A control does a part of what the agent's server did, and never waits for the agent."""
    first, *_, last = run.events("phase")
    return min(_LEAST_SECONDS + (last.wall - first.wall) / 1000, _MOST_SECONDS)


def _timelines(history: History) -> Iterator[dict[str, Any]]:
    waiting, start = deque(_steps(history)), 0
    while waiting or start < history.ticks:
        end, steps = min(start + _TIMELINE_TICKS, history.ticks), list[dict[str, Any]]()
        while waiting and waiting[0][0] <= end:
            if len(steps) == _TIMELINE_STEPS:
                end = waiting[0][0]
                break
            tick, op, args = waiting.popleft()
            steps.append({"at": tick - start, "op": op, "args": args})
        yield {"steps": steps, "ticks": end - start}
        start = end


def _steps(history: History) -> Iterator[tuple[int, str, dict[str, Any]]]:
    aim = None
    for press in history.presses:
        if press.aim and press.aim != aim:
            aim = press.aim
            yield press.tick, "operator.aim", aim
        yield press.tick, "use", press.use
