"""Starting labs: what is refused, and that a failed start leaves nothing behind."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from msgspec.structs import replace

from tickproof.client import Refused
from tickproof.errors import BadInput, TickproofError
from tickproof.labs import LabOptions, find_lab, list_labs, start_lab
from tickproof.labs.ports import choose_ports
from tickproof.labs.properties import update_properties
from tickproof.labs.record import LabFolder
from tickproof.labs.server import Server
from tickproof.labs.sim import SimEngine

pytestmark = pytest.mark.usefixtures("own_home")


@pytest.fixture
def started(monkeypatch):
    """The handles of the servers that this test starts."""
    handles, start = [], SimEngine.start

    def recording(engine, launch):
        handles.append(start(engine, launch))
        return handles[-1]

    monkeypatch.setattr(SimEngine, "start", recording)
    return handles


def assert_nothing_left(handles):
    assert handles
    assert not any(map(SimEngine().is_alive, handles))
    assert list_labs() == []


@pytest.mark.parametrize("name", ["", "..", "a/b", "a b", "-a", "nul", "é", "a" * 65, "a\n"])
def test_a_name_must_be_safe_in_a_path(name):
    for action in (start_lab, find_lab):
        with pytest.raises(BadInput, match="cannot be a lab's name"):
            action(name)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "paper"}, "no engine 'paper'"),
        ({"memory": "lots"}, "amount of memory"),
        ({"port": 70_000}, "not a port"),
        ({"port": 20_000, "rcon_port": 20_000}, "given twice"),
        ({"port_range": (20_001, 20_000)}, "empty"),
        ({"port_range": (20_000, 20_001)}, "too few free ports"),
        ({"carpet": True}, "--carpet"),
        ({"java": Path(sys.executable)}, "Java"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(BadInput, match=message):
        start_lab("a", LabOptions(**options))

    assert list_labs() == []


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=f"Port {port}, the lab's rcon port"):
            start_lab("a", LabOptions(rcon_port=port))


def test_a_restart_needs_only_the_ports_that_the_server_listens_on():
    lab = start_lab("a")
    ports = lab.describe()["ports"]
    with socket.create_server(("127.0.0.1", ports["game"])):
        lab.restart()
    lab.down()

    with socket.create_server(("127.0.0.1", ports["rcon"])), pytest.raises(BadInput, match="rcon"):
        lab.restart()


@pytest.mark.parametrize("ports", ["19040-19042", " 19040:19042 "])
def test_the_environment_names_the_default_range(monkeypatch, ports):
    monkeypatch.setenv("TICKPROOF_PORTS", ports)
    assert sorted(choose_ports(LabOptions(), set())) == [19_040, 19_041, 19_042]

    for wrong in ("19040", "19042-19040", "0-9", "60000-70000"):
        monkeypatch.setenv("TICKPROOF_PORTS", wrong)
        with pytest.raises(BadInput, match="TICKPROOF_PORTS"):
            choose_ports(LabOptions(), set())


def test_ports_come_from_the_range_around_those_given_and_reserved():
    ports = choose_ports(LabOptions(rcon_port=19_000, port_range=(19_000, 19_003)), {19_001})

    assert (ports.rcon, {ports.websocket, ports.game}) == (19_000, {19_002, 19_003})


def test_properties_keep_the_lines_that_are_not_set(tmp_path):
    path = tmp_path / "server.properties"
    path.write_bytes(b"#note\r\nmotd=caf\xe9\r\nrcon.port : 1\r\n")
    update_properties(path, {"rcon.port": 2, "flag": True, "text": "a\\\nb=c"})

    assert path.read_bytes() == b"#note\nmotd=caf\xe9\nrcon.port=2\nflag=true\ntext=a\\\\\\nb=c\n"


def test_a_failed_start_shows_the_servers_own_error(started):
    with pytest.raises(TickproofError, match=r"(?is)stopped before it was ready.*heap") as error:
        start_lab("a", LabOptions(memory="1K"))

    assert error.value.code == "start_failed"
    assert_nothing_left(started)


def test_a_start_that_takes_too_long_is_ended(started):
    with pytest.raises(TickproofError, match=r"not ready within 0\.001 s"):
        start_lab("a", LabOptions(timeout=0.001))

    assert_nothing_left(started)


def test_a_server_that_runs_on_without_the_mod_is_ended(started, monkeypatch):
    def complain(_):
        with LabFolder.named("a").log_path.open("a") as log:
            log.write("TICKPROOF COULD NOT START: the reason\n")

    monkeypatch.setattr(Server, "_is_ready", complain)
    monkeypatch.setattr("tickproof.labs.server._READ_LOG_SECONDS", 0)
    with pytest.raises(TickproofError, match=r"(?s)did not start in it.*the reason"):
        start_lab("a")

    assert_nothing_left(started)


@pytest.mark.parametrize("moment", ["before the pid is stored", "while waiting"])
def test_ctrl_c_leaves_nothing(started, monkeypatch, moment):
    start = SimEngine.start

    def interrupted(*args):
        if moment == "before the pid is stored":
            start(*args)
        raise KeyboardInterrupt

    target = (Server, "_is_ready") if moment == "while waiting" else (SimEngine, "start")
    monkeypatch.setattr(*target, interrupted)
    with pytest.raises(KeyboardInterrupt):
        start_lab("a")

    assert_nothing_left(started)


def test_of_two_starts_racing_for_a_name_one_wins(started):
    options = LabOptions(seed=-7, audit=False, port_range=(19_010, 19_030))
    with ThreadPoolExecutor(2) as threads:
        starts = [threads.submit(start_lab, "a", options) for _ in range(2)]
    winner, loser = sorted(starts, key=lambda start: start.exception() is not None)

    assert (loser.exception().code, len(started)) == ("already_running", 1)
    assert all(19_010 <= port <= 19_030 for port in find_lab().describe()["ports"].values())
    with winner.result().client() as client:
        reply = client.call("cmd", {"command": "seed"})
    assert (reply.value["result"], reply.receipt.head) == (-7, None)
    with pytest.raises(Refused, match="audit"):
        winner.result().open_run()


def test_the_orphan_of_a_killed_start_is_found_and_replaced():
    script = """if True:
        import os
        from tickproof.labs import sim, start_lab
        start = sim.SimEngine.start
        def die(*args):
            print(start(*args)["pid"], flush=True)
            os._exit(1)
        sim.SimEngine.start = die
        start_lab("a")
    """
    killed = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, check=False)
    orphan = psutil.Process(int(killed.stdout))
    assert find_lab("a").status == "starting"

    assert start_lab("a").running
    assert not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE


def test_a_process_that_took_over_the_pid_is_never_stopped():
    lab = start_lab("a")
    folder = LabFolder.named("a")
    record = folder.read()
    lab.down()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stranger:
        handle = record.handle | {"pid": stranger.pid, "created": time.time() - 60}
        folder.write(replace(record, handle=handle))

        assert lab.status == "dead"
        lab.down()
        assert stranger.poll() is None
        stranger.communicate(b"\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [(json.dumps({"version": 2}), "unknown format version 2"), ("{", "damaged")],
)
def test_a_record_that_cannot_be_read_is_refused_and_kept(own_home, text, message):
    path = own_home / "labs/a/lab.json"
    path.parent.mkdir(parents=True)
    path.write_text(text)

    for action in (find_lab, start_lab):
        with pytest.raises(BadInput, match=message):
            action("a")
    assert (list_labs(), path.read_text()) == ([], text)
