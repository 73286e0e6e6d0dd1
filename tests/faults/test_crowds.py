"""Many clients, and careless ones: nobody gets another's reply, and the game goes on."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.witness import Witness
from tests.support import wire
from tests.support.plot import CORNER, OPPOSITE, SPOT, words
from tickproof.client import Reply, Unreachable
from tickproof.formats.canonical import hash_json


def dial(lab):
    address = lab.client().address
    return socket.create_connection((address.host, address.port), timeout=wire.WAIT)


def is_hung_up(link):
    try:
        return link.recv(1) == b""
    except ConnectionError:
        return True


@pytest.fixture
def many_files():
    resource = pytest.importorskip("resource")
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < 1000:
        pytest.skip("this process may not open enough sockets; raise `ulimit -n`")


def test_32_clients_on_both_transports_while_the_world_steps(plot, witness):
    def work(number):
        with plot.lab.client("rcon" if number % 4 == 0 else "websocket") as client:
            for turn in range(4):
                answer = [number, turn]
                reply = witness.saw(client.call("answer", {"answer": answer}))
                assert reply.value["sha256"] == hash_json(answer)
                assert isinstance(witness.write(client), Reply)
                assert witness.saw(client.call("step", {"ticks": 3})).value["ticks"] == 3

    before = plot.call("state")["time"]
    with ThreadPoolExecutor(32) as threads:
        list(threads.map(work, range(32)))

    assert plot.call("state")["time"] == before + 32 * 4 * 3
    witness.check(damaged=False)


def test_a_batch_of_large_reads_ends_before_it_fills_the_heap(plot):
    item = f'{{Slot:0b,id:"stone",components:{{custom_data:{{a:"{"x" * 60_000}"}}}}}}'
    plot.cart(nbt=f"Items:[{item}]")
    calls = [{"op": "entities", "args": {"nbt": True}}] * 10_000
    refusal = plot.refusal("batch", calls=calls)

    assert (refusal.code, bool(refusal.receipt)) == ("timeout", True)
    assert 0 < refusal.data["index"] == len(refusal.data["results"]) < 600


def test_writes_that_waited_for_a_step_keep_their_order(plot, witness):
    fill = f"fill {words(CORNER)} {words((*OPPOSITE[:1], CORNER[1], OPPOSITE[2]))} "
    writes = [("cmd", {"command": fill + block}) for block in ["stone", "air"] * 10]
    replies = plot.client.pipeline([("step", {"ticks": 2000}), *writes])

    assert all(witness.saw(reply).value.get("result", 256) == 256 for reply in replies)
    witness.check(damaged=False)


@pytest.mark.slow
def test_a_client_that_never_reads_is_hung_up_on(spare):
    witness = Witness(spare.lab, in_run=False)
    book = ",".join(f'k{number}:"{"x" * 60_000}"' for number in range(16))
    spare.cart(SPOT, f'Items:[{{Slot:0b,id:"stone",components:{{custom_data:{{{book}}}}}}}]')
    sent, received = 64, 0
    with wire.websocket(spare.lab, compression=None, max_queue=1) as link:
        with suppress(ConnectionClosed):
            for number in range(sent):
                link.send(wire.request(f"unread-{number}", "entities", nbt=True))
        deadline = time.monotonic() + 120
        while not spare.call("events", during=f"unread-{sent - 1}")["events"]:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        with suppress(ConnectionClosed):
            while received < sent:
                witness.saw(json.loads(link.recv(wire.WAIT))["result"])
                received += 1

    assert received < sent
    witness.check_log()


def test_an_endless_handshake_is_hung_up_on(plot, witness):
    with dial(plot.lab) as link:
        with suppress(ConnectionError):
            link.sendall(b"GET / HTTP/1.1\r\nX-Filler: " + b"x" * 100_000)
        link.settimeout(20)  # Less than a handshake may take, so its size is the cause.
        assert is_hung_up(link)
    witness.write(plot.client)
    witness.check(damaged=False)


def test_connections_that_say_nothing_make_room_for_one_that_does(plot, witness, many_files):
    with ExitStack() as idle:
        links = [idle.enter_context(dial(plot.lab)) for _ in range(300)]
        links[0].settimeout(20)
        assert is_hung_up(links[0])
        with plot.lab.client() as client:
            assert isinstance(witness.write(client), Reply)
    witness.check(damaged=False)


def test_leaked_connections_are_bounded_and_those_open_go_on(spare, many_files):
    witness = Witness(spare.lab)
    with ExitStack() as leaked:
        clients = [leaked.enter_context(spare.lab.client()) for _ in range(520)]
        with pytest.raises(Unreachable, match="503"):
            [client.check() for client in clients]
        assert isinstance(witness.write(spare.client), Reply)
        spare.lab.close_run(client=spare.client)
    witness.check(damaged=False)
