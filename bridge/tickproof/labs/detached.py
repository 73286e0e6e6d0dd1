"""Starting a process that outlives this one."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any


def start_detached(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Start a process that neither a Ctrl-C here nor our own end reaches. Options are `Popen`'s.

    On Windows, whoever started us may keep all our children in a job that ends with it. The
    process leaves that job if the job allows it.
    """
    if sys.platform != "win32":
        return subprocess.Popen(command, start_new_session=True, **options)
    flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    with suppress(PermissionError):
        leaving = flags | subprocess.CREATE_BREAKAWAY_FROM_JOB
        return subprocess.Popen(command, creationflags=leaving, **options)
    return subprocess.Popen(command, creationflags=flags, **options)
