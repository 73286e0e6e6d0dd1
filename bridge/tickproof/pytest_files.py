"""Lets pytest collect GameTests and Flint files, as `tickproof test` finds them.

As in `pytest_plugin`, which loads this, the rest of Tickproof is imported only once it is needed.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from tickproof.testing.case import Case


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the option, and the setting that stands for it."""
    doc = "Collect block-based GameTests and Flint's JSON timelines too."
    parser.getgroup("tickproof").addoption("--tickproof-files", action="store_true", help=doc)
    parser.addini("tickproof_files", doc, type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """Take the files that may be tests, if that was asked for."""
    config = parent.config
    if not (config.getoption("tickproof_files") or config.getini("tickproof_files")):
        return None
    from tickproof.testing.finding import SUFFIXES

    is_ours = file_path.suffix.lower() in SUFFIXES and not file_path.name.startswith(".")
    return MachineFile.from_parent(parent, path=file_path) if is_ours else None


class _Shared:
    """What the files of one session share."""

    def __init__(self, config: pytest.Config) -> None:
        from tickproof.labs import LabOptions
        from tickproof.testing.finding import Finder
        from tickproof.testing.runner import Runner

        chosen = config.option
        options = LabOptions(chosen.tickproof_engine, accept_eula=chosen.tickproof_accept_eula)
        self.finder, self.runner = Finder(), Runner(options, keep=chosen.tickproof_keep)
        self.collected_from: dict[Path, Path] = {}
        """A test instance and its structure give the same test. It goes to the first of them."""
        config.add_cleanup(self.runner.close)


_SHARED = pytest.StashKey[_Shared]()


def _shared(config: pytest.Config) -> _Shared:
    if _SHARED not in config.stash:
        config.stash[_SHARED] = _Shared(config)
    return config.stash[_SHARED]


class MachineFile(pytest.File):
    """A structure or a JSON file."""

    def collect(self) -> Iterator[pytest.Item]:
        """Give its tests. A manual one must be named on the command line."""
        shared = _shared(self.config)
        for case in shared.finder.cases_in(self.path):
            is_wanted = not case.manual or self.session.isinitpath(self.path)
            if is_wanted and shared.collected_from.setdefault(case.file, self.path) == self.path:
                yield MachineCase.from_parent(self, name=case.name, case=case)


class MachineCase(pytest.Item):
    """One test. An unsupported one is skipped, and an optional one may fail."""

    def __init__(self, *, case: "Case", **node: Any) -> None:
        super().__init__(**node)
        self._case = case
        self.extra_keyword_matches.update(case.tags)

    def runtest(self) -> None:
        """Run it on the lab that the files share."""
        result = _shared(self.config).runner.run(self._case)
        if result.run:
            self.user_properties.append(("tickproof_evidence", str(result.run)))
        if result.status == "unsupported":
            pytest.skip(f"Unsupported: {result.reason}")
        if result.status == "failed":
            message = f"{result.reason}\nReport: {result.report}" if result.run else result.reason
            if not result.required:
                pytest.xfail(str(message))
            pytest.fail(str(message), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        """Name it in pytest's headings."""
        return self.path, 0, self.name


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    """Remove the lab unless the next test takes it. Any other test would see it running."""
    if isinstance(item, MachineCase) and not isinstance(nextitem, MachineCase):
        _shared(item.config).runner.close()
