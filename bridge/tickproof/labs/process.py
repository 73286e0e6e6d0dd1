"""Engines whose server is a Java process on this machine."""

import os
import subprocess
import threading
import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from tickproof.errors import Blocked
from tickproof.labs.detached import start_detached
from tickproof.labs.engine import Engine, Handle, Launch
from tickproof.labs.toolchain import UTF8_OUTPUT, find_java, java_environment

_POLL_SECONDS = 0.005
_SIGNAL_SECONDS = 10.0
_CLOCK_SLACK_SECONDS = 1.0


class ProcessEngine(Engine):
    """Runs `java` detached, and never signals a process that it did not start."""

    @abstractmethod
    def java_arguments(self, launch: Launch) -> list[str]:
        """Return what follows `java`. This runs before every start, and may refuse it."""

    def start(self, launch: Launch) -> Handle:
        """Start the server in a session of its own, so that a Ctrl-C here does not reach it."""
        java = find_java(launch.options.java).java
        command = [
            str(java),
            _marker(launch.instance),
            *UTF8_OUTPUT,
            *os.environ.get("TICKPROOF_JAVA_OPTIONS", "").split(),
            *self.java_arguments(launch),
        ]
        try:
            with launch.log.open("ab") as log:
                child = start_detached(
                    command,
                    cwd=launch.dir,
                    env=java_environment(),
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                )
        except OSError as error:
            raise Blocked(
                f"Cannot run {java}: {error}.", fix="Name another with --java."
            ) from error
        handle = _handle(psutil.Process(child.pid), launch.instance)
        threading.Thread(target=child.wait, name="reap-server", daemon=True).start()
        return handle

    def find(self, launch: Launch) -> Handle | None:
        """Look for the instance id in the command lines of the running processes."""
        return next((it for it, _ in running_servers() if it["instance"] == launch.instance), None)

    def is_alive(self, handle: Handle) -> bool:
        """Tell whether the process runs, and is not a later one with the same id."""
        return is_running(handle)

    def stop(self, handle: Handle, grace: float) -> None:
        """Wait, then terminate, then kill."""
        if not _ends_within(handle, grace):
            end_process(handle)


def running_servers() -> Iterator[tuple[Handle, Path]]:
    """Find each server that Tickproof started for this user, with the folder that it runs in."""
    prefix = _marker("")
    for process in psutil.process_iter(["cmdline"]):
        for argument in process.info["cmdline"] or ():
            if argument.startswith(prefix):
                with suppress(psutil.Error):
                    yield _handle(process, argument.removeprefix(prefix)), Path(process.cwd())


def is_running(handle: Handle) -> bool:
    """Tell whether that very server still runs."""
    return _own_process(handle) is not None


def end_process(handle: Handle) -> None:
    """Terminate a server, or else kill it. Raises Blocked if it survives both."""
    for end in (psutil.Process.terminate, psutil.Process.kill):
        with suppress(psutil.Error):
            if process := _own_process(handle):
                end(process)
        if _ends_within(handle, _SIGNAL_SECONDS):
            return
    raise Blocked(f"The server, process {handle['pid']}, will not end.", fix="End it yourself.")


def _marker(instance: str) -> str:
    return f"-Dtickproof.instance={instance}"


def _handle(process: psutil.Process, instance: str) -> Handle:
    return {"pid": process.pid, "created": process.create_time(), "instance": instance}


def _own_process(handle: Handle) -> psutil.Process | None:
    try:
        process = psutil.Process(handle["pid"])
        # A JVM shows as a zombie while its last threads still hold its ports and locks.
        if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
            return None
        if abs(process.create_time() - handle["created"]) <= _CLOCK_SLACK_SECONDS:
            return process
        # Setting the clock shifts creation times on Linux; the instance id still identifies it.
        return process if _marker(handle["instance"]) in process.cmdline() else None
    except psutil.Error:
        return None


def _ends_within(handle: Handle, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while _own_process(handle):
        if time.monotonic() >= deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
