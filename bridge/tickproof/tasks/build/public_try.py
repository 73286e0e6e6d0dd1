"""An agent's try of its build against the public cases, in its own plot and with its own token."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from typing import Any

import msgspec

from tickproof.client import Client, Refused
from tickproof.client.causes import events_since
from tickproof.evidence.checks import verdict_of
from tickproof.formats.build import Build
from tickproof.formats.events import Event
from tickproof.formats.expectations import Expectations
from tickproof.formats.placing import placing
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.trial import Trial
from tickproof.tasks.build.cases import PUBLIC_SEED
from tickproof.tasks.build.expecting import expectations_of
from tickproof.tasks.build.findings import measures
from tickproof.tasks.build.grading import Grade, check_refusal, check_standing, grade_cases
from tickproof.tasks.build.plan import plan_of, switching_off
from tickproof.tasks.build.taking import build_in, levers_of, trial_of
from tickproof.tasks.build.trying import clear_plot

_CALLS_AROUND_THE_PLAN = 50


@dataclass(frozen=True)
class _ServerLog:
    """The events that follow `seq`."""

    client: Client
    seq: int

    def events(self, *types: str) -> Iterator[Event]:
        streams = (events_since(self.client, self.seq, each) for each in types)
        return iter(merge(*streams, key=lambda event: event.seq))


def calls_per_try(task: BuildTask) -> int:
    """Return at least as many calls as a try makes. Each action of a timeline counts as one."""
    inputs, outputs = (dict.fromkeys(pins, (0, 0, 0)) for pins in (task.inputs, task.outputs))
    calls = plan_of(trial_of(task, Build([], inputs, outputs), PUBLIC_SEED)).calls
    actions = sum("op" in step for _, args in calls for step in args.get("steps", ()))
    return len(calls) + actions + 2 * len(inputs) + _CALLS_AROUND_THE_PLAN


def try_public_cases(client: Client) -> dict[str, Any]:
    """Do as the judge will, and then put the build back as it stood with its inputs off.

    Raises:
        Refused: The token has no plot or no try left, or it has not named its pins.
    """
    counted = client.call("build.try")
    task, answer = msgspec.convert(counted.value["task"], BuildTask), counted.value["answer"]
    for op, args in switching_off(levers_of(task, answer)):
        client.call(op, args)
    trial = trial_of(task, build_in(client.call("observe").value, task, answer), PUBLIC_SEED)
    graded, expectations = Grade(trial, _ServerLog(client, 0), check_standing(trial)), None
    if verdict_of(graded.checks) == "pass":
        try:
            graded, expectations = _run(client, trial)
        finally:
            clear_plot(client)
            client.batch(list(placing(task, trial.build, task.origin)))
    return {
        "verdict": graded.verdict,
        "reason": graded.reason,
        "engine": counted.receipt.engine,
        **measures(graded, expectations),
        "tries_left": counted.value["tries_left"],
        "receipt": counted.receipt.to_json(),
    }


def _run(client: Client, trial: Trial) -> tuple[Grade, Expectations | None]:
    clear_plot(client)
    log = _ServerLog(client, client.call("state").receipt.last_seq)
    for op, args in plan_of(trial).calls:
        try:
            done = client.call(op, args)
        except Refused as error:
            return Grade(trial, log, [check_refusal(op, error.code, error.message)]), None
    return grade_cases(trial, log, done.value, done.receipt), expectations_of(client, trial, done)
