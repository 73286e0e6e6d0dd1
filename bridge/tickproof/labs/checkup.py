"""What this machine can run, and why it cannot run the rest."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tickproof import assets
from tickproof.errors import BadInput, Blocked, TickproofError
from tickproof.formats.check import Check
from tickproof.home import home
from tickproof.labs.container import docker_version
from tickproof.labs.downloads import cached_path
from tickproof.labs.fabric import mods
from tickproof.labs.fabric.install import cached_install
from tickproof.labs.fabric.linkcheck import require_links
from tickproof.labs.fabric.pins import load_pins
from tickproof.labs.lab import list_labs
from tickproof.labs.strays import find_strays
from tickproof.labs.toolchain import find_java


@dataclass(frozen=True, kw_only=True)
class MachineCheck(Check):
    """One check of this machine. It is skipped if there is nothing to check yet."""

    fix: str = ""


def examine(java: Path | None, server_dir: Path | None, *, docker: bool) -> Iterator[MachineCheck]:
    """Run every check. Only a missing JDK is fetched; no server is started."""
    yield _run_check("home", _writable_home)
    yield _run_check("java", lambda: f"Java {(jdk := find_java(java)).version} in {jdk.home}")
    yield _run_check("jars", lambda: f"{assets.sim_jar().name}, {assets.fabric_jar().name}")
    yield _run_check("labs", _describe_labs)
    for stray in find_strays():
        yield MachineCheck("labs", "fail", stray.problem, fix=stray.fix)
    if docker:
        yield _run_check("docker", lambda: f"Docker {docker_version()}")
    yield from _link_checks(java, server_dir)


def _run_check(name: str, run: Callable[[], str]) -> MachineCheck:
    try:
        return MachineCheck(name, "pass", run())
    except TickproofError as error:
        return MachineCheck(name, "fail", error.message, fix=error.fix)


def _writable_home() -> str:
    try:
        home().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home()).close()
    except OSError as error:
        fix = "Set TICKPROOF_HOME to a folder that you may write to."
        raise Blocked(f"Cannot write to {home()}: {error.strerror}.", fix=fix) from error
    return str(home())


def _describe_labs() -> str:
    labs = list_labs()
    for lab in labs:
        mods.require_as_recorded(lab.dir)
    return ", ".join(f"{lab.name} ({lab.engine}, {lab.status})" for lab in labs) or "none"


def _link_checks(java: Path | None, server_dir: Path | None) -> Iterator[MachineCheck]:
    """Check the user's server, or else the downloaded one and those of the labs."""
    pins = load_pins()
    servers = [server_dir] if server_dir else [lab.dir for lab in list_labs() if _is_real(lab.dir)]
    pinned, api = cached_install(pins), cached_path(pins.fabric_api.sha256)
    if not server_dir and pinned.is_dir() and api.is_file():
        servers.insert(0, pinned)

    def check(server: Path) -> str:
        if not pins.game_jar(server).is_file():
            fix = f"Start that server once, on Minecraft {pins.minecraft}, so that it unpacks."
            raise BadInput(f"There is no {pins.game_jar(server)}.", fix=fix)
        report = require_links(server, find_java(java), [api] if server == pinned else [])
        summary = f"{report.checked} references checked against {server}"
        return "\n  ".join([summary, *map(str, report.problems)])

    for server in servers:
        yield _run_check("link", partial(check, server))
    if not servers:
        fix = "Pass --server-dir, or run `tickproof demo --engine fabric --accept-eula`."
        yield MachineCheck(
            "link", "skip", "There is no real server to check the mod against.", fix=fix
        )


def _is_real(server: Path) -> bool:
    return bool(mods.deployed(server))
