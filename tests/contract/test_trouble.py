"""A server that is swamped, stopping or out of disk says so. Each test spoils a lab of its own."""

import json
from contextlib import suppress

import psutil
import pytest

from tests.support import wire
from tests.support.plot import SPOT, Plot, words
from tickproof import verify


@pytest.mark.slow
def test_too_many_waiting_calls_are_busy_and_a_stop_interrupts_the_rest(fresh_lab):
    def next_refusal():
        while "error" not in (reply := json.loads(link.recv(120))):
            pass
        return reply["error"]["data"]

    with wire.websocket(fresh_lab, compression=None) as link:
        for number in range(200):
            link.send(wire.request(f"step-{number}", "step", ticks=100_000))
        for number in range(34):  # Past the 64 MiB that may wait.
            link.send(wire.request(f"write-{number}", "cmd", command="x" * (2 << 20)))
        busy = next_refusal()
        with wire.rcon(fresh_lab) as console, suppress(ConnectionError):
            console.command("stop")
        while (last := next_refusal())["code"] == "busy":
            pass

    assert (busy["code"], busy.get("receipt")) == ("busy", None)
    assert (last["code"], last["receipt"]["call"][:5]) == ("interrupted", "step-")


def test_once_the_log_cannot_be_written_nothing_runs_and_the_run_cannot_pass(fresh_lab):
    pid = fresh_lab.describe()["pid"]
    if not (pid and hasattr(psutil, "RLIMIT_FSIZE")):
        pytest.skip("the size of the server's files cannot be limited here")
    with fresh_lab.client() as client:
        plot = Plot.cleared(fresh_lab, client)
        fresh_lab.open_run()
        (log,) = (fresh_lab.dir / "audit").iterdir()
        psutil.Process(pid).rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size,) * 2)
        refusals = [plot.refusal("cmd", command=f"setblock {words(SPOT)} stone") for _ in "ab"]

    assert [(each.code, each.receipt) for each in refusals] == [("audit_failed", None)] * 2
    with wire.rcon(fresh_lab) as console:
        assert "passed" in console.command(f"execute if block {words(SPOT)} air")
    closed = fresh_lab.down()
    assert (closed.digest, verify(closed.dir).verdict) == (None, "blocked")
