"""Ctrl-C at every stage of `demo`, which starts a lab, runs a challenge on it and stops it."""

import inspect
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

import tickproof as package
from tests.faults.seeds import seeded
from tests.support.command_line import tickproof
from tickproof import verify
from tickproof.evidence.integrity import INTACT
from tickproof.formats.run import RunFolder
from tickproof.labs import list_labs

SOURCE = Path(package.__file__).parent
STAGES = tuple(str(SOURCE / name) for name in ("labs", "fixtures", "client", "files.py", "report"))


@contextmanager
def on_each_function(visit):
    """Call `visit` with the name of each function of the product that is about to run."""

    def trace(frame, *_):
        code = frame.f_code
        ours = code.co_filename.startswith(STAGES) and "<" not in code.co_qualname
        if ours and not code.co_flags & inspect.CO_GENERATOR:
            visit(f"{Path(code.co_filename).stem}.{code.co_qualname}")

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(tracer)
        signal.signal(signal.SIGINT, handler)


def interrupt_demo(stage, home, out, *, certain=True):
    pending = {stage}

    def press_once(name):
        if name in pending:
            pending.clear()
            signal.raise_signal(signal.SIGINT)

    with on_each_function(press_once):
        outcome = tickproof("demo", "--out", out, "--json")

    if pending and not certain:
        pytest.skip(f"this demo did not need {stage}")
    assert (outcome.code, outcome.json["error"]["code"]) == (130, "interrupted"), stage
    assert not list_labs(), stage
    processes = psutil.Process().children(recursive=True)
    assert not [it for it in processes if str(home) in (it.as_dict(["cwd"])["cwd"] or "")], stage
    assert not [*home.glob("labs/*/"), *home.rglob("*.part"), *out.rglob("*.part")], stage
    for run in [*home.glob("runs/*"), *filter(Path.exists, [out])]:
        verification = verify(run)
        checks = {verification.check(name).status for name in INTACT}
        # With no log, it was interrupted before the server heard of it.
        whole = checks == {"pass"} if RunFolder(run).audit_files() else "fail" not in checks
        assert whole, f"{stage}: {verification.reason}"


@pytest.mark.parametrize(
    "stage",
    [
        "open_run.OpenRunFile.write",
        "runs._digest",
        "server.Server.stop",
    ],
)
def test_at_the_stages_that_have_most_to_undo(own_home, tmp_path, stage):
    interrupt_demo(stage, own_home, tmp_path / "out")


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """The functions that a demo runs. The first one also runs those that fill the caches."""
    names = set()
    for _ in range(2):
        names.clear()
        with on_each_function(names.add):
            assert tickproof("demo", "--out", tmp_path_factory.mktemp("demo")).code == 0
    return sorted(names)


@seeded(quick=0, long=100)
def test_at_any_function(stages, own_home, tmp_path, choose):
    interrupt_demo(choose.choice(stages), own_home, tmp_path / "out", certain=False)
