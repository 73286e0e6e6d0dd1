"""The command's standard streams: closed, broken, or in another encoding."""

import os
import subprocess
import sys

import pytest

from tickproof.labs import find_lab

COMMAND = [sys.executable, "-m", "tickproof"]


def run(*args, **options):
    return subprocess.run([*COMMAND, *args], timeout=120, check=False, **options)


@pytest.fixture
def broken_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.skipif(os.name != "posix", reason="only POSIX closes a descriptor before a start")
def test_closed_streams_are_no_error():
    done = run("fixtures", stderr=subprocess.PIPE, preexec_fn=lambda: os.closerange(0, 2))

    assert (done.returncode, done.stderr) == (0, b"")


def test_an_error_keeps_its_exit_code_when_nobody_reads(broken_pipe):
    assert run("no-such", "--json", stdout=broken_pipe, stderr=broken_pipe).returncode == 2


def test_work_goes_on_when_nobody_reads_its_progress(own_home, broken_pipe):
    done = run("up", "--lab", "a", stdout=subprocess.DEVNULL, stderr=broken_pipe)

    assert (done.returncode, find_lab("a").running) == (0, True)


def test_piped_text_is_utf8_whatever_the_system_prefers(own_home):
    done = run("runs", capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})

    assert done.stdout == f"There are no runs in {own_home / 'runs'}.\n".encode()
