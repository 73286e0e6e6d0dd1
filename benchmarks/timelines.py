"""Ticks a second on published builds: one timeline, beside polling and beside a bare step."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import msgspec

from benchmarks.measure import Row, running_lab, seconds
from tests.build_tasks.published import MACHINES, build_of, read, task_of
from tickproof.client import Client
from tickproof.client.rcon import Rcon
from tickproof.formats.spec.plot import watched_region
from tickproof.formats.trial import Trial
from tickproof.labs import Lab
from tickproof.nbt.box import Box
from tickproof.tasks.build.plan import plan_of
from tickproof.testing.clearing import ScratchWorld

WARM_UP_ROUNDS = 10
TURNS = 5
MOST_POLLS = 100_000


@dataclass
class Times:
    """The seconds of all builds in one turn."""

    timeline: float = 0
    polling: float = 0
    step: float = 0


class Bench:
    """One audited lab, on which each build is placed afresh for each measurement."""

    def __init__(self, lab: Lab, client: Client, over_rcon: Client) -> None:
        self._lab, self._client, self._over_rcon = lab, client, over_rcon
        self._world = ScratchWorld(client)
        address = over_rcon.address
        self.rcon = Rcon(address.host, address.password, address.port)

    def turn(self, trials: list[Trial], *, polls: bool = True) -> Times:
        """Run each build's cases in all three ways."""
        times = Times()
        for trial in trials:
            self._measure(trial, times, polls=polls)
        return times

    def _measure(self, trial: Trial, times: Times, *, polls: bool) -> None:
        client, result = self._client, dict[str, Any]()
        with self._placed(trial) as script:
            times.timeline += seconds(lambda: result.update(client.call("timeline", script).value))
        if result["stopped"] != "end":
            raise RuntimeError(f"A build failed its cases: {result['found']}")
        with self._placed(trial):
            times.step += seconds(lambda: client.call("step", {"ticks": result["ticks"]}))
        if polls:
            with self._placed(trial):
                times.polling += seconds(lambda: self._poll(trial, script, result["results"]))

    @contextmanager
    def _placed(self, trial: Trial) -> Iterator[dict[str, Any]]:
        """Bring a build to the start of its cases in an open run, and give their timeline."""
        plot, client = watched_region(trial.origin, trial.task.size), self._client
        self._world.clear(Box(plot.corner, plot.opposite))
        client.call("watch", {"regions": [msgspec.to_builtins(plot)]})
        client.call("operator.spawn", {"name": "Judge", "pos": plot.opposite, "reach": 256})
        self._lab.open_run(client=client)
        *preparing, (_, script) = plan_of(trial).calls
        for op, args in preparing:
            client.call(op, args)
        yield script
        self._lab.close_run(client=client)

    def _poll(self, trial: Trial, script: dict[str, Any], results: list[dict[str, Any]]) -> None:
        """Make the same clicks at the same ticks, and test the cells that matter after each."""
        outputs = [trial.in_world(pos) for pos in trial.outputs.values()]
        now, time = 0, self.rcon.command("time query gametime")
        for step, result in zip(script["steps"], results, strict=True):
            cells = [it["pos"] for it in step.get("until", ())] or outputs
            for _ in range(result["tick"] - now):
                time = self._step_from(time)
                for x, y, z in cells:
                    self.rcon.command(f"execute if block {x} {y} {z} air")
            now = result["tick"]
            if "op" in step:
                self._over_rcon.call(step["op"], step["args"])

    def _step_from(self, time: str) -> str:
        """The game does not say when a step is over, so its clock is read until it has moved."""
        self.rcon.command("tick step 1")
        for _ in range(MOST_POLLS):
            if (now := self.rcon.command("time query gametime")) != time:
                return now
        raise RuntimeError("The clock did not move.")


def rows() -> Iterator[Row]:
    """Two rows for all the builds together. They need the corpus."""
    trials = [_trial(path.name) for path in sorted(MACHINES.glob("builds/*.json"))]
    if not trials:
        print("The timelines need TICKPROOF_CORPUS.", file=sys.stderr)
        return
    with running_lab() as lab, lab.client() as client, lab.client("rcon") as over_rcon:
        bench = Bench(lab, client, over_rcon)
        for _ in range(WARM_UP_ROUNDS):
            bench.turn(trials, polls=False)
        with bench.rcon:
            turns = [bench.turn(trials) for _ in range(TURNS + 1)][1:]
    measure = f"The cases of {len(trials)} builds as timelines"
    polled = [(it.timeline, it.polling) for it in turns]
    yield Row(measure, "Stepping and polling over RCON", 1 / 20, polled)
    stepped = [(it.timeline, it.step) for it in turns]
    yield Row(measure, "One `step` of as many ticks", 2, stepped)


def _trial(name: str) -> Trial:
    saved = read(f"builds/{name}")
    task = task_of(saved["task"])
    return Trial(Trial.VERSION, task, build_of(saved), 1, task.origin)
