"""The `tickproof` command. Its subcommands are made from `tickproof.operations`."""

import gc
import io
import os
import signal
import sys


def main() -> None:
    """Run the command in `sys.argv` and exit."""
    # Most calls are mostly imports, which leave no garbage worth looking for, now or at exit.
    gc.set_threshold(100_000)
    from tickproof.cli.entry import run

    _prepare_streams()
    # SIGTERM gets the same clean-up as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def _prepare_streams() -> None:
    """Stand in for streams that are closed, and write UTF-8 with LF to all but a terminal."""
    # Each takes the lowest free descriptor, which would otherwise go to a file of evidence.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")
