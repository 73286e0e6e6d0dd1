"""Fixtures for all tests. Starting a server costs a second, so share one where you can."""

import itertools
import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.declared import check_result
from tests.support.plot import Plot
from tickproof.home import cache
from tickproof.labs import LabOptions, list_labs, start_lab
from tickproof.operations.operation import Operation

pytest_plugins = ["pytester", "tests.support.browser"]

_lab_numbers = itertools.count(1)


def pytest_addoption(parser):
    """Short names for the plugin's options, which the shared labs follow too."""
    parser.addoption("--engine", dest="tickproof_engine", default="sim")
    parser.addoption("--accept-eula", dest="tickproof_accept_eula", action="store_true")
    parser.addoption("--carpet", action="store_true", help="Add Carpet to a real server.")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory, lab_options):
    """Keep the tests out of the user's labs, and stop whatever they leave running."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        # Homes share no lock, so one worker could take the ports of a lab that another restarts.
        worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
        first_port = 20_000 + worker % 24 * 500
        patch.setenv("TICKPROOF_PORTS", f"{first_port}-{first_port + 499}")
        if lab_options.engine == "sim":
            # These JVMs end before the optimising compiler has paid for itself.
            patch.setenv("TICKPROOF_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
        elif cache().is_dir():
            # Or the game would be downloaded again for every session.
            shutil.copytree(cache(), home / cache().name)
        yield from _use_home(patch, home)


@pytest.fixture(scope="session", autouse=True)
def results_are_as_declared():
    """Check the result of every operation that a test runs in its own process."""
    run = Operation.run

    def checked_run(operation, context, args):
        result = run(operation, context, args)
        if isinstance(result, dict):
            check_result(operation.name, json.loads(json.dumps(result)))
        return result

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Operation, "run", checked_run)
        yield


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    """An empty TICKPROOF_HOME, for a test that lists labs or leaves out --lab."""
    yield from _use_home(monkeypatch, tmp_path / "home é")


def _use_home(patch, home: Path):
    patch.setenv("TICKPROOF_HOME", str(home))
    for variable in ("TICKPROOF_URL", "TICKPROOF_TOKEN", "TICKPROOF_TRACE"):
        patch.delenv(variable, raising=False)
    yield home
    patch.setenv("TICKPROOF_HOME", str(home))
    for lab in list_labs():
        lab.down()


@pytest.fixture(scope="session")
def lab_options(request):
    """What the command line chose."""
    chosen = request.config.option
    return LabOptions(
        chosen.tickproof_engine, accept_eula=chosen.tickproof_accept_eula, carpet=chosen.carpet
    )


@pytest.fixture(scope="session")
def shared_lab(session_home, lab_options):
    """One lab with no fixture for the whole session. Use it through `plot`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TICKPROOF_HOME", str(session_home))
        return start_lab("shared", lab_options)


@pytest.fixture
def plot(shared_lab):
    """An empty, frozen, watched chunk of the shared lab, with an operator and no open run."""
    with shared_lab.client() as client:
        yield Plot.cleared(shared_lab, client)


@pytest.fixture
def fresh_lab(lab_options):
    """A lab of this test's own, with no fixture: for killing or breaking."""
    lab = start_lab(f"fresh-{next(_lab_numbers)}", lab_options)
    yield lab
    lab.down(remove=True)
