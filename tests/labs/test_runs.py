"""Opening and closing runs, also while other processes call."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tickproof import verify
from tickproof.client import Refused
from tickproof.errors import BadInput
from tickproof.files import sha256_file
from tickproof.formats.run import RunFolder

CALLER = """if True:
    import sys, threading
    from tickproof.labs import find_lab
    client = find_lab(sys.argv[1]).client(actor=sys.argv[2])
    waiting = threading.Thread(target=sys.stdin.read)
    waiting.start()
    while waiting.is_alive():
        client.call("mark", {"label": "busy"})
"""


def actors_in(run):
    lines = (run / "trajectory.jsonl").read_bytes().split(b"\n")[:-1]
    return {json.loads(line).get("actor") for line in lines} - {None}


def test_runs_open_and_close_cleanly_while_three_processes_call(plot):
    actors, closed = {"agent", "test", "harness"}, []
    with ExitStack() as stack:
        for actor in actors:
            command = [sys.executable, "-c", CALLER, plot.lab.name, actor]
            stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE))
        for _ in range(4):
            run, deadline = plot.lab.open_run(), time.monotonic() + 60
            while actors_in(run) != actors:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            closed.append(plot.lab.close_run())

    for run in closed:
        verification = verify(run.dir, run.digest)
        assert verification.verdict == "pass", verification.reason


def test_the_files_of_a_run_are_signed_when_it_opens(plot):
    cursor, before = plot.cursor(), plot.client.round_trips
    run = plot.lab.open_run(phase="init", files={"notes.txt": b"x"}, client=plot.client)
    assert plot.client.round_trips == before + 1

    (opening,) = plot.events(cursor, "phase")
    assert opening["data"]["inputs"] == {"notes.txt": sha256_file(run / "notes.txt")}
    with pytest.raises(BadInput, match="already has an open run"):
        plot.lab.open_run()


def test_a_refused_opening_leaves_no_run(plot):
    before = plot.lab.runs()
    with pytest.raises(Refused):
        plot.lab.open_run(phase="lunch")

    assert (plot.lab.run_dir, plot.lab.runs()) == (None, before)
    with pytest.raises(BadInput, match="no open run"):
        plot.lab.close_run()


def test_a_folder_in_the_way_leaves_the_run_open(plot, tmp_path):
    (tmp_path / "mine.txt").touch()
    run = plot.lab.open_run()
    with pytest.raises(BadInput, match="in the way"):
        plot.lab.close_run(out=tmp_path)

    assert plot.call("state")["run"] == run.name


def test_a_close_that_was_cut_short_can_be_finished(plot, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    plot.lab.open_run()
    plot.call("step", ticks=1)
    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "copy_audit", interrupt)
        with pytest.raises(KeyboardInterrupt):
            plot.lab.close_run()
    closed = plot.lab.close_run()

    assert verify(closed.dir, closed.digest).verdict == "pass"


def test_a_lab_recovers_from_the_deletion_of_its_open_run(plot):
    shutil.rmtree(plot.lab.open_run())

    assert plot.lab.close_run().digest is None
    assert plot.call("state")["run"] is None
