"""Check the mod on the real game, and end with one file to attach to a bug report."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from tickproof.errors import TickproofError
from tickproof.formats.canonical import blank_tokens
from tickproof.labs.fabric.pins import load_pins

ROOT = Path(__file__).resolve().parents[1]
TICKPROOF = [sys.executable, "-m", "tickproof"]
LAB = "first-start"
STEP_SECONDS = 3600
POLL_SECONDS = 0.2
URL_PASSWORD = re.compile(r"(?<=://)[^/\s@]+@")


class Report:
    """Runs commands, and gathers their output and their servers' logs in a folder."""

    def __init__(self, folder: Path, home: Path) -> None:
        self.folder = folder
        self.results: dict[str, str] = {}
        self._home = home
        self._passwords: set[str] = set()
        (folder / "servers").mkdir()

    def run(self, name: str, *command: str | Path) -> bool:
        """Run one step, showing and keeping its output. Return whether it passed."""
        print(f"== {name}", flush=True)
        self.results[name] = "interrupted"
        output = self.folder / f"{name}.log"
        env = os.environ | {
            "TICKPROOF_HOME": str(self._home),
            "TICKPROOF_ACCEPT_EULA": "1",
            "PYTHONUNBUFFERED": "1",
        }
        deadline = time.monotonic() + STEP_SECONDS
        with (
            output.open("ab") as sink,
            output.open("rb") as written,
            subprocess.Popen(
                command, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
            ) as process,
        ):
            while process.returncode is None:
                if time.monotonic() > deadline:
                    process.kill()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
                self._keep_server_logs()
                sys.stdout.buffer.write(written.read())
                sys.stdout.buffer.flush()
        code = process.returncode
        self.results[name] = f"failed with exit code {code}" if code else "passed"
        return not code

    def write(self, target: Path, versions: dict[str, object]) -> None:
        """Pack all that was gathered, with its secrets blanked."""
        summary = json.dumps({"versions": versions, "results": self.results}, indent=2)
        (self.folder / "summary.json").write_bytes(summary.encode())
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(self.folder.rglob("*")):
                if path.is_file():
                    name = path.relative_to(self.folder).as_posix()
                    archive.writestr(name, self._blanked(path.read_bytes()))

    def _keep_server_logs(self) -> None:
        """Link to each lab's log, which then outlasts the removal of the lab."""
        # A lab may be removed at any moment, and the next look then finds the others.
        with suppress(OSError):
            labs = [*self._home.glob("labs/*"), *self._home.glob("tests/home*/labs/*")]
            for lab in labs:
                with suppress(OSError, ValueError, KeyError):
                    record = json.loads((lab / "lab.json").read_bytes())
                    self._passwords.add(record["rcon_password"])
                    name = f"{lab.name}-{record['instance'][:8]}.log"
                    (self.folder / "servers" / name).hardlink_to(lab / "server.log")

    def _blanked(self, content: bytes) -> bytes:
        text = URL_PASSWORD.sub("[blanked]@", blank_tokens(content.decode("latin-1")))
        for password in filter(None, self._passwords):
            text = text.replace(password, "[blanked]")
        return text.encode("latin-1")


def describe_versions(engine: str) -> dict[str, object]:
    """Return what is known without a server. Java's version is in the output of `doctor`."""
    versions: dict[str, object] = {
        "tickproof": version("tickproof"),
        "engine": engine,
        "system": platform.platform(),
        "python": platform.python_version(),
    }
    with suppress(OSError, subprocess.SubprocessError):
        git = ["git", "describe", "--always", "--dirty"]
        versions["commit"] = subprocess.check_output(git, cwd=ROOT, text=True, timeout=30).strip()
    with suppress(TickproofError):  # The first step then fails, and says why.
        versions["pins"] = msgspec.to_builtins(load_pins())
    return versions


def check(report: Report, engine: str, home: Path, pytest_args: list[str]) -> None:
    """Run every step that can tell something. Without a server, only the link check can."""
    on_engine = f"--engine={engine}"
    started = report.run("start", *TICKPROOF, "up", "--lab", LAB, on_engine, "--carpet")
    if started:
        report.run("stop", *TICKPROOF, "down", "--lab", LAB)
    report.run("doctor", *TICKPROOF, "doctor", *(["--docker"] if engine == "container" else []))
    if not started:
        report.results |= {"demo": "not run", "contract": "not run"}
        return
    report.run("demo", *TICKPROOF, "demo", on_engine, "--out", report.folder / "demo")
    report.run(
        "contract",
        *(sys.executable, "-m", "pytest", "tests/contract", on_engine, "--carpet"),
        # One test may start three servers, each of which may take five minutes.
        "--timeout=900",
        f"--basetemp={home / 'tests'}",
        f"--junitxml={report.folder / 'contract.xml'}",
        *pytest_args,
    )


def main() -> None:
    """Run the check, and write the report however it ends."""
    parser = argparse.ArgumentParser(
        prog="dev real", description=__doc__, epilog="Other arguments go to pytest."
    )
    consent = "you accept https://aka.ms/MinecraftEULA"
    parser.add_argument("--accept-eula", action="store_true", required=True, help=consent)
    parser.add_argument("--engine", choices=["fabric", "container"], default="fabric")
    where = "the folder for the report, the labs and the downloads"
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "real", help=where)
    args, pytest_args = parser.parse_known_args()

    out = args.out.absolute()
    home, target = out / "home", out / time.strftime(f"{args.engine}-%Y%m%d-%H%M%S.zip")
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, ignore_cleanup_errors=True) as folder:
        report = Report(Path(folder), home)
        try:
            check(report, args.engine, home, pytest_args)
        finally:
            report.write(target, describe_versions(args.engine))
            print(*(f"{name}: {result}" for name, result in report.results.items()), sep="\n")
            print(f"To report how it went, attach {target}")
    sys.exit(any(result != "passed" for result in report.results.values()))


if __name__ == "__main__":
    main()
