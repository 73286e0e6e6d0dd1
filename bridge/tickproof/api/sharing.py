"""Lends one lab to many tests, and resets it in between."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tickproof.api.base import ProgramLike
from tickproof.api.targets import Options, fixture_for, make_ready, ready_lab
from tickproof.errors import TickproofError
from tickproof.files import remove, sha256_file
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.ready import read_observation
from tickproof.fixtures.world import furnish
from tickproof.formats.canonical import hash_json
from tickproof.formats.run import PROGRAM, READY, SPEC
from tickproof.home import home
from tickproof.labs import Lab, LabOptions, start_lab
from tickproof.labs.engine import load_engine
from tickproof.operations.hints import respelling_fixes

_OWN_TO_A_RUN = {"run", "session"}


class ResetFailed(TickproofError):
    """A lab that was reset is not as a new one would be."""


@dataclass(frozen=True)
class _Setting:
    """All that a server's process depends on."""

    options: LabOptions
    home: Path
    variables: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, options: LabOptions) -> "_Setting":
        variables = sorted(it for it in os.environ.items() if it[0].startswith("TICKPROOF_"))
        return cls(options, home(), tuple(variables))


class SharedLab:
    """Gives labs that are ready for a test. It keeps one that is given back, to use it again."""

    def __init__(self) -> None:
        self._idle: tuple[Lab, _Setting] | None = None
        self._lent: dict[Lab, _Setting] = {}
        self._first_states: dict[str, str] = {}

    def take(
        self, fixture: str | Path | None, program: ProgramLike, name: str, options: Options
    ) -> Lab:
        """Return a lab as `ready_lab` does. It is a new one with this name unless a reset holds."""
        setting, loaded = _Setting.of(LabOptions(**options)), fixture_for(fixture, program)
        can_reset = load_engine(setting.options.engine).can_reset
        if self._idle and self._idle[1] != setting:
            self.close()
        # An archive's world is only given to a new lab, and only a run shows what was placed.
        if can_reset and setting.options.audit and (not loaded or loaded.spec.world.structure):
            idle, self._idle = self._idle, None
            with respelling_fixes(Options.__annotations__):
                lab = idle[0] if idle else start_lab(name, setting.options)
            # A new lab is reset too, so that the first test finds the game time that all others do.
            if ready := self._reset(lab, loaded, program):
                self._lent[ready] = setting
                return ready
            if idle:
                return self.take(fixture, program, name, options)
        self.close()
        return ready_lab(fixture, program, name, options)

    def is_shared(self, lab: Lab) -> bool:
        """Tell whether a lab that was taken can be used again."""
        return lab in self._lent

    def give_back(self, lab: Lab) -> None:
        """Close a lab's run, and keep the lab for the next test or else remove it."""
        setting = self._lent.pop(lab, None)
        if setting and self._idle is None:
            with suppress(TickproofError, OSError):
                if lab.run_dir:
                    lab.close_run()
                self._idle = lab, setting
                return
        lab.down(remove=True)

    def close(self) -> None:
        """Remove the lab that is waiting for a test, if there is one."""
        idle, self._idle = self._idle, None
        if idle and idle[0].dir.exists():
            idle[0].down(remove=True)

    def _reset(self, lab: Lab, fixture: Fixture | None, program: ProgramLike) -> Lab | None:
        """Remove the lab if anything goes wrong. A fault of the test's own then comes up again."""
        try:
            lab = lab.reset(fixture.name, fixture.reference) if fixture else lab.reset(None, None)
            _require_blank(lab)
            if fixture:
                furnish(lab, fixture)
            make_ready(lab, program)
            if fixture and (run_dir := lab.run_dir):
                self._require_as_before(lab.options, run_dir)
        except BaseException as error:
            if lab.dir.exists() and (unused := lab.down(remove=True)):
                remove(unused.dir)
            if isinstance(error, TickproofError | OSError):
                return None
            raise
        return lab

    def _require_as_before(self, options: LabOptions, run_dir: Path) -> None:
        """The same fixture and program must give the same blocks, entities, UUIDs and time."""
        inputs = [sha256_file(run_dir / name) for name in (SPEC, PROGRAM)]
        ready = read_observation(run_dir / READY)
        state = hash_json({key: it for key, it in ready.items() if key not in _OWN_TO_A_RUN})
        if self._first_states.setdefault(hash_json([*inputs, options.seed]), state) != state:
            raise ResetFailed("The machine is not as an earlier test found it.")


def _require_blank(lab: Lab) -> None:
    """Read back that this is the first call to a server whose world has never run."""
    with lab.client() as client:
        reply = client.call("state")
    state = reply.value
    if reply.receipt.revision or state["time"] or state["watch"] or state["operators"]:
        raise ResetFailed("The server has kept something of the test before.")
