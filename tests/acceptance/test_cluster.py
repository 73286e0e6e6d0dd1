"""A Dask cluster on the loopback address, whose workers this test starts and kills."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.support.command_line import result
from tickproof.fixtures.fixture import default_fixture
from tickproof.labs import list_labs

distributed = pytest.importorskip("distributed")

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def scheduler():
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet
    ) as cluster:
        yield cluster.scheduler_address


@contextmanager
def worker_of(scheduler):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler, "--no-nanny"]
    command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    with subprocess.Popen([*command, "--nthreads=2"], stderr=subprocess.DEVNULL) as worker:
        try:
            yield worker
        finally:
            worker.kill()


def eventually(condition):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value


def with_a_worker_killed(scheduler, *command):
    with ThreadPoolExecutor() as threads:
        with worker_of(scheduler) as doomed:
            running = threads.submit(result, *command, "--scheduler", scheduler)
            eventually(lambda: running.done() or [lab for lab in list_labs() if lab.running])
            orphans = psutil.Process(doomed.pid).children(recursive=True)
            assert any("java" in orphan.name() for orphan in orphans), running.result()
        with worker_of(scheduler):
            said = running.result()
    eventually(lambda: not list_labs())
    assert not [it for it in orphans if it.is_running() and it.status() != psutil.STATUS_ZOMBIE]
    assert said["verdict"] == "pass"
    assert {attempt["class"] for attempt in said["failed_attempts"]} == {"INFRA_ERROR"}
    return said


@pytest.mark.slow
def test_a_killed_worker_costs_the_suite_an_attempt(own_home, scheduler, tmp_path):
    said = with_a_worker_killed(scheduler, "suite", "cart-sorter", "--out", tmp_path / "suite")
    lost = said["failed_attempts"][0]
    assert "was lost" in lost["reason"]
    assert not [run for run in said["runs"] if run["dir"].startswith(lost["dir"])]


def test_a_killed_worker_costs_an_evaluation_an_attempt(own_home, scheduler, tmp_path):
    command = "eval", default_fixture(), "--scripted", "reference", "--out", tmp_path / "eval"
    [lost] = with_a_worker_killed(scheduler, *command)["failed_attempts"]
    assert (lost["verdict"] != "pass", lost["score"]) == (True, None)
    assert result("verify", tmp_path / "eval" / "run-1" / "attempt-2")["verdict"] == "pass"


@pytest.mark.slow
def test_build_tasks_and_the_suite_of_a_build_run_on_a_worker(own_home, scheduler, tmp_path):
    command = "eval", "build-xor", "build-toggle", "--scripted", "reference"
    said = with_a_worker_killed(scheduler, *command, "--out", tmp_path / "series")
    assert [rate["passed"] for rate in said["rates"] if rate["level"]] == [1, 1, 2]
    with worker_of(scheduler):
        result("suite", "--from", said["runs"][0]["dir"], "--scheduler", scheduler)
