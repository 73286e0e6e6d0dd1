"""Getting something to operate: a new lab, or one that is running."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from tickproof import client
from tickproof.api.base import ProgramLike, Target
from tickproof.errors import BadInput
from tickproof.labs import Lab, LabOptions, find_lab, start_lab
from tickproof.operations.hints import respelling_fixes
from tickproof.testing.pins import PinsLike

if TYPE_CHECKING:
    from tickproof.fixtures.fixture import Fixture


class Options(TypedDict, total=False):
    """How to start a lab: the options of `tickproof up`."""

    engine: str
    accept_eula: bool
    carpet: bool
    server_dir: Path
    java: Path
    memory: str
    port: int
    rcon_port: int
    game_port: int
    port_range: tuple[int, int]
    seed: int
    audit: bool
    timeout: float


def fixture_for(fixture: str | Path | None, program: ProgramLike) -> "Fixture | None":
    """Load the fixture, if one is named."""
    from tickproof.fixtures.fixture import load_fixture

    if fixture is None and program is not None:
        raise BadInput("A program needs a fixture to be loaded into.", fix="Name the fixture.")
    return load_fixture(str(fixture)) if fixture else None


def ready_lab(
    fixture: str | Path | None, program: ProgramLike, name: str | None, options: Options
) -> Lab:
    """Start a lab, frozen and with a run open: the fixture's machine, or else a void world."""
    from tickproof.fixtures.world import up

    name, chosen = name or f"python-{os.urandom(4).hex()}", LabOptions(**options)
    with respelling_fixes(Options.__annotations__):
        loaded = fixture_for(fixture, program)
        lab = up(loaded, name, chosen) if loaded else start_lab(name, chosen)
    try:
        make_ready(lab, program)
    except BaseException:
        lab.down(remove=True)
        raise
    return lab


def make_ready(lab: Lab, program: ProgramLike) -> None:
    """Freeze a new lab, load the program if it has a fixture, and open a run."""
    with closing(Target(lab.client(), lab)) as target:
        if not lab.fixture:
            target.call("freeze")
            if lab.options.audit:
                lab.open_run(phase="init")  # An experiment could no longer choose its regions.
        elif lab.options.audit:
            target.init(program)


@contextmanager
def new_lab(
    fixture: str | Path | None,
    program: ProgramLike,
    name: str | None,
    pins: PinsLike | None,
    options: Options,
) -> Iterator[Target]:
    """Start a ready lab, and remove it afterwards. Its runs are kept."""
    lab = ready_lab(fixture, program, name, options)
    try:
        with closing(Target(lab.client(), lab)) as target:
            if pins:
                target.machine().pins.define(pins)
            yield target
    finally:
        lab.down(remove=True)


@contextmanager
def running(name: str | None, url: str | None, token: str | None) -> Iterator[Target]:
    """Connect to a lab or an address; with neither, as the command line would."""
    if url and (name or not token):
        raise BadInput("A url goes with a token, and not with a lab's name.")
    if url and token:
        target = Target(client.connect(url, token), None)
    elif not name and not token and (from_environment := client.connect_from_env()):
        target = Target(from_environment, None)
    else:
        lab = find_lab(name)
        target = Target(lab.client(token=token), lab)
    with closing(target):
        target.client().check()
        yield target
