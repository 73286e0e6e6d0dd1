"""What a lab keeps for speed changes no result."""

from pathlib import Path

import psutil
import pytest

from tickproof import verify
from tickproof.labs import class_archive, find_lab, start_lab
from tickproof.snapshots import take

pytestmark = pytest.mark.usefixtures("own_home")


def drop_a_cart():
    """Return the server's command line, and the state in which the cart ends up."""
    lab = start_lab("a")
    try:
        box = {"corner": (0, 0, 0), "opposite": (15, 15, 15)}
        cart = '{id:"minecart",UUID:[I;1,2,3,4],Pos:[4.5d,9d,4.5d]}'
        with lab.client() as client:
            client.call("freeze")
            client.call("load", box)
            client.call("cmd", {"command": "setblock 4 2 4 stone"})
            client.call("spawn", {"entities": [cart]})
            client.call("step", {"ticks": 40})
            snapshot = take(client, **box)
        assert snapshot.entities[0].pos[1] == 3
        return psutil.Process(lab.describe()["pid"]).cmdline(), snapshot.meta.state_sha256
    finally:
        lab.down(remove=True)


def test_a_server_gives_the_same_state_with_and_without_the_class_archive(tmp_path, monkeypatch):
    monkeypatch.setattr(class_archive, "_folder", lambda: tmp_path / "archives")
    first_command, without = drop_a_cart()
    [archive] = (tmp_path / "archives").iterdir()
    # With this flag a JVM that cannot use the archive fails, where it would ignore it.
    monkeypatch.setenv("TICKPROOF_JAVA_OPTIONS", "-Xshare:on")
    second_command, with_archive = drop_a_cart()

    flag = f"-XX:SharedArchiveFile={archive}"
    assert flag not in first_command
    assert flag in second_command
    assert with_archive == without


def test_a_client_that_remembers_the_open_run_traces_as_a_new_one_does():
    lab = start_lab("a")
    try:
        with lab.client() as lasting:
            for _ in range(2):
                find_lab("a").open_run()
                with find_lab("a").client() as new:
                    ids = [client.call("state").receipt.call for client in (lasting, new, lasting)]
                run = find_lab("a").close_run().dir
                trace = Path(run, "trajectory.jsonl").read_text()
                assert all(call_id in trace for call_id in ids)
                assert verify(run).verdict == "pass"
    finally:
        lab.down(remove=True)
