"""Real runs, each recorded once on one lab and then only read or copied."""

import shutil
import tarfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support.command_line import result
from tests.support.stranger import as_stranger
from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.programs import load_program
from tickproof.fixtures.world import up
from tickproof.formats.run import Driver, RunFolder
from tickproof.labs import LabOptions

NOTE = (11, -54, -23)


class Recorder:
    """Records runs of the Minecart ROM."""

    def __init__(self, name):
        self.fixture = load_fixture("minecart-rom")
        self.lab = up(self.fixture, name, LabOptions())
        self.client = self.lab.client()

    def call(self, op, /, **args):
        return self.client.call(op, args)

    def begin(self, program="three-carts"):
        """Open a run, and return the carts' UUIDs in tick order."""
        ready = init(self.lab, self.client, self.fixture, load_program(self.fixture, program)).ready
        return [entity["uuid"] for entity in ready["entities"]]

    def press(self, times=1):
        """Press the note block 24 ticks apart, and return the calls' ids."""
        ids = []
        for _ in range(times):
            ids.append(self.call("use", pos=NOTE).receipt.call)
            self.call("step", ticks=24)
        return ids

    def finish(self):
        """Let the carts fall, and close the run."""
        self.call("step", ticks=150)
        return self.lab.close_run()

    @contextmanager
    def plain_run(self):
        """A run with no fixture. Yields a list that receives the closed run."""
        closed = []
        self.lab.open_run()
        yield closed
        closed.append(self.lab.close_run())

    def kill(self):
        server = psutil.Process(self.lab.describe()["pid"])
        server.kill()
        server.wait(10)

    def close(self):
        self.client.close()
        self.lab.down(remove=True)


@pytest.fixture(scope="session")
def shared_recorder(session_home):
    recorder = Recorder("evidence")
    yield recorder
    recorder.close()


@pytest.fixture
def rom(shared_recorder):
    """The shared lab, with no open run."""
    yield shared_recorder
    if shared_recorder.lab.run_dir:
        shared_recorder.finish()


@pytest.fixture
def own_rom():
    """A lab to restart or kill."""
    recorder = Recorder("evidence-own")
    yield recorder
    recorder.close()


@pytest.fixture(scope="session")
def good_run(shared_recorder):
    """Five shuffled carts, all popped. Gives the closed run and the presses' call ids."""
    shared_recorder.begin("shuffled")
    RunFolder(shared_recorder.lab.run_dir).record_driver(Driver("scripted", "a test"))
    presses = shared_recorder.press(5)
    return shared_recorder.finish(), presses


@pytest.fixture(scope="session")
def foreign_run(shared_recorder):
    """The second of three carts is popped by another RCON client."""
    shared_recorder.begin()
    shared_recorder.press()
    as_stranger(shared_recorder.lab, "setblock 11 -54 -23 minecraft:note_block[note=3]")
    shared_recorder.call("step", ticks=24)
    shared_recorder.press()
    return shared_recorder.finish()


@pytest.fixture(scope="session")
def small_run(shared_recorder):
    """A few calls and no fixture."""
    # What an earlier test left falling would move in this run, with no call behind it.
    shared_recorder.call("step", ticks=200, until="rest")
    with shared_recorder.plain_run() as closed:
        shared_recorder.call("mark", label="first")
        shared_recorder.call("cmd", command="setblock 16 -46 -20 stone")
        shared_recorder.call("cmd", command="setblock 16 -46 -20 air")
        shared_recorder.client.pipeline([("step", {"ticks": 2}), ("use", {"pos": (0, 0, 0)})])
    return closed[0]


@pytest.fixture
def copy_of(tmp_path):
    """Copy a closed run, to damage it."""
    return lambda run: shutil.copytree(run.dir, tmp_path / "copy")


@pytest.fixture(scope="session")
def bundles(tmp_path_factory):
    """The folder of a released gate and suite, each with its pages."""
    folder = tmp_path_factory.mktemp("bundles #1")
    with tarfile.open(Path(__file__).parents[1] / "released/7ab30c2/bundles.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    for stage in ("gate", "suite"):
        result("report", folder / stage)
    return folder
