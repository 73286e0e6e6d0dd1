"""A lab from start to end: finding it, restarting it, attaching to it and taking it down."""

import json

import psutil
import pytest

from tickproof import verify
from tickproof.client import Unreachable
from tickproof.errors import BadInput
from tickproof.labs import attach_lab, find_lab, list_labs, start_lab

pytestmark = pytest.mark.usefixtures("own_home")


def test_a_lab_over_a_restart_and_down(tmp_path):
    with pytest.raises(BadInput, match="No lab is running"):
        find_lab()
    lab = start_lab("a")
    first, run = find_lab().describe(), lab.open_run()
    assert lab.token not in json.dumps(first)

    with lab.client() as websocket, lab.client("rcon") as rcon:
        sessions = {client.call("state").receipt.session for client in (websocket, rcon)}
        lab.restart()
        sessions |= {client.call("state").receipt.session for client in (websocket, rcon)}
        assert len(sessions) == 2
        assert (lab.describe()["ports"], lab.run_dir) == (first["ports"], run)

        closed = lab.down(out=tmp_path / "kept")
        with pytest.raises(Unreachable):
            websocket.call("state")

    assert (lab.status, lab.down()) == ("stopped", None)
    assert lab.logs().count("Done (") == 2
    assert len(lab.logs(1).splitlines()) == 1
    assert (closed.dir, run.exists()) == (tmp_path / "kept", False)
    assert len(list((closed.dir / "audit").iterdir())) == 2
    assert verify(closed.dir, closed.digest).check("digest").status == "pass"


def test_the_run_of_a_dead_server_is_kept_unsigned_when_its_name_is_reused():
    old = start_lab("a")
    run = old.open_run()
    with old.client() as client:
        head = client.call("mark", {"label": "last words"}).receipt.head
    server = psutil.Process(old.describe()["pid"])
    server.kill()
    psutil.wait_procs([server], timeout=30)
    assert old.status == "dead"
    with pytest.raises(Unreachable):
        old.close_run()

    new = start_lab("a")

    assert (new.run_dir, new.runs(), old.runs()) == (None, [], [run])
    assert head in (run / "trajectory.jsonl").read_text()
    assert verify(run).verdict == "blocked"
    assert (old.down(), old.status, new.status) == (None, "stopped", "running")

    new.down(remove=True)
    assert list(new.dir.parents[1].glob("*/*")) == []
    with pytest.raises(Unreachable, match="has been removed"):
        new.client().call("state")


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
def test_an_attached_server_gives_the_same_evidence_and_is_never_stopped(plot, transport):
    address = plot.lab.client(transport).address
    url = f"{address.scheme}://:{address.password}@{address.host}:{address.port}"
    lab = attach_lab("far", url, address.token)
    assert (lab.attached, lab.running, lab.instance) == (True, True, plot.lab.instance)
    assert address.password not in json.dumps(lab.describe())
    lab.open_run()
    with lab.client() as client:
        client.call("step", {"ticks": 2})
    for refused in (lab.restart, lab.logs):
        with pytest.raises(BadInput, match="did not start"):
            refused()

    closed = lab.down()

    assert verify(closed.dir, closed.digest).verdict == "pass"
    assert (list_labs(), plot.call("state")["run"]) == ([], None)


def test_with_several_labs_one_must_be_named(shared_lab):
    for name in ("b", "a"):
        attach_lab(name, shared_lab.url, shared_lab.token)

    assert [lab.name for lab in list_labs()] == ["a", "b"]
    for name in (None, "c"):
        with pytest.raises(BadInput, match="--lab: a, b"):
            find_lab(name)
    with pytest.raises(BadInput, match="already running"):
        attach_lab("a", shared_lab.url, shared_lab.token)
