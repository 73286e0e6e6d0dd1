"""Put the game, Fabric Loader and their libraries into a server's folder."""

import shutil
import subprocess
import zipfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from tickproof.errors import BadInput, Blocked
from tickproof.files import HashMismatch, move, sha256_file
from tickproof.home import cache
from tickproof.labs.fabric.pins import Pins
from tickproof.labs.toolchain import BRIEF_JVM, Jdk

LAUNCHER = "fabric-server-launch.jar"

# All that a server needs in order to start, and nothing of its worlds, players or secrets.
_PARTS = (".fabric/server", "libraries", "versions", "fabric-server-launcher.properties")
_TIMEOUT_SECONDS = 900
_NO_NETWORK = (
    "The launcher fetches Loader from Fabric and the game from Mojang. Without a network, pass "
    "--server-dir with a Fabric server that has been started once elsewhere."
)


def cached_install(pins: Pins) -> Path:
    """Return where the pinned server is kept once it has been downloaded and unpacked."""
    return cache() / "servers" / pins.launcher.sha256[:16]


def install_pinned(server: Path, pins: Pins, jdk: Jdk, progress: Callable[[str], None]) -> None:
    """Install the pinned server. Only the first lab downloads it; the others copy that."""
    kept = cached_install(pins)
    kept.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(f"{kept}.lock", timeout=_TIMEOUT_SECONDS):
            if _game_hash(kept, pins) != pins.game_sha256:
                _download(kept, pins, jdk, progress)
    except Timeout as error:
        raise Blocked(f"Another process is still installing {kept}.", code="busy") from error
    _copy(kept, kept / LAUNCHER, server)


def install_from(source: Path, server: Path, pins: Pins, jdk: Jdk) -> None:
    """Install a copy of the user's own server, which is only read."""
    _copy(source, _find_launcher(source, pins), server)
    if (source / "config").is_dir():
        shutil.copytree(source / "config", server / "config", dirs_exist_ok=True)
    if not pins.game_jar(server).is_file():
        _unpack(server, pins, jdk)


def _download(kept: Path, pins: Pins, jdk: Jdk, progress: Callable[[str], None]) -> None:
    launcher = pins.launcher.fetch("the Fabric launcher", progress)
    partial = kept.with_suffix(".part")
    try:
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        shutil.copyfile(launcher, partial / LAUNCHER)
        progress(f"Fetching Minecraft {pins.minecraft} and Fabric Loader (about 140 MB, once)")
        _unpack(partial, pins, jdk)
        if (actual := _game_hash(partial, pins)) != pins.game_sha256:
            raise HashMismatch(
                f"The launcher fetched a game with SHA-256 {actual}, not {pins.game_sha256}.",
                fix="Try again, or pass --server-dir with a server that you trust.",
                code="hash_mismatch",
            )
        shutil.rmtree(kept, ignore_errors=True)
        move(partial, kept)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _game_hash(server: Path, pins: Pins) -> str | None:
    game = pins.game_jar(server)
    return sha256_file(game) if game.is_file() else None


def _unpack(server: Path, pins: Pins, jdk: Jdk) -> None:
    """Have the launcher fetch and unpack the game. `--initSettings` ends before a world loads."""
    try:
        output = subprocess.run(
            # Loader would take a word after `--initSettings` as its value.
            [jdk.java, *BRIEF_JVM, "-jar", LAUNCHER, "nogui", "--initSettings"],
            cwd=server,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        ).stdout
        if pins.game_jar(server).is_file():
            return
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        output = error.output or str(error).encode()
    raise Blocked(
        f"The Fabric launcher did not install Minecraft {pins.minecraft}. It said:\n"
        + output.decode(errors="replace").strip(),
        fix=_NO_NETWORK,
        code="download_failed",
    )


def _copy(source: Path, launcher: Path, server: Path) -> None:
    # The installer's kind of launcher expects the game's own jar beside it.
    for part in (*(source / name for name in _PARTS), *source.glob("*.jar")):
        target = server / part.relative_to(source)
        if part.is_dir():
            shutil.copytree(part, target, dirs_exist_ok=True, copy_function=shutil.copyfile)
        elif part.is_file() and part != launcher:
            shutil.copyfile(part, target)
    shutil.copyfile(launcher, server / LAUNCHER)


def _find_launcher(source: Path, pins: Pins) -> Path:
    launchers = [jar for jar in sorted(source.glob("*.jar")) if _launches(jar, pins.minecraft)]
    if len(launchers) != 1:
        found = ", ".join(jar.name for jar in launchers) or "none"
        raise BadInput(
            f"{source} should hold one Fabric server launcher for Minecraft {pins.minecraft}, "
            f"and has {found}.",
            fix="Give --server-dir the folder in which you run `java -jar` on that launcher.",
            code="no_launcher",
        )
    return launchers[0]


def _launches(jar: Path, minecraft: str) -> bool:
    try:
        with zipfile.ZipFile(jar) as archive:
            manifest = archive.read("META-INF/MANIFEST.MF").replace(b"\r", b"").replace(b"\n ", b"")
            if "install.properties" in archive.namelist():
                settings = archive.read("install.properties").split()
                return f"game-version={minecraft}".encode() in settings
            return b".FabricServerLauncher\n" in manifest
    except (zipfile.BadZipFile, KeyError, OSError):
        return False
