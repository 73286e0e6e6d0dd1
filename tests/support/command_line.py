"""Runs the `tickproof` command inside the test's own process, which is much quicker."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from tickproof.cli.entry import run


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def tickproof(*args):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = run([str(arg) for arg in args])
    return Outcome(code, out.getvalue(), err.getvalue())


def result(*args, code=0):
    """Run a command with --json, check its exit code and return its document."""
    outcome = tickproof(*args, "--json")
    assert outcome.code == code, outcome.err or outcome.out
    return outcome.json
