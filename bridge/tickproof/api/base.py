"""What the blocking and the asyncio bridge share."""

import asyncio
import functools
import json
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from tickproof.api.positions import with_positions
from tickproof.client import Client
from tickproof.errors import BadInput
from tickproof.formats.receipt import Receipt
from tickproof.formats.spec import Pos
from tickproof.labs import Lab
from tickproof.operations import catalog
from tickproof.operations.context import Context
from tickproof.operations.display import Document
from tickproof.operations.hints import respelling_fixes, with_respelled_note
from tickproof.testing.expecting import ExpectationFailed
from tickproof.testing.machine import Machine
from tickproof.testing.pins import Pins
from tickproof.testing.positions import block_position

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
"""What a method gives: a `Result`, or a coroutine that gives one."""

ProgramLike = str | Path | Mapping[str, Any] | None
"""A public program's name, a file, or what such a file would hold."""

_CLOSING_A_RUN = {"run.close", "init"}


class Result(dict[str, Any]):
    """What an operation returned: the same object that its command prints with `--json`."""

    @property
    def receipt(self) -> Receipt:
        """The game's receipt. Work that is not one call, such as `restart`, has none."""
        if "receipt" not in self:
            raise AttributeError("this result is not that of one call, so it has no receipt")
        return Receipt.from_json(self["receipt"])


def awaitable(
    method: Callable[Concatenate[Any, P], T],
) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]:
    """Turn a blocking method into one that runs in a worker thread."""

    @functools.wraps(method)
    async def in_thread(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        __tracebackhide__ = True
        try:
            return await asyncio.to_thread(method, self, *args, **kwargs)
        except ExpectationFailed as failure:
            raise failure.with_traceback(None) from None  # The thread's frames tell a test nothing.

    return in_thread


class Target(Context):
    """Runs operations on one lab or address, over one client."""

    def __init__(self, client: Client, lab: Lab | None, test: str = "") -> None:
        super().__init__(lab_name=lab.name if lab else None)
        self._shared_client = client
        self._lab = lab
        self._test = test
        self._machine: Machine | None = None
        self._lock = threading.Lock()

    def lab(self) -> Lab:
        """Return the lab, unless only an address is known."""
        if self._lab is None:
            raise BadInput(
                "This needs a lab, and only a server's address is known.",
                fix="Give the server a lab's name with `tickproof attach`, and connect to that.",
            )
        return self._lab

    def client(self) -> Client:
        """Return the client, which all threads share."""
        return self._shared_client

    def machine(self) -> Machine:
        """Return the lab's machine, with the pins that its fixture names."""
        from tickproof.fixtures.fixture import fixture_of

        lab = self._lab
        with self._lock:
            if self._machine is None:
                pins = Pins(fixture_of(lab).spec if lab and lab.fixture_ref else None)
                test = self._test or (lab and lab.fixture) or "machine"
                self._machine = Machine(
                    self.client(), pins, lambda: lab.run_dir if lab else None, test
                )
        return self._machine

    def locate(self, pin: Any) -> Pos:
        """Return a block's position, given that or a pin's name."""
        return self.machine().pins.locate(pin) if isinstance(pin, str) else block_position(pin)

    def close(self) -> None:
        """Store what was expected of the machine, and close the connection."""
        if self._machine:
            self._machine.store()
        self._shared_client.close()

    def operate(self, name: str, args: Mapping[str, Any], loose: Sequence[Any] = ()) -> Result:
        """Run an operation that gives one result. `loose` has the positions that lack a name."""
        operation = catalog.find(name)
        args = with_positions(operation, args, loose, self.locate)
        if self._machine and name in _CLOSING_A_RUN:
            self._machine.store()
        typed = {
            key: Path(value) if value and operation.params[key].type == "path" else value
            for key, value in args.items()
        }
        with respelling_fixes(operation.params):
            result = cast("Document", operation.run(self, typed))
        return Result(with_respelled_note(result, operation.params))

    def init(self, program: ProgramLike) -> Result:
        """Run `init`, which checks a program given as data just as it does a file."""
        if not isinstance(program, Mapping):
            return self.operate("init", {"program": program and str(program)})
        with TemporaryDirectory() as scratch:
            file = Path(scratch, "program.json")
            file.write_bytes(json.dumps(program).encode())
            return self.init(file)


class BridgeBase(ABC, Generic[R]):
    """The methods that are not generated."""

    def __init__(self, target: Target) -> None:
        self._target = target

    @property
    def name(self) -> str:
        """The lab's name, as `--lab` takes it."""
        return self._target.lab().name

    @property
    def engine(self) -> str:
        """What runs the lab: `sim`, `fabric` or `container`."""
        return self._target.lab().engine

    @property
    def dir(self) -> Path:
        """The server's folder."""
        return self._target.lab().dir

    @property
    def run_dir(self) -> Path | None:
        """The open run's folder, if a run is open."""
        return self._target.lab().run_dir

    def call(self, op: str, /, **args: Any) -> R:
        """Send a server operation by its name, with its arguments as they are.

        Args:
            op: The protocol's method, such as `place`.
            args: Its arguments.

        Returns:
            The operation's value, with its `receipt`.

        Raises:
            Refused: The server refused the call.
            Unreachable: The server could not be reached, so the call did not run.
            OutcomeUnknown: The reply was lost, so the call may have run.
        """
        return self._do(lambda: Result(self._target.call(op, args)))

    def batch(
        self, calls: Iterable[tuple[str, Mapping[str, Any]]], *, expect_revision: int | None = None
    ) -> R:
        """Run several server operations between the same two ticks.

        Args:
            calls: Each operation's name and arguments.
            expect_revision: Refuse the batch unless the world is at this revision.

        Returns:
            A dict with one `receipt`, and `results`: the `op` and `value` of each.

        Raises:
            Refused: The server refused an operation. Its `data` has the `results` before that one.
            TickproofError: Otherwise as for `call`.
        """
        items = [{"op": op, "args": args} for op, args in calls]
        return self.call("batch", calls=items, expect_revision=expect_revision)

    def init(self, program: ProgramLike = None) -> R:
        """Load a program and open a new run, frozen. A run that is open is closed and kept.

        Args:
            program: A public program's name, a file or a mapping. Default: the first public one.

        Returns:
            A dict with the new `run`, its `dir`, and the `previous` run if one was closed.

        Raises:
            BadInput: The lab has no fixture, or the program is wrong.
            TickproofError: The machine is not as its fixture describes it.
        """
        return self._do(lambda: self._target.init(program))

    @abstractmethod
    def _do(self, work: Callable[[], Result]) -> R: ...
