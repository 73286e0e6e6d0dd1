"""No token and no RCON password is stored or shown, even where a user types one in."""

import hashlib
import secrets
from contextlib import suppress

import pytest

from tests.faults.witness import Witness
from tests.support import wire
from tests.support.command_line import result, tickproof
from tests.support.plot import SPOT, at, words
from tickproof import verify
from tickproof.client import Refused


def careless_calls(secret):
    chest = f"chest{{CustomName:'{secret}'}}"
    item = f'{{Slot:0b,id:"stone",components:{{custom_data:{{a:"{secret}"}}}}}}'
    return [
        ("cmd", {"command": f"say {secret}"}),
        ("cmd", {"command": f"setblock {words(at(SPOT, 2))} {chest}"}),
        ("cmd", {"command": f"summon chest_minecart {words(SPOT)} {{Items:[{item}]}}"}),
        ("step", {"ticks": 2}),
        ("entities", {"nbt": True}),
        ("say", {"text": secret}),
        ("mark", {"label": secret}),
        ("answer", {"answer": {secret: secret}}),
        ("player", {"who": secret}),
        ("state", {secret: 1}),
        ("resolve", {"id": secret}),
        (secret, {}),
    ]


def test_no_secret_reaches_a_log_a_trace_a_pack_or_a_report(spare, tmp_path):
    lab, granted = spare.lab, f"tp_{secrets.token_urlsafe(32)}"
    address = lab.client("rcon").address
    hidden = [lab.token, granted, address.password]
    spare.call("token.grant", name="guest", sha256=hashlib.sha256(granted.encode()).hexdigest())
    lab.open_run(inputs={"secrets": hidden})
    lab.close_run()

    witness = Witness(lab)
    for secret, transport in zip(hidden, ["websocket", "rcon", "websocket"], strict=True):
        with lab.client(transport) as client:
            for call in careless_calls(secret):
                with suppress(Refused):
                    witness.saw(client.call(*call))
        with wire.rcon(lab) as console:
            for command in ("tickproof mark", "tickproof put", "execute run tickproof get", "say"):
                console.command(f"{command} {secret}")
    with lab.client("rcon", token=granted) as guest:
        witness.write(guest)
    witness.check(damaged=False)

    result("report", witness.run_dir)
    result("run", "pack", witness.run_dir, "--out", tmp_path / "pack.zip")
    url = f"rcon://:{address.password}@{address.host}:{address.port}"
    commands = [
        ("labs",),
        ("logs", "--lab", lab.name),
        ("verify", witness.run_dir),
        ("attach", url),
    ]
    outcomes = [tickproof(*command, "--json") for command in commands]
    texts = {f"printed {n}": (it.out + it.err).encode() for n, it in enumerate(outcomes)}
    files = [
        *witness.run_dir.rglob("*.*"),
        *lab.dir.glob("audit/*"),
        *lab.dir.glob("tickproof/*.json"),
        *lab.dir.parent.rglob("*.log"),
        tmp_path / "pack.zip",
    ]
    texts |= {path.name: path.read_bytes() for path in files}

    assert {"report.html", "server.log", "state.json", "trajectory.jsonl"} <= texts.keys()
    assert not [name for name, text in texts.items() for it in hidden if it.encode() in text]


@pytest.mark.parametrize("before", ["\t", "\\t"])
def test_blanking_never_breaks_a_line(spare, before):
    spare.lab.open_run()
    spare.call("mark", label=f"{before}p_{'a' * 43}")
    assert verify(spare.lab.close_run().dir).verdict == "pass"
