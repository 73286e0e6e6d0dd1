"""What a trial expected of its build, in the form that the report draws."""

from collections.abc import Iterator

from tickproof.client import Client, Reply
from tickproof.client.causes import Start, explain_cell
from tickproof.formats.expectations import Expectations, Expected, Failure, Signal
from tickproof.formats.trial import Trial
from tickproof.tasks.build.cases import Lamps
from tickproof.tasks.build.plan import plan_of
from tickproof.tasks.build.results import CaseResult, Mismatch, results_of


def expectations_of(client: Client, trial: Trial, done: Reply) -> Expectations:
    """Return them for a plan's last reply. The server is asked for the cause of any failure."""
    results = list(results_of(trial, plan_of(trial), done.value))
    origin = (0, 0, 0) if trial.world_positions else trial.origin
    start = Start(done.receipt.first_seq - 1, done.receipt.time - done.value["ticks"], origin)
    expected = [each for result in results for each in _expected(trial, result, start.time)]
    wrong = results[-1].mismatch
    failure = _failure(client, trial, wrong, start) if wrong else None
    return Expectations("build", start.time, list(_signals(trial)), expected, failure)


def _signals(trial: Trial) -> Iterator[Signal]:
    task = trial.task
    for name in task.names_of(trial.inputs):
        cells = [trial.in_world(trial.inputs[pin]) for pin in task.pins_of(name)]
        if not any(name in bus for bus in task.buses.values()):
            yield Signal(name, cells, "input")
    # Lamps are expected one by one, so each has a signal of its own.
    yield from (Signal(name, [trial.in_world(pos)]) for name, pos in trial.outputs.items())


def _expected(trial: Trial, result: CaseResult, start: int) -> Iterator[Expected]:
    if isinstance(lamps := result.planned.case.expected, Lamps):
        first, last = start + result.start, start + result.end
        within = min(lamps.timeout, last - first) if result.delay is None else result.delay + 1
        for name in filter(lamps.lit.__contains__, trial.outputs):
            yield Expected(name, int(lamps.lit[name]), first, last, within)


def _failure(client: Client, trial: Trial, wrong: Mismatch, start: Start) -> Failure:
    pos, time = trial.in_world(wrong.pos), start.time + wrong.tick
    cause, seq = explain_cell(client, pos, start, until=time)
    place = trial.spelt(wrong.pos)
    place = wrong.pin if wrong.pin.endswith(place) else f"{wrong.pin} at {place}"
    words = f"it {wrong.expected}", f"that it {wrong.actual}"
    return Failure(wrong.tick, time, wrong.pin, place, pos, *words, cause, seq)
