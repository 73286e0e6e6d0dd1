"""Runs a scripted agent: `python -m tickproof.tasks FIXTURE AGENT`.

This is no `tickproof` command, since those are what an evaluated agent is given.
"""

import argparse
import sys

from tickproof.client import connect_from_env
from tickproof.errors import BadInput, TickproofError
from tickproof.fixtures.fixture import load_fixture
from tickproof.tasks.perform import play


def main() -> None:
    """Run the agent that is named, on the server that the environment names."""
    parser = argparse.ArgumentParser(prog="python -m tickproof.tasks")
    parser.add_argument("fixture", help="a name or a folder")
    parser.add_argument("agent", help="the name of one of its task's scripted agents")
    args = parser.parse_args()
    try:
        if (client := connect_from_env()) is None:
            raise BadInput("TICKPROOF_URL is not set.", fix="Run this with `tickproof eval`.")
        with client:
            play(args.agent, client, load_fixture(args.fixture))
    except TickproofError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)


if __name__ == "__main__":
    main()
