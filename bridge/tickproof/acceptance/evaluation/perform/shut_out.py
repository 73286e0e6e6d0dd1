"""Ending an agent's access to its server, within a bounded time whatever it has done to it."""

import time
from contextlib import suppress
from typing import Any

from tickproof.errors import TickproofError
from tickproof.formats.evaluation import AGENT
from tickproof.labs import Lab
from tickproof.tasks.perform import TaskPerformer

_SECONDS = 40
"""With the 10 s that a stuck server takes to be killed, this stays within a minute."""


def shut_out(lab: Lab, task: TaskPerformer, actor: str) -> None:
    """Revoke the agent's token, let the machine come to rest, and end the experiment.

    Raises:
        TickproofError: The server failed or took too long, and has been stopped.
    """
    deadline = time.monotonic() + _SECONDS

    def call(op: str, /, **args: object) -> Any:
        return client.call(op, args, timeout=max(0, deadline - time.monotonic())).value

    try:
        with lab.client(actor=actor) as client:
            call("token.revoke", name=AGENT)
            # What the agent set moving may finish, so that the oracle can be read.
            call("step", ticks=task.fixture.spec.ready.rest_ticks, until="rest")
            task.wind_down(lab, call)
            call("phase", phase="post")
            for probe in call("probe.list")["probes"]:
                call("probe.unload", name=probe["name"])
    except TickproofError:
        with suppress(TickproofError):
            lab.halt()
        raise
