"""Getting something to operate: a new lab, or one that is running."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypedDict

from tickproof import client
from tickproof.api.base import ProgramLike, Target
from tickproof.errors import BadInput
from tickproof.labs import Lab, LabOptions, find_lab, start_lab
from tickproof.operations.hints import respelling_fixes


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


def ready_lab(
    fixture: str | Path | None, program: ProgramLike, name: str | None, options: Options
) -> Lab:
    """Start a lab, frozen and with a run open: the fixture's machine, or else a void world."""
    from tickproof.fixtures.fixture import load_fixture
    from tickproof.fixtures.world import up

    if fixture is None and program is not None:
        raise BadInput("A program needs a fixture to be loaded into.", fix="Name the fixture.")
    name, chosen = name or f"python-{os.urandom(4).hex()}", LabOptions(**options)
    with respelling_fixes(Options.__annotations__):
        lab = up(load_fixture(str(fixture)), name, chosen) if fixture else start_lab(name, chosen)
    try:
        with closing(Target(lab.client(), lab)) as target:
            if not fixture:
                target.call("freeze")
                if chosen.audit:
                    lab.open_run(phase="init")  # An experiment could no longer choose its regions.
            elif chosen.audit:
                target.init(program)
    except BaseException:
        lab.down(remove=True)
        raise
    return lab


@contextmanager
def new_lab(
    fixture: str | Path | None, program: ProgramLike, name: str | None, options: Options
) -> Iterator[Target]:
    """Start a ready lab, and remove it afterwards. Its runs are kept."""
    lab = ready_lab(fixture, program, name, options)
    try:
        with closing(Target(lab.client(), lab)) as target:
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
