from contextlib import closing

import pytest

from tickproof.testing.finding import find_cases
from tickproof.testing.runner import Runner


@pytest.fixture(scope="module")
def runner(session_home, lab_options):
    with closing(Runner(lab_options)) as shared:
        yield shared


@pytest.fixture
def run(runner):
    """Runs the one test that a path leads to, on a lab that these tests share."""

    def run_one(path):
        (case,) = find_cases([path]).cases
        return runner.run(case)

    return run_one
