"""The pytest plugin: a fresh, ready lab for each test that asks for one.

pytest imports this on every run of every project, so the rest of Tickproof is imported only
inside the fixtures.
"""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from tickproof.api.blocking import Bridge
    from tickproof.labs import Lab

_EVIDENCE = "tickproof_evidence"


@dataclass
class _TestLabs:
    """The labs of one test, and whether their evidence is wanted."""

    labs: "list[Lab]" = field(default_factory=list)
    keep: bool = False


_LABS = pytest.StashKey[_TestLabs]()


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
    parser.addini("tickproof_fixture", "The fixture of tests whose marker names none.")


def pytest_configure(config: pytest.Config) -> None:
    """Declare the marker."""
    config.addinivalue_line(
        "markers",
        "tickproof(fixture, program=None, **options): what the tickproof_lab fixture starts.",
    )


@pytest.fixture
def tickproof_lab(
    request: pytest.FixtureRequest, tickproof_start: "Callable[..., Bridge]"
) -> "Bridge":
    """A fresh lab, loaded and frozen, with a run open. The `tickproof` marker says which."""
    chosen: dict[str, Any] = {}
    # From the module inwards, so that the marker nearest the test wins.
    for marker in reversed(list(request.node.iter_markers("tickproof"))):
        chosen |= dict(zip(("fixture", "program"), marker.args, strict=False)) | marker.kwargs
    return tickproof_start(**chosen)


@pytest.fixture
def tickproof_start(request: pytest.FixtureRequest) -> "Iterator[Callable[..., Bridge]]":
    """Starts a lab each time it is called, with the arguments of `tickproof.lab`."""
    from tickproof.api.base import ProgramLike, Target
    from tickproof.api.blocking import Bridge
    from tickproof.api.targets import ready_lab

    config = request.config
    started = request.node.stash[_LABS] = _TestLabs(keep=config.getoption("tickproof_keep"))

    def start(
        fixture: str | Path | None = None, program: ProgramLike = None, **given: Any
    ) -> Bridge:
        options: Any = {
            "engine": config.getoption("tickproof_engine"),
            "accept_eula": config.getoption("tickproof_accept_eula"),
            **given,
        }
        name = options.pop("name", f"pytest-{os.urandom(4).hex()}")
        fixture = _located(fixture or config.getini("tickproof_fixture") or None, request)
        if isinstance(program, str | Path):
            program = _located(program, request)
        lab = ready_lab(fixture, program, name, options)
        started.labs.append(lab)
        cleanup.callback(_finish, lab, started)
        return Bridge(cleanup.enter_context(closing(Target(lab.client(), lab))))

    with ExitStack() as cleanup:
        yield start


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Name the evidence in the report, which reaches the terminal from xdist's workers too."""
    report = yield
    started = item.stash.get(_LABS, None)
    if started and (report.failed or (started.keep and report.when == "call")):
        started.keep = True
        for lab in started.labs:
            runs = [str(run) for run in lab.runs()]
            lines = [f"Evidence from {lab.engine}: {run}" for run in runs]
            lines.append(f"Server output: tickproof logs --lab {lab.name}")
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


def _located(given: str | Path | None, request: pytest.FixtureRequest) -> str | Path | None:
    """Find a relative path beside the test or in the root folder. Anything else is a name."""
    for folder in (request.path.parent, request.config.rootpath):
        if given and (folder / given).exists():
            return folder / given
    return given


def _finish(lab: "Lab", started: _TestLabs) -> None:
    import shutil

    lab.down(remove=not started.keep)
    if not started.keep:
        for run in lab.runs():
            shutil.rmtree(run)
