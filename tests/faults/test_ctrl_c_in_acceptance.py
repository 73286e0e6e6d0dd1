"""Ctrl-C while a stage of the acceptance chain has servers, workers or an agent running."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.support.command_line import result, tickproof

PATIENCE_SECONDS = 120


def working_in(folder):
    processes = psutil.process_iter(["cwd"])
    return [it for it in processes if (it.info["cwd"] or "").startswith(str(folder))]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C is sent as a signal to a process group")
@pytest.mark.parametrize(
    "stage",
    [
        pytest.param(["gate", "run"], marks=pytest.mark.slow),
        ["eval", "minecart-rom", "--scripted", "hangs"],
        pytest.param(["suite"], marks=pytest.mark.slow),
    ],
)
def test_it_leaves_no_process_and_nothing_that_passes(own_home, tmp_path, stage):
    out = tmp_path / "out"
    with subprocess.Popen(
        [sys.executable, "-m", "tickproof", *stage, "--out", out],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background would hand down a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as command:
        try:
            wait_until(lambda: list(tmp_path.rglob("open-run.json")) or command.poll() is not None)
        finally:
            os.killpg(command.pid, signal.SIGINT)
        _, complaints = command.communicate(timeout=PATIENCE_SECONDS)

    assert (command.returncode, "Traceback" in complaints) == (130, False), complaints
    wait_until(lambda: not working_in(tmp_path))
    assert tickproof("verify", out, "--json").code != 0


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C is sent as a signal to a process group")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_series_goes_on_where_it_was_cut_short(own_home, tmp_path, name):
    first, second = tmp_path / "first", tmp_path / "second"
    # It fails at once, but for the second time that it is started.
    agent = f"mkdir {shlex.quote(str(first))} || ! mkdir {shlex.quote(str(second))} || sleep 3600"
    series = ["eval", "build-xor", "--agent", agent, "--runs", "2", "--out", tmp_path / "out"]
    with subprocess.Popen(
        [sys.executable, "-m", "tickproof", *series],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as command:
        try:
            wait_until(lambda: second.exists() or command.poll() is not None)
        finally:
            os.killpg(command.pid, signal.Signals[name])
        _, complaints = command.communicate(timeout=PATIENCE_SECONDS)
    assert name == "SIGKILL" or (command.returncode, "To go on" in complaints) == (130, True)
    wait_until(lambda: not working_in(tmp_path))

    said = result(*series, code=1)
    runs = [(run["class"], Path(run["dir"]).name) for run in said["runs"]]
    assert runs == [("AGENT_FAIL", "attempt-1"), ("AGENT_FAIL", "attempt-2")]
    assert [(it["run"], it["class"]) for it in said["failed_attempts"]] == [(2, "INFRA_ERROR")]
