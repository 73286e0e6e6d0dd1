"""The connection is cut at any byte. tests/client has the cases one by one."""

from dataclasses import replace

import pytest

from tests.faults.seeds import seeded
from tests.support.relay import Relay
from tickproof.client import Reply, connect


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
@seeded(quick=1, long=10)
def test_a_cut_at_any_byte_of_the_handshake_the_request_or_the_reply(witness, transport, choose):
    address = witness.lab.client(transport).address
    trace = witness.run_dir / "trajectory.jsonl"
    with Relay(address.port) as relay:
        url = str(replace(address, port=relay.port)).replace("//", f"//:{address.password}@")

        def write():
            with connect(url, address.token, trace=trace) as client:
                return witness.write(client)

        write()
        lengths = dict(relay.passed)
        outcomes = []
        for _ in range(40):
            direction = choose.choice(sorted(lengths))
            relay.cut(direction, choose.randrange(lengths[direction]))
            outcomes.append(write())

    assert relay.cuts > 10  # How often RCON polls, and so the length, varies.
    assert {type(outcome).__name__ for outcome in outcomes} <= {"Reply", "Unreachable"}
    assert any(isinstance(outcome, Reply) for outcome in outcomes)
    witness.check(damaged=False)
