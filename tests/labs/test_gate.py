"""The lock that keeps starts, and calls and the ends of runs, apart."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tickproof.errors import Blocked
from tickproof.labs.gate import Gate


def test_many_pass_at_once_and_the_wait_to_shut_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr("tickproof.labs.gate._TIMEOUT", 0.02)
    gate = Gate(tmp_path / "gate", "the thing")

    with gate.passing(), gate.passing(), pytest.raises(Blocked, match="the thing"), gate.shut():
        pass
    with gate.shut(), pytest.raises(Blocked), gate.passing():
        pass


def test_a_gate_that_deletes_its_files_still_lets_in_one_at_a_time(tmp_path):
    inside = []

    def visit(number):
        with Gate(tmp_path / "gate", "the thing").shut_once():
            inside.append(number)
            time.sleep(0.001)
            company = len(inside)
            inside.remove(number)
        return company

    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(visit, range(60))) == {1}
    assert os.name != "posix" or list(tmp_path.iterdir()) == []
