"""The reason for snapshots: a restart loses the tick order, and a restore or a fork keeps it."""

import pytest

from tests.support.command_line import result, tickproof
from tickproof.errors import BadInput
from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.world import up
from tickproof.labs import find_lab, list_labs
from tickproof.snapshots import take
from tickproof.snapshots.fork import fork

NOTE = (11, -54, -23)


@pytest.fixture(scope="module")
def source(lab_options):
    lab = up(load_fixture("minecart-rom"), "order", lab_options)
    yield lab
    for each in list_labs():
        if each.name.startswith("order"):
            each.down(remove=True)


def on(lab, *args, code=0):
    return result(*args, "--lab", lab.name, code=code)


def stack_of(lab):
    return [cart["uuid"] for cart in on(lab, "entities", "--type", "chest_minecart")["entities"]]


def pops(lab):
    """Press once for each cart, and list them as they leave the stack."""
    with lab.client() as client:
        cursor = client.call("freeze").receipt.last_seq
        for _ in range(3):
            client.call("use", {"pos": NOTE})
            client.call("step", {"ticks": 24})
        client.call("step", {"ticks": 120})
        exits = client.call("events", {"after": cursor, "types": ["entity_exit"]}).value["events"]
    return [it["data"]["uuid"] for it in exits if it["data"]["region"] == "stack"]


def restart(lab):
    on(lab, "restart")
    on(lab, "freeze")
    on(lab, "load", 0, -64, -48, 32, -64, -16)


def test_only_a_restore_or_a_fork_pops_in_the_original_order(source, tmp_path):
    on(source, "init")
    a, b, c = stack_of(source)
    on(source, "phase", "restore")
    # Out of its section and back: the cart keeps its turn, but is now saved last.
    on(source, "cmd", f"tp {a} 14.5 -30.0 -21.5")
    on(source, "cmd", f"tp {a} 14.5 -51.9375 -21.5")
    on(source, "step", 2)
    on(source, "snapshot", "--out", tmp_path / "stack.jsonl")
    forked = find_lab(on(source, "fork", "--name", "order-kept")["labs"][0]["lab"])
    assert pops(forked) == [a, b, c]
    forked.down()

    restart(source)
    assert pops(source) == [b, c, a]

    restored = on(source, "restore", tmp_path / "stack.jsonl", "--apply", "--clear")
    assert restored["verdict"] == "ok"
    assert pops(source) == [a, b, c]


def test_a_run_verifies_after_a_restart_and_a_restore(source, tmp_path):
    on(source, "init", "--program", "three-carts")
    on(source, "snapshot", "--out", tmp_path / "ready.jsonl")
    on(source, "phase", "restore")
    restart(source)
    assert on(source, "restore", tmp_path / "ready.jsonl", code=1)["verdict"] == "failed"
    assert (
        on(source, "restore", tmp_path / "ready.jsonl", "--apply", "--replace")["verdict"] == "ok"
    )
    on(source, "phase", "experiment")
    pops(source)
    closed = on(source, "run", "close")
    verified = result("verify", closed["dir"], "--expect", closed["digest"])
    assert [cart["index"] for cart in verified["carts"]] == [0, 1, 2]


def test_forks_are_ready_independent_and_leave_the_source_alone(source):
    on(source, "init")
    # A frozen server still saves by itself. The embedded one has no such command.
    if on(source, "state")["engine"] != "sim":
        on(source, "cmd", "save-off")
    on(source, "cmd", "save-all flush")
    with source.client() as client:
        before, revision = take(client), client.call("state").receipt.revision
        forked = on(source, "fork", 2)
        first, second = (find_lab(it["lab"]) for it in forked["labs"])
        assert on(first, "validate")["verdict"] == "READY"
        assert pops(first) == [cart.uuid for cart in before.entities]
        assert take(client).data == before.data
        assert client.call("state").receipt.revision == revision
    assert forked["source_save"]["before"] == forked["source_save"]["after"]
    assert len({lab.instance for lab in (source, first, second)}) == 3
    with second.client() as client:
        assert take(client).meta.state_sha256 == before.meta.state_sha256

    pops(second)
    runs = [lab.down().dir for lab in (first, second)]
    assert result("verify", runs[0])["verdict"] == "pass"
    assert result("diff", *runs)["same_state"]


def test_a_fork_that_fails_leaves_no_lab_and_the_source_running(source):
    on(source, "unfreeze")
    with pytest.raises(BadInput, match="already running"):
        fork(source, ["order-lost", source.name])
    assert "order-lost" not in [lab.name for lab in list_labs()]
    assert on(source, "state")["frozen"] is False
    assert tickproof("fork", 0, "--lab", source.name).code == 2
