"""What a trial expected of its build, in the form that the report draws."""

from tickproof.client import Client, Reply
from tickproof.client.causes import Start, explain_cell
from tickproof.formats.expectations import Expectations, Failure
from tickproof.formats.trial import Trial
from tickproof.tasks.build.plan import plan_of
from tickproof.tasks.build.results import Mismatch, results_of
from tickproof.tasks.build.signals import expected_of, signal_of, signals_of


def expectations_of(client: Client, trial: Trial, done: Reply) -> Expectations:
    """Return them for a plan's last reply. The server is asked for the cause of any failure."""
    results = list(results_of(trial, plan_of(trial), done.value))
    origin = (0, 0, 0) if trial.world_positions else trial.origin
    start = Start(done.receipt.first_seq - 1, done.receipt.time - done.value["ticks"], origin)
    expected = [each for result in results for each in expected_of(trial, result, start.time)]
    wrong = results[-1].mismatch
    failure = _failure(client, trial, wrong, start) if wrong else None
    return Expectations("build", start.time, list(signals_of(trial)), expected, failure)


def _failure(client: Client, trial: Trial, wrong: Mismatch, start: Start) -> Failure:
    pos, time = trial.in_world(wrong.pos), start.time + wrong.tick
    cause, seq = explain_cell(client, pos, start, until=time)
    place = trial.spelt(wrong.pos)
    place = wrong.pin if wrong.pin.endswith(place) else f"{wrong.pin} at {place}"
    words = f"it {wrong.expected}", f"that it {wrong.actual}"
    return Failure(wrong.tick, time, signal_of(trial, wrong.pin), place, pos, *words, cause, seq)
