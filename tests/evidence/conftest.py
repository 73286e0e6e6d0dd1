"""Real runs, each recorded once on one lab and then only read or copied."""

import os
import shutil
from contextlib import contextmanager

import psutil
import pytest

from tests.support.stranger import as_stranger
from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.programs import load_program
from tickproof.fixtures.world import up
from tickproof.formats.run import Driver, RunFolder
from tickproof.labs import LabOptions

NOTE = (11, -54, -23)
# Keeps the browser off the network.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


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


def _chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def browser():
    if not _chromium():
        pytest.skip("Chromium is not installed; put it on PATH or name it in CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=_chromium(), args=QUIET)


@pytest.fixture
def visit(browser):
    """Open a report offline. The test fails on a script error or a request to anywhere."""
    problems = []
    context = browser.new_context(offline=True, viewport={"width": 1440, "height": 1000})
    context.set_default_timeout(20_000)

    def requested(request):
        if not request.url.startswith(("file:", "data:")):
            problems.append(request.url)

    def visit(path, fragment=""):
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", requested)
        page.goto(path.as_uri() + fragment)
        page.wait_for_selector("body[data-ready]")
        return page

    yield visit
    context.close()
    assert not problems
