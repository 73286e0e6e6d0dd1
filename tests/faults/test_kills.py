"""The server or the bridge is killed in the middle of its work."""

import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.faults.seeds import seeded
from tests.faults.witness import Witness
from tests.support import wire
from tests.support.plot import SPOT, at
from tickproof.client import OutcomeUnknown, Unreachable

CALLER = """
import json, sys, uuid
from tickproof.labs import find_lab
client = find_lab(sys.argv[1]).client(sys.argv[2])
while True:
    reply = client.call("cmd", {"command": sys.argv[3] + uuid.uuid4().hex})
    print(json.dumps({"receipt": reply.receipt.to_json()}), flush=True)
"""


def single_calls(witness, client):
    witness.write(client)


def pipelines(witness, client):
    calls = [("cmd", {"command": witness.command()}) for _ in range(8)]
    with suppress(Unreachable, OutcomeUnknown):
        for reply in client.pipeline([*calls, ("step", {"ticks": 30})]):
            witness.saw(reply)


@contextmanager
def traffic(witness):
    """Clients that go on calling, whatever becomes of the server. Gives a wait for receipts."""
    done = threading.Event()

    def keep_calling(work, transport):
        with witness.lab.client(transport) as client:
            while not done.is_set():
                before = len(witness.receipts)
                work(witness, client)
                if len(witness.receipts) == before:
                    done.wait(0.05)

    def await_receipts(count):
        wanted, deadline = len(witness.receipts) + count, time.monotonic() + 120
        while len(witness.receipts) < wanted:
            assert time.monotonic() < deadline, "the calls have stopped"
            time.sleep(0.002)

    with ThreadPoolExecutor() as threads:
        kinds = [(single_calls, "websocket"), (single_calls, "rcon"), (pipelines, "websocket")]
        callers = [threads.submit(keep_calling, *kind) for kind in kinds]
        try:
            yield await_receipts
        finally:
            done.set()
    for caller in callers:
        caller.result()


def kill_server(lab):
    if not (pid := lab.describe()["pid"]):
        pytest.skip("this server is no process of this machine")
    server = psutil.Process(pid)
    server.kill()
    server.wait(wire.WAIT)


@seeded(quick=1, long=200)
def test_the_server_is_killed_at_a_random_moment(spare, choose):
    lab = spare.lab
    spare.cart(at(SPOT, dy=10))
    witness = Witness(lab)
    once = ("cmd", {"command": witness.command()})
    call_id = witness.saw(spare.client.call(*once)).receipt.call

    with traffic(witness) as await_receipts:
        await_receipts(choose.randrange(1, 120))
        time.sleep(choose.random() / 100)
        kill_server(lab)
        lab.restart()
        await_receipts(10)

    with wire.websocket(lab) as link:
        repeated = wire.ask(link, wire.request(call_id, once[0], **once[1]))
    assert repeated["error"]["data"]["code"] == "earlier_session"
    verification = witness.check(damaged=True)
    assert "its server died" in verification.check("signatures").reason
    intact = ("chain", "trace", "seal", "receipts")
    assert {verification.check(name).status for name in intact} == {"pass"}, verification.reason


@seeded(quick=1, long=20)
def test_a_restart_in_the_middle_of_calls_leaves_a_sound_run(spare, choose):
    witness = Witness(spare.lab)
    with traffic(witness) as await_receipts:
        await_receipts(choose.randrange(1, 60))
        spare.lab.restart()
        await_receipts(10)
    witness.check(damaged=False)


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
@seeded(quick=1, long=25)
def test_the_bridge_is_killed_in_a_call(spare, transport, choose):
    witness = Witness(spare.lab)
    command = [sys.executable, "-c", CALLER, spare.lab.name, transport, witness.command()]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as caller:
        told = [caller.stdout.readline() for _ in range(choose.randrange(1, 30))]
        time.sleep(choose.random() / 100)
        caller.kill()
        told += [line for line in caller.stdout if line.endswith(b"\n")]
    for line in told:
        witness.saw(json.loads(line))

    witness.write(spare.client)  # Its locks died with it, and a last call has had its turn.
    witness.check(damaged=False)
