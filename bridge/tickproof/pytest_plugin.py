"""The pytest plugin: a ready lab, as good as new, for each test that asks for one.

pytest imports this on every run of every project, so the rest of Tickproof is imported only
inside the fixtures.
"""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from tickproof.api.base import Target
    from tickproof.api.blocking import Bridge
    from tickproof.api.sharing import SharedLab
    from tickproof.labs import Lab

pytest_plugins = ["tickproof.pytest_files"]

_EVIDENCE = "tickproof_evidence"


@dataclass(frozen=True)
class _UsedLab:
    """A lab as one test has it."""

    lab: "Lab"
    target: "Target"
    earlier_runs: set[Path]
    is_own: bool
    """Whether no other test can use it."""

    def runs(self) -> list[Path]:
        return [run for run in self.lab.runs() if run not in self.earlier_runs]


@dataclass
class _TestLabs:
    """The labs of one test, and whether their evidence is wanted."""

    labs: list[_UsedLab] = field(default_factory=list)
    keep: bool = False
    failed: bool = False


_LABS = pytest.StashKey[_TestLabs]()
_SHARED = pytest.StashKey["SharedLab"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the options."""
    group = parser.getgroup("tickproof")
    group.addoption(
        "--tickproof-engine",
        choices=("sim", "fabric", "container"),
        default="sim",
        help="What runs the labs: the embedded server (default), or the real game.",
    )
    group.addoption(
        "--tickproof-accept-eula",
        action="store_true",
        help="Agree to Minecraft's EULA, as the real game requires.",
    )
    group.addoption(
        "--tickproof-keep", action="store_true", help="Keep the evidence of passing tests too."
    )
    group.addoption(
        "--tickproof-fresh",
        action="store_true",
        help="Start a new server for each test, in place of resetting a shared one.",
    )
    parser.addini("tickproof_fixture", "The fixture of tests whose marker names none.")


def pytest_configure(config: pytest.Config) -> None:
    """Declare the marker."""
    config.addinivalue_line(
        "markers",
        "tickproof(fixture, program=None, pins=None, **options): what tickproof_lab gives.",
    )


@pytest.fixture
def tickproof_lab(
    request: pytest.FixtureRequest, tickproof_start: "Callable[..., Bridge]"
) -> "Bridge":
    """A lab as good as new, loaded and frozen, with a run open. The marker says which."""
    chosen: dict[str, Any] = {}
    # From the module inwards, so that the marker nearest the test wins.
    for marker in reversed(list(request.node.iter_markers("tickproof"))):
        given = dict(zip(("fixture", "program"), marker.args, strict=False)) | marker.kwargs
        if isinstance(chosen.get("pins"), dict) and isinstance(given.get("pins"), dict):
            given["pins"] = chosen["pins"] | given["pins"]
        chosen |= given
    return tickproof_start(**chosen)


@pytest.fixture
def tickproof_start(request: pytest.FixtureRequest) -> "Iterator[Callable[..., Bridge]]":
    """Gives another lab each time it is called, with the arguments of `tickproof.lab`."""
    from tickproof.api.base import ProgramLike, Target
    from tickproof.api.blocking import Bridge
    from tickproof.api.sharing import SharedLab
    from tickproof.api.targets import ready_lab
    from tickproof.testing.pins import PinsLike

    config = request.config
    shared = config.stash.setdefault(_SHARED, SharedLab())
    started = request.node.stash[_LABS] = _TestLabs(keep=config.getoption("tickproof_keep"))

    def start(
        fixture: str | Path | None = None,
        program: ProgramLike = None,
        *,
        pins: PinsLike | None = None,
        fresh: bool = False,
        **given: Any,
    ) -> Bridge:
        options: Any = {
            "engine": config.getoption("tickproof_engine"),
            "accept_eula": config.getoption("tickproof_accept_eula"),
            **given,
        }
        fresh = fresh or "name" in options or config.getoption("tickproof_fresh")
        name = options.pop("name", f"pytest-{os.urandom(4).hex()}")
        fixture = _located(fixture or config.getini("tickproof_fixture") or None, request)
        if isinstance(program, str | Path):
            program = _located(program, request)
        if fresh:
            shared.close()
        lab = (ready_lab if fresh else shared.take)(fixture, program, name, options)
        target = Target(lab.client(), lab, request.node.nodeid)
        used = _UsedLab(lab, target, set(lab.runs()) - {lab.run_dir}, not shared.is_shared(lab))
        started.labs.append(used)
        cleanup.callback(_finish, used, started, shared)
        cleanup.callback(target.close)
        if pins:
            target.machine().pins.define(pins)
        return Bridge(target)

    with ExitStack() as cleanup:
        yield start


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(
    item: pytest.Item, nextitem: pytest.Item | None
) -> Generator[None, None, None]:
    """Remove the shared lab unless the next test takes it. Any other test would see it running."""
    try:
        yield
    finally:
        if "tickproof_start" not in getattr(nextitem, "fixturenames", ()):
            pytest_unconfigure(item.config)


def pytest_unconfigure(config: pytest.Config) -> None:
    """Remove the shared lab, also after Ctrl-C or `-x`."""
    if shared := config.stash.get(_SHARED, None):
        shared.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Name the evidence in the report, which reaches the terminal from xdist's workers too."""
    started = item.stash.get(_LABS, None)
    if started and call.when == "call" and call.excinfo and not item.config.getoption("fulltrace"):
        _shorten(call.excinfo)
    report = yield
    if started and (report.failed or (started.keep and report.when == "call")):
        started.failed |= report.failed
        for used in started.labs:
            if report.failed and call.excinfo and report.when != "teardown":
                _note_error(used, call.excinfo.value)
            runs = [str(run) for run in used.runs()]
            lines = [f"Evidence from {used.lab.engine}: {run}" for run in runs]
            if started.failed and report.when != "teardown":
                lines += [f"Report: {Path(run, 'report.html')}" for run in runs]
            if (started.failed or used.is_own) and used.lab.dir.exists():
                lines.append(f"Server output: tickproof logs --lab {used.lab.name}")
            report.sections.append(("tickproof", "\n".join(lines)))
            for properties in (report.user_properties, item.user_properties):
                properties.extend((_EVIDENCE, run) for run in runs)
    return report


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """List the evidence that was kept."""
    kept = {
        f"{report.nodeid}: {value}"
        for reports in terminalreporter.stats.values()
        for report in reports
        for key, value in getattr(report, "user_properties", ())
        if key == _EVIDENCE
    }
    if kept:
        terminalreporter.section("tickproof evidence")
        terminalreporter.line("\n".join(sorted(kept)))


def _shorten(excinfo: pytest.ExceptionInfo[BaseException]) -> None:
    """End a traceback at the test's call, if the error itself names its cause and its fix."""
    from tickproof.errors import TickproofError

    own, entry = Path(__file__).parent, excinfo.tb
    while isinstance(excinfo.value, TickproofError) and (inner := entry.tb_next):
        if own in Path(inner.tb_frame.f_code.co_filename).parents:
            entry.tb_next = None
        else:
            entry = inner


def _note_error(used: _UsedLab, error: BaseException) -> None:
    from tickproof.errors import TickproofError

    with suppress(TickproofError):  # The test may have ended its server.
        used.target.machine().note_error(error)


def _located(given: str | Path | None, request: pytest.FixtureRequest) -> str | Path | None:
    """Find a relative path beside the test or in the root folder. Anything else is a name."""
    for folder in (request.path.parent, request.config.rootpath):
        if given and (folder / given).exists():
            return folder / given
    return given


def _finish(used: _UsedLab, started: _TestLabs, shared: "SharedLab") -> None:
    from tickproof.files import remove

    if started.failed or (started.keep and used.is_own):
        used.lab.down()
    else:
        shared.give_back(used.lab)
    for run in used.runs():
        if started.failed:
            _write_report(run)
        elif not started.keep:
            remove(run)


def _write_report(run: Path) -> None:
    from tickproof.report import write_report
    from tickproof.tasks.verification import verify

    write_report(verify(run))
