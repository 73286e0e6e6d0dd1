"""A trial's pins as the signals of a waveform, and what each case expected of them."""

from collections.abc import Iterator, Mapping

from tickproof.formats.expectations import Expected, Signal
from tickproof.formats.spec.behaviours import Door, Items
from tickproof.formats.trial import Trial
from tickproof.tasks.build.cases import Contents, Lamps, Opening
from tickproof.tasks.build.results import CaseResult

_DOOR = "door"


def signals_of(trial: Trial) -> Iterator[Signal]:
    """Give the inputs, then the lamps, and then a door's opening or the containers."""
    for name, bus in _buses(trial, trial.inputs).items():
        yield Signal(name, [trial.in_world(trial.inputs[pin]) for pin in bus], "input")
    # A case may expect only some lamps of a bus, and fails at one, so each also has its own.
    lamps = _buses(trial, trial.outputs) | {pin: [pin] for pin in trial.outputs}
    for name, bus in lamps.items():
        yield Signal(name, [trial.in_world(trial.outputs[pin]) for pin in bus])
    match trial.task.behaviour:
        case Door(opening=opening):
            yield Signal(_DOOR, [trial.in_world(pos) for pos in opening])
        case Items(containers=containers):
            yield from (Signal(name, [trial.in_world(pos)]) for name, pos in containers.items())


def signal_of(trial: Trial, pin: str) -> str:
    """Return the name of the signal that shows a mismatch's pin."""
    return _DOOR if isinstance(trial.task.behaviour, Door) else pin


def expected_of(trial: Trial, result: CaseResult, start: int) -> Iterator[Expected]:
    """Give what one case expected. `start` is the game time at which the cases began."""
    first, last = start + result.start, start + result.end

    def within(timeout: int) -> int:
        # A case that passed ends once its outputs have held, which may be before the timeout.
        return min(timeout, last - first) if result.delay is None else result.delay + 1

    match result.planned.case.expected:
        case Lamps(lit, timeout):
            for name, bus in (_buses(trial, lit) | {pin: [pin] for pin in lit}).items():
                value = sum(lit[pin] << place for place, pin in enumerate(bus))
                yield Expected(name, value, first, last, within(timeout))
        case Opening(closed, timeout):
            yield Expected(_DOOR, "closed" if closed else "empty", first, last, within(timeout))
        case Contents(_, items):
            for name, counts in items.items():
                words = (f"{n} {it.removeprefix('minecraft:')}" for it, n in counts.most_common())
                yield Expected(name, ", ".join(words) or "nothing", first, last, last - first)


def _buses(trial: Trial, pins: Mapping[str, object]) -> dict[str, list[str]]:
    """The buses that some pins make up, and then each pin that is in none."""
    buses = {name: bus for name, bus in trial.task.buses.items() if set(bus) <= set(pins)}
    joined = {pin for bus in buses.values() for pin in bus}
    return buses | {pin: [pin] for pin in pins if pin not in joined}
