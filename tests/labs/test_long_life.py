"""What befalls a lab over weeks: kills, a home that moves, and records that are lost."""

import json
import os
import shutil
import time

import psutil
import pytest

from tests.support.command_line import result, tickproof
from tickproof import verify
from tickproof.errors import BadInput
from tickproof.labs import find_lab, start_lab

pytestmark = pytest.mark.usefixtures("own_home")
takes_folders_in_use = pytest.mark.skipif(
    os.name == "nt", reason="Windows neither moves nor deletes a folder that is in use"
)


def kill(lab):
    server = psutil.Process(lab.describe()["pid"])
    server.kill()
    psutil.wait_procs([server], timeout=30)


def mark(lab, label):
    with lab.client() as client:
        client.call("mark", {"label": label})


def test_after_a_kill_the_machine_comes_back_or_its_loss_is_an_error():
    result("up", "minecart-rom", "--lab", "a")
    lab = find_lab("a")
    kill(lab)
    assert "any later change is lost" in result("restart")["lost"]
    result("init")
    assert result("restart")["lost"] is None

    kill(lab)
    (lab.dir / "world/sim-world.nbt").unlink()
    assert result("restart", code=1)["error"]["code"] == "world_lost"


def copy_and_delete(source, target):
    """As `mv` does between two disks."""
    shutil.copytree(source, target)
    shutil.rmtree(source)


@takes_folders_in_use
@pytest.mark.parametrize("move", [os.rename, copy_and_delete])
def test_a_run_stays_whole_when_the_home_moves(own_home, tmp_path, monkeypatch, move):
    start_lab("a").open_run()
    mark(find_lab(), "before")
    move(own_home, tmp_path / "moved")
    monkeypatch.setenv("TICKPROOF_HOME", str(tmp_path / "moved"))
    lab = find_lab()
    try:
        mark(lab, "after")
    finally:
        closed = lab.down()

    assert closed.dir.parent == tmp_path / "moved" / "runs"
    assert verify(closed.dir, closed.digest).verdict == "pass"
    assert not own_home.exists()
    loss = lab.restart()
    lab.down()
    assert (loss is None) == (move is os.rename)


@pytest.mark.parametrize("lost", ["lab.json", pytest.param("", marks=takes_folders_in_use)])
def test_a_server_without_a_record_is_shown_and_can_be_ended(own_home, lost):
    lab = start_lab("a")
    pid, run = lab.describe()["pid"], lab.open_run()
    mark(lab, "last words")
    (os.unlink if lost else shutil.rmtree)(own_home / "labs/a" / lost)
    try:
        listed = result("labs")
        assert (listed["labs"], [it["pid"] for it in listed["strays"]]) == ([], [pid])
        assert f"Process {pid} " in tickproof("doctor").out
        if lost:
            with pytest.raises(BadInput, match="record is gone"):
                start_lab("a")
    finally:
        result("down", "--lab", "a")

    assert result("labs")["strays"] == []
    if lost:
        assert b"last words" in next(run.glob("audit/*")).read_bytes()
    else:
        assert not (own_home / "labs/a").exists()


def test_a_lab_with_a_file_that_cannot_be_read_is_shown_and_kept(own_home):
    lab = start_lab("a")
    pid, run = lab.describe()["pid"], lab.open_run()
    for path in (own_home / "labs/a/lab.json", own_home / "labs/a/open-run.json"):
        kept = path.read_bytes()
        newer = json.dumps(json.loads(kept) | {"version": 99}).encode()
        for content, problem in ((newer, "version 99"), (kept[:-2], "damaged")):
            path.write_bytes(content)
            try:
                (stray,) = result("labs")["strays"]
                assert (stray["lab"], stray["pid"]) == ("a", pid)
                assert problem in stray["problem"]
                assert result("clean", "--older-than", 0)["items"] == []
                assert problem in result("down", "--lab", "a", code=2)["error"]["message"]
            finally:
                path.write_bytes(kept)

    assert (lab.running, lab.down().dir) == (True, run)


def test_the_users_locale_and_java_settings_do_not_reach_the_server(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    for name in ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"):
        monkeypatch.setenv(name, "-XX:+UseG1GC -javaagent:missing.jar")

    lab = start_lab("a")

    assert not str(lab.dir).isascii()
    assert lab.running


@pytest.mark.slow
def test_an_edit_outlasts_a_kill_once_the_server_has_saved_by_itself():
    lab = start_lab("a")
    result("load", 0, 0, 0, 0, 0, 0)
    result("freeze")
    result("cmd", "setblock 0 0 0 stone")
    deadline = time.monotonic() + 120
    while not (lab.dir / "world/sim-world.nbt").exists():
        assert time.monotonic() < deadline
        time.sleep(0.5)
    kill(lab)

    assert result("restart")["lost"]
    assert result("cmd", "execute if block 0 0 0 stone")["success"]
