"""A machine under test: setting its inputs, and reading and expecting its outputs."""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from tickproof.client import Client, Refused
from tickproof.client.causes import Start
from tickproof.errors import BadInput, Blocked
from tickproof.formats.expectations import Expectations, Expected, Signal, write_expectations
from tickproof.testing.cells import BlockState, bit_of, read_cells
from tickproof.testing.expecting import Expectation, ExpectationFailed, require_bits
from tickproof.testing.levers import clicks_for
from tickproof.testing.pins import Pin, Pins

__tracebackhide__ = True  # pytest then shows a failure at the test's own line.


class Machine:
    """Works a machine by its pins, and keeps what was expected of it in the open run."""

    def __init__(
        self, client: Client, pins: Pins, run_dir: Callable[[], Path | None], test: str
    ) -> None:
        self.pins = pins
        self._client = client
        self._run_dir = run_dir
        self._test = test
        self._lock = threading.Lock()
        self._kept: tuple[Path, Expectations] | None = None
        self._modelled_until = 0

    def set(self, values: Mapping[Any, object]) -> dict[str, Any]:
        """Click the levers that differ. Returns their positions as `clicked`, and the receipt."""
        signals = self._signals(values)
        steps = clicks_for(self._client, self.pins, signals)
        reply = self._client.call("timeline", {"steps": steps})
        _require_modelled(reply.value.get("not_modelled", ()))
        self._note([msgspec.structs.replace(it, role="input") for it, _ in signals], [])
        clicked = [list(step["args"]["pos"]) for step in steps if step["op"] == "use"]
        return {"clicked": clicked, "receipt": reply.receipt.to_json()}

    def read(self, pin: Pin) -> int:
        """Return the number that a pin or bus shows."""
        signal = self.pins.find(pin)
        blocks = read_cells(self._client, signal.cells)
        require_bits(signal, blocks, self.pins)
        return sum(bit_of(blocks[pos]) << place for place, pos in enumerate(signal.cells))

    def expect(self, values: Mapping[Any, object], within: int, hold: int) -> dict[str, Any]:
        """Wait for values in one timeline. Returns `reached`, `ticks` and the receipt."""
        signals = self._signals(values)
        blocks = read_cells(self._client, [pos for signal, _ in signals for pos in signal.cells])
        wanted = [Expectation.of(signal, value, blocks, self.pins) for signal, value in signals]
        until = [condition for each in wanted for condition in each.conditions()]
        wait = {"until": until, "within": within, "hold": hold}
        reply = self._client.call("timeline", {"steps": [wait]})
        outcome, last = reply.value, reply.receipt.time
        _require_modelled(outcome.get("not_modelled", ()))
        if outcome["stopped"] == "ticks":
            problem = f"The wait was cut short after {outcome['ticks']:,} ticks."
            raise BadInput(problem, fix="Lower `within` or `hold`.")
        reached = outcome["results"][0]["reached"] if outcome["results"] else within
        first = last - outcome["ticks"]
        self._note(
            [each.signal for each in wanted],
            [Expected(each.signal.name, each.value, first, last, reached) for each in wanted],
        )
        self._require_modelled_so_far()
        if outcome["stopped"] == "unmet":
            raise self._failed(wanted, outcome, last)
        return {"reached": reached, "ticks": outcome["ticks"], "receipt": reply.receipt.to_json()}

    def note_error(self, error: BaseException) -> None:
        """Record what ended a test, so that its report fails even if no expectation did."""
        self._note([], [])
        if self._kept and not isinstance(error, ExpectationFailed):
            record = self._kept[1]
            record.failure = None  # Any earlier one was caught by the test.
            record.stopped = f"{type(error).__name__}: {error}".splitlines()[0]
            record.unsupported = getattr(error, "code", None) == "unsupported"

    def store(self) -> None:
        """Write what was expected into its run, unless that is sealed by now."""
        with self._lock:
            if self._kept and self._kept[0] == self._run_dir():
                write_expectations(*self._kept)

    def _signals(self, values: Mapping[Any, object]) -> list[tuple[Signal, object]]:
        if not values:
            raise BadInput("No pin was named.", fix="Give each with its value, as in `a=1`.")
        return [(self.pins.find(pin), value) for pin, value in values.items()]

    def _failed(
        self, wanted: list[Expectation], outcome: dict[str, Any], time: int
    ) -> ExpectationFailed:
        found = {tuple(cell["pos"]): BlockState(cell["state"]) for cell in outcome["found"]}
        start = self._start()
        described = (it.failure(self._client, self.pins, found, start, time) for it in wanted)
        failures = [failure for failure in described if failure]
        if self._kept:
            self._kept[1].failure = failures[0]
        self.store()
        fix = (
            "" if outcome["ticks"] else "No tick was run. To give the machine time, pass `within`."
        )
        return ExpectationFailed(failures, fix)

    def _note(self, signals: list[Signal], expected: list[Expected]) -> None:
        if (run_dir := self._run_dir()) is None:
            return
        with self._lock:
            if self._kept is None or self._kept[0] != run_dir:
                start = self._start()
                self._kept = run_dir, Expectations(self._test, start.time)
                self._modelled_until = start.seq
            record = self._kept[1]
            known = {signal.name for signal in record.signals}
            record.signals += [signal for signal in signals if signal.name not in known]
            record.expected += expected

    def _require_modelled_so_far(self) -> None:
        """An earlier `step` of this run reports a missing rule only in its own result."""
        more = self._run_dir() is not None
        with suppress(Refused):  # The token may not read the log.
            while more:
                args = {"after": self._modelled_until, "types": ["not_modelled"]}
                page = self._client.call("events", args).value
                _require_modelled(event["data"] for event in page["events"])
                self._modelled_until, more = page["next"], page["more"]

    def _start(self) -> Start:
        """A test's ticks count from the last change of phase, which `init` ends with."""
        start, after, more = Start(0, 0), 0, True
        with suppress(Refused):  # The audit is off, or the token may not read it.
            while more:
                page = self._client.call("events", {"after": after, "types": ["phase"]}).value
                for event in page["events"]:
                    start = Start(event["seq"], event["time"])
                after, more = page["next"], page["more"]
        return start


def _require_modelled(lacks: Iterable[dict[str, Any]]) -> None:
    """Where the engine lacks a rule, neither a pass nor a failure says anything of the machine."""
    for lack in lacks:
        raise Blocked(
            "The engine does not model this: at {} {} {}, {}.".format(*lack["pos"], lack["what"]),
            fix="Run the test on the real game, with the engine fabric.",
            code="unsupported",
        )
