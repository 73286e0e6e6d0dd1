"""The file locks, between threads and between processes."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tickproof.errors import Blocked
from tickproof.formats import locks
from tickproof.formats.locks import LockedFile, ReadWriteLock, temporary_lock

READER = """
import sys
from tickproof.formats.locks import ReadWriteLock
with ReadWriteLock(sys.argv[1], "it").shared():
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def lock(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "_TIMEOUT_SECONDS", 0.02)
    return ReadWriteLock(tmp_path / "lock", "the thing")


def test_readers_share_the_lock_and_a_writer_waits_for_the_last(lock):
    with lock.shared() as first, lock.shared():
        first.close()
        with pytest.raises(Blocked, match="the thing"):
            lock.exclusive()
    with lock.exclusive():
        for other in (lock.shared, lock.exclusive):
            with pytest.raises(Blocked):
                other()


def test_a_killed_reader_releases_the_lock(lock, tmp_path):
    command = [sys.executable, "-c", READER, tmp_path / "lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        reader.stdout.readline()
        with pytest.raises(Blocked):
            lock.exclusive()
        reader.kill()
    lock.exclusive().close()


def test_others_can_read_a_locked_file(tmp_path):
    with LockedFile(tmp_path / "data", "the data") as file:
        os.write(file, b"text\n")
        assert (tmp_path / "data").read_bytes() == b"text\n"


def test_a_temporary_lock_admits_one_at_a_time_and_leaves_no_file(tmp_path):
    inside = []

    def visit(number):
        with temporary_lock(tmp_path / "lock", "the thing"):
            inside.append(number)
            time.sleep(0.001)
            holders = len(inside)
            inside.remove(number)
        return holders

    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(visit, range(60))) == {1}
    assert os.name != "posix" or list(tmp_path.iterdir()) == []
