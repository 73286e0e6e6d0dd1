"""The blocking API."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Unpack

from tickproof.api.base import ProgramLike, Result
from tickproof.api.machine import PinMethods
from tickproof.api.methods import Methods
from tickproof.api.targets import Options, new_lab, running
from tickproof.client import Subscription
from tickproof.testing.pins import PinsLike


class Bridge(Methods, PinMethods):
    """Operates one server. Any number of threads may use it at once.

    Its methods raise these kinds of `TickproofError`:
        BadInput: An argument or a file is wrong.
        Refused: The server refused the call.
        Unreachable: The server could not be reached, so the call did not run.
        OutcomeUnknown: The reply was lost, so the call may have run.
    """

    def subscribe(
        self, types: Sequence[str] | None = None, uuid: str | None = None
    ) -> Subscription:
        """Follow new audit events.

        Args:
            types: Only events of these types.
            uuid: Only events about this entity.

        Returns:
            A subscription. Use it in a `with` block, and read it with `next(timeout)`.

        Raises:
            BadInput: The connection is RCON, which cannot carry a subscription.
            Refused: The token may not subscribe, or a type is unknown.
            Unreachable: The server could not be reached.
        """
        return self._target.client().subscribe(types, uuid)

    def _do(self, work: Callable[[], Result]) -> Result:
        return work()


@contextmanager
def lab(
    fixture: str | Path | None = None,
    *,
    program: ProgramLike = None,
    name: str | None = None,
    pins: PinsLike | None = None,
    **options: Unpack[Options],
) -> Iterator[Bridge]:
    """Start a fresh lab for the length of a `with` block: loaded, frozen and with a run open.

    However the block ends, the run is closed and kept, and the server is stopped and removed.

    Args:
        fixture: A bundled fixture's name or a folder, or a structure file. Default: a void world.
        program: A public program's name, a file or a mapping. Default: the first public one.
        name: What the command line calls the lab. Default: a random name.
        pins: More names of pins and buses, as for `name_pins`.
        options: As for `tickproof up`, such as `engine="fabric", accept_eula=True`.

    Yields:
        A `Bridge` to the new lab.

    Raises:
        BadInput: The fixture, the program, the name or an option is wrong.
        Blocked: Something is missing, such as Java or consent to Minecraft's EULA.
        TickproofError: The server did not start.
    """
    with new_lab(fixture, program, name, pins, options) as target:
        yield Bridge(target)


@contextmanager
def connect(
    lab: str | None = None, *, url: str | None = None, token: str | None = None
) -> Iterator[Bridge]:
    """Use a server that is running, and leave it running.

    With no arguments it is the server of `TICKPROOF_URL`, or else the only lab that is up.

    Args:
        lab: A lab's name.
        url: In place of a lab, `ws://HOST:PORT` or `rcon://:PASSWORD@HOST:PORT`.
        token: The token to call with. A url needs one. Default: the lab's own.

    Yields:
        A `Bridge` to that server.

    Raises:
        BadInput: There is no such lab, or the arguments do not go together.
        Refused: The server does not accept the token.
        Unreachable: The server could not be reached.
    """
    with running(lab, url, token) as target:
        yield Bridge(target)
