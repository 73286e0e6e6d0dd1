"""Writing a bundle: files, commands with their whole output, and labs with their logs."""

import os
import secrets
import shutil
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from tickproof.acceptance.provenance import survey
from tickproof.errors import BadInput, TickproofError
from tickproof.files import require_new_folder, sha256_file, write_atomic
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.world import up
from tickproof.formats import bundle
from tickproof.formats.bundle import LabFacts, Transcript
from tickproof.formats.canonical import blank_tokens
from tickproof.formats.run import AUDIT
from tickproof.home import home
from tickproof.labs import Lab, LabOptions
from tickproof.labs.javac import files_under
from tickproof.labs.watchdog import kill_on_exit

COMMAND = (sys.executable, "-m", "tickproof")

_COMMAND_SECONDS = 900
_ALL_LINES = 1_000_000
_OTHER_SERVER = ("TICKPROOF_URL", "TICKPROOF_TOKEN", "TICKPROOF_TRACE")


@dataclass(frozen=True)
class BundleWriter:
    """Writes into one folder of a bundle. Tokens are blanked from all text."""

    dir: Path

    def within(self, name: str) -> Self:
        """Make a folder in this one."""
        (self.dir / name).mkdir(parents=True, exist_ok=True)
        return type(self)(self.dir / name)

    def write(self, name: str, content: object) -> Path:
        """Write bytes as they are, text, or anything else as JSON."""
        if not isinstance(content, bytes):
            text = content if isinstance(content, str) else bundle.encode(content).decode()
            content = blank_tokens(text).encode(errors="replace")
        write_atomic(self.dir / name, content)
        return self.dir / name

    def command(self, name: str, *args: object, env: Mapping[str, str] | None = None) -> Transcript:
        """Run `tickproof ARGS --json` as a user would, and keep all that it prints."""
        words, started = [*map(str, args), "--json"], time.monotonic()
        try:
            done = subprocess.run(
                [*COMMAND, *words],
                env=environment() | dict(env or {}),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_COMMAND_SECONDS,
                check=False,
            )
            code, printed = done.returncode, (done.stdout, done.stderr)
        except subprocess.TimeoutExpired as late:
            code, printed = None, (late.stdout or b"", late.stderr or b"")
        stdout, stderr = (each.decode(errors="replace") for each in printed)
        return self.transcribe(name, ["tickproof", *words], started, code, stdout, stderr)

    def attempt(self, name: str, function: Callable[..., object], *args: Any, **named: Any) -> bool:
        """Call a function, keep its result or its refusal, and tell whether it succeeded."""
        given = [*map(_shown, args), *(f"{key}={value}" for key, value in named.items())]
        command = [f"{function.__module__}.{function.__qualname__}", *given]
        started = time.monotonic()
        try:
            result = bundle.encode(function(*args, **named)).decode()
        except TickproofError as error:
            self.transcribe(name, command, started, error.exit_code, "", f"{error.code}: {error}")
            return False
        self.transcribe(name, command, started, 0, result, "")
        return True

    def transcribe(
        self, name: str, command: list[str], started: float, code: int | None, out: str, err: str
    ) -> Transcript:
        """Keep what a command printed. `started` is by the monotonic clock."""
        seconds = round(time.monotonic() - started, 3)
        said = Transcript(command=command, exit_code=code, seconds=seconds, stdout=out, stderr=err)
        self.write(f"{name}.json", said)
        return said

    @contextmanager
    def keeping_errors(self) -> Iterator[None]:
        """Turn an error into evidence that this folder's work was not finished."""
        try:
            yield
        except (TickproofError, OSError) as error:
            self.write(bundle.ERROR, f"{error}\n")
        except Exception as error:  # noqa: BLE001 (a bug must not cost the evidence so far)
            self.write(bundle.ERROR, f"{error!r}\n\n{traceback.format_exc()}")

    @contextmanager
    def lab(self, purpose: str, fixture: Fixture, options: LabOptions) -> Iterator[Lab]:
        """Bring a fresh lab up, and keep its facts and logs here once it is down."""
        name = f"{purpose}-{secrets.token_hex(3)}"
        with kill_on_exit(name):
            lab = up(fixture, name, options)
            try:
                self.write(bundle.LAB, _facts(lab))
                yield lab
            finally:
                lab.down(out=self.dir / "unfinished")
                self.write(bundle.SERVER_LOG, f"{lab.logs(_ALL_LINES)}\n")
                if (lab.dir / AUDIT).is_dir():
                    shutil.copytree(lab.dir / AUDIT, self.dir / AUDIT)
                lab.down(remove=True)


@contextmanager
def new_bundle(
    folder: Path, fixture: Fixture, options: LabOptions, source_world: Path | None = None
) -> Iterator[BundleWriter]:
    """Begin a bundle in a new folder, hash the inputs before and after, and write the index."""
    require_new_folder(folder)
    for source in filter(None, (fixture.dir, source_world)):
        if folder.resolve().is_relative_to(source.resolve()):
            problem = f"{folder} is inside {source}, which is never written."
            raise BadInput(problem, fix="Choose another --out.")
    before, out = survey(fixture, options, source_world), BundleWriter(folder.absolute())
    out.write(bundle.BEFORE, before)
    for name, path in files_under(fixture.dir).items():
        out.write(f"{bundle.FIXTURE}/{name}", path.read_bytes())
    yield out
    out.write(bundle.AFTER, survey(fixture, options, source_world))
    bundle.write_index(folder)


def now() -> str:
    """Return the time, as a manifest has it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


def environment() -> dict[str, str]:
    """Return the environment for our own commands, which must lead to no other server."""
    kept = {name: value for name, value in os.environ.items() if name not in _OTHER_SERVER}
    return kept | {"TICKPROOF_HOME": str(home()), "PYTHONIOENCODING": "utf-8"}


def _shown(argument: object) -> str:
    return argument.name if isinstance(argument, Fixture) else str(argument)


def _facts(lab: Lab) -> LabFacts:
    jars = sorted([*lab.dir.glob("*.jar"), *lab.dir.glob("mods/*.jar")])
    return LabFacts(
        name=lab.name,
        instance=lab.instance,
        ports=list(lab.describe()["ports"].values()),
        jars={jar.relative_to(lab.dir).as_posix(): sha256_file(jar) for jar in jars},
    )
