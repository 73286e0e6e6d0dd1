"""Running an agent's command, and ending all that it started."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from tickproof.acceptance.evaluation.perform.workspace import MCP_CONFIG, TASK, Workspace
from tickproof.formats.evaluation import Ending
from tickproof.labs.watchdog import kill_on_exit

OUTPUTS = ("stdout.log", "stderr.log")

_POLL_SECONDS = 0.2
_KILL_SECONDS = 5.0


def command_line(words: Sequence[str]) -> str:
    """Quote words for this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def words_of(command: str) -> list[str]:
    """Split a command roughly as its shell will."""
    try:
        return [word.strip('"') for word in shlex.split(command, posix=os.name != "nt")]
    except ValueError:
        return command.split()


def anchored(command: str) -> str:
    """Give full paths to the files here that a command names, since it will run elsewhere."""
    for word in set(words_of(command)) - {TASK, MCP_CONFIG}:
        is_relative = re.fullmatch(r"[\w.-]+(?:[./\\][\w.-]+)+", word)
        if is_relative and os.path.isfile(word):  # noqa: PTH113 (a long word must not raise)
            path = command_line([str(Path(word).absolute())]).replace("\\", r"\\")
            command = re.sub(rf"(?<!\S){re.escape(word)}(?!\S)", path, command)
    return command


def supervise(
    command: str,
    workspace: Workspace,
    environment: Mapping[str, str],
    seconds: float,
    meanwhile: Callable[[], object] = lambda: None,
) -> Ending:
    """Run a shell command in the workspace with the task on its stdin, for a limited time."""
    out, err = (workspace.root / name for name in OUTPUTS)
    with (workspace.dir / TASK).open("rb") as task, out.open("wb") as stdout, err.open("wb") as log:
        child = psutil.Popen(
            command,
            shell=True,
            cwd=workspace.dir,
            env=dict(environment),
            stdin=task,
            stdout=stdout,
            stderr=log,
            start_new_session=os.name == "posix",
        )
    # Remembered as they appear: one whose parent has ended is nobody's descendant any more.
    family: set[psutil.Process] = {child}
    deadline = time.monotonic() + seconds
    try:
        with kill_on_exit(child):
            while (left := deadline - time.monotonic()) > 0:
                _gather(family)
                with suppress(psutil.TimeoutExpired):
                    return Ending("exited", int(child.wait(min(left, _POLL_SECONDS)) or 0))
                meanwhile()
        return Ending("time_limit")
    finally:
        _end(child, family)


def _gather(family: set[psutil.Process]) -> None:
    family -= {member for member in family if not member.is_running()}
    pids = {member.pid for member in family}
    for member in list(family):
        with suppress(psutil.Error):
            if member.ppid() not in pids:
                family.update(member.children(recursive=True))


def _end(child: psutil.Popen, family: set[psutil.Process]) -> None:
    _gather(family)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    with suppress(psutil.TimeoutExpired):
        child.wait(_KILL_SECONDS)
