"""Find the JDK that servers run on, and fetch one if the machine has none."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tickproof.errors import BadInput, Blocked
from tickproof.labs import conda

JAVA_VERSION = 25
UTF8_OUTPUT = ("-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8")
# For a JVM that ends within seconds, the optimising compiler costs more than it saves.
BRIEF_JVM = (*UTF8_OUTPUT, "-Duser.language=en", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")

# Every JVM obeys these. They are set for other programs, and may name a collector, a heap or an
# agent with which ours cannot start.
_FOREIGN_SETTINGS = {
    *("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "CLASSPATH")
}
_EXE = ".exe" if os.name == "nt" else ""
_HOMES_IN_PREFIX = ("lib/jvm", "Library/lib/jvm", "Library")
# Where Linux and macOS keep JDKs side by side, of which PATH has only one.
_SYSTEM_FOLDERS = (("/usr/lib/jvm", "*"), ("/Library/Java/JavaVirtualMachines", "*/Contents/Home"))


@dataclass(frozen=True)
class Jdk:
    """A Java installation. `version` is its feature release, such as 25."""

    home: Path
    version: int

    @property
    def java(self) -> Path:
        return self.home / "bin" / f"java{_EXE}"

    @property
    def javac(self) -> Path:
        return self.home / "bin" / f"javac{_EXE}"


def find_java(explicit: str | Path | None = None) -> Jdk:
    """Return the Java named by `explicit` (a program or a home), or else any JDK 25.

    Raises:
        BadInput: `explicit` is not Java, or is too old.
        Blocked: The machine has no JDK 25 and none could be fetched.
    """
    if explicit is not None:
        return _named_java(str(explicit))
    return installed_java() or _provisioned_java()


def installed_java() -> Jdk | None:
    """Return a JDK 25 that is already on this machine, without starting or fetching anything."""
    for home in _candidate_homes():
        jdk = _read_release(home)
        if jdk and jdk.version == JAVA_VERSION and jdk.javac.is_file():
            return jdk
    return None


def java_environment() -> dict[str, str]:
    """Return our environment without the user's locale and Java settings, for a JVM of ours."""
    kept = {name: value for name, value in os.environ.items() if name not in _FOREIGN_SETTINGS}
    # Java decodes file names by the locale, and in the plain C locale finds only ASCII ones.
    return kept | {"LC_ALL": "C.UTF-8"}


def run_tool(command: Sequence[str | Path], seconds: float) -> subprocess.CompletedProcess[bytes]:
    """Run a program to its end and capture its output, or say why that could not be done."""
    try:
        return subprocess.run(
            command,
            env=java_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise Blocked(f"{command[0]} did not end in {seconds:g} s.", code="timeout") from error
    except OSError as error:
        raise Blocked(f"Cannot run {command[0]}: {error.strerror}.", code="no_java") from error


def _candidate_homes() -> Iterator[Path]:
    yield from _system_homes()
    if prefix := conda.installed("openjdk", str(JAVA_VERSION)):
        yield from (prefix / home for home in _HOMES_IN_PREFIX)


def _system_homes() -> Iterator[Path]:
    if java_home := os.environ.get("JAVA_HOME"):
        yield Path(java_home)
    if program := shutil.which("java"):
        yield Path(program).resolve().parent.parent
    for folder, pattern in _SYSTEM_FOLDERS:
        yield from sorted(Path(folder).glob(pattern))


def _provisioned_java() -> Jdk:
    fix = f"Install a JDK {JAVA_VERSION} and point JAVA_HOME at it."
    prefix = conda.provision("openjdk", str(JAVA_VERSION), fix=fix)
    return installed_java() or _named_java(str(prefix))


def _named_java(name: str) -> Jdk:
    fix = f"Name a Java {JAVA_VERSION}, or leave --java out to have one found or fetched."
    path = Path(name).expanduser()
    wanted = path / "bin" / "java" if path.is_dir() else path
    program = shutil.which(f"{wanted}{_EXE}") or shutil.which(str(wanted))
    jdk = program and (_read_release(Path(program).resolve().parent.parent) or _ask(program))
    if not jdk:
        raise BadInput(f"{name} is neither a Java program nor its home.", fix=fix, code="no_java")
    if jdk.version < JAVA_VERSION:
        raise BadInput(
            f"{name} is Java {jdk.version}, but the server needs Java {JAVA_VERSION}.",
            fix=fix,
            code="wrong_java",
        )
    return jdk


def _read_release(home: Path) -> Jdk | None:
    try:
        release = (home / "release").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
    version = re.search(r'^JAVA_VERSION="(?:1\.)?(\d+)', release, re.MULTILINE)
    return Jdk(home.absolute(), int(version[1])) if version else None


def _ask(program: str) -> Jdk | None:
    """Ask a launcher that lies outside its home, such as a version manager's shim."""
    settings = os.fsdecode(run_tool([program, "-XshowSettings:properties", "-version"], 60).stderr)
    home = re.search(r"java\.home = (.+?)\r?$", settings, re.MULTILINE)
    version = re.search(r"java\.specification\.version = (?:1\.)?(\d+)", settings)
    return Jdk(Path(home[1]), int(version[1])) if home and version else None
