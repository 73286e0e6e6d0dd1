"""The `tickproof` command. Its subcommands are made from `tickproof.operations`."""

import gc
import io
import signal
import sys


def main() -> None:
    """Run the command in `sys.argv` and exit."""
    # Most calls are mostly imports, which leave no garbage worth looking for, now or at exit.
    gc.set_threshold(100_000)
    from tickproof.cli.entry import run

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # SIGTERM gets the same clean-up as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)
