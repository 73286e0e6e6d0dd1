"""What is left after a fault. `pytest tests/faults -m slow` tries many more seeds."""

import random

import pytest

from tests.faults.witness import Witness
from tests.support.plot import Plot
from tickproof.labs import start_lab


@pytest.fixture
def choose(request):
    """See `seeded`."""
    return random.Random(request.param)


@pytest.fixture
def witness(plot):
    """The witness of a run that is open on the shared lab."""
    return Witness(plot.lab)


@pytest.fixture(scope="module")
def module_lab(request, session_home, lab_options):
    lab = start_lab(request.path.stem, lab_options)
    yield lab
    lab.down(remove=True)


@pytest.fixture
def spare(module_lab):
    """A plot on a lab that the tests of one file may kill or spoil."""
    if not module_lab.running:
        module_lab.restart()
    with module_lab.client() as client:
        yield Plot.cleared(module_lab, client)
