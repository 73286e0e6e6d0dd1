"""CI runs no benchmark, so a change could leave one unable to start."""

from importlib import import_module

import pytest

from benchmarks.__main__ import NAMES


@pytest.mark.parametrize("name", NAMES)
def test_each_benchmark_loads(name):
    assert callable(import_module(f"benchmarks.{name}").rows)
