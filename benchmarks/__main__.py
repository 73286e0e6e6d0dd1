"""Measure each aim as a ratio to its baseline: `./dev bench [NAME ...]`."""

import argparse
import importlib
import os
import platform
import sys
from tempfile import TemporaryDirectory

from benchmarks.measure import HEADER
from tickproof.assets import sim_jar

NAMES = (
    "calls",
    "cli",
    "audit",
    "verify",
    "doors",
    "timelines",
    "reset",
    "scaling",
    "files",
    "replay",
)


def main() -> int:
    """Print a Markdown table. The exit code is 1 if an aim is missed."""
    parser = argparse.ArgumentParser(prog="dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    sim_jar()
    print(
        f"Engine sim; {platform.system()}, {os.cpu_count()} cores, Python {sys.version.split()[0]}"
    )
    print(f"\n{HEADER}")
    missed = False
    for name in names:
        with TemporaryDirectory(prefix="tickproof-") as home:
            os.environ["TICKPROOF_HOME"] = home
            for row in importlib.import_module(f"benchmarks.{name}").rows():
                print(row, flush=True)
                missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
