"""The reference agent: it loads the fixture's logger, operates, reads its log and answers."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tickproof.client import Client
from tickproof.errors import BadInput
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.solution import operate
from tickproof.formats import typed
from tickproof.formats.run import SPEC
from tickproof.formats.spec import Logger
from tickproof.labs.probes import compile_probe
from tickproof.tasks.observe.oracles import OUTPUT, Observation, oracle_of

PROBE = "logger"


def logger_jar(fixture: Fixture, constants: Mapping[str, str] | None = None) -> bytes:
    """Compile the fixture's logger, with other Java expressions for some of its constants."""
    path = fixture.file(logger_of(fixture).file)
    source = typed.decode(typed.read_bytes(path), path)
    for name, value in (constants or {}).items():
        found = re.search(rf"\bfinal\s+\S+\s+{re.escape(name)}\s*=\s*([^;]+);", source)
        if found is None:
            raise BadInput(f"{path} has no constant {name}.", fix="Declare it as `static final`.")
        source = source[: found.start(1)] + value + source[found.end(1) :]
    return _compiled(path.name, source)


@lru_cache(maxsize=16)
def _compiled(name: str, source: str) -> bytes:
    return compile_probe({name: source})[0]


def logger_of(fixture: Fixture) -> Logger:
    """Return what the spec says of the reference logger."""
    if fixture.spec.logger is None:
        raise BadInput(
            f"{fixture.name} has no reference logger.", fix=f"Add `logger` to its {SPEC}."
        )
    return fixture.spec.logger


@dataclass
class Reference:
    """The steps of the reference solution, for `solve` and for agents that stray from it."""

    client: Client
    fixture: Fixture
    _armed_at: int = 0

    def arm(self, jar: bytes | None = None) -> None:
        """Load a logger, by default the fixture's."""
        encoded = base64.b64encode(jar or logger_jar(self.fixture)).decode()
        loaded = self.client.call("probe.load", {"name": PROBE, "jar": encoded})
        self._armed_at = loaded.receipt.time

    def operate(self, *, press: bool = True) -> None:
        """Make the solution's moves, or without `press` only let their ticks pass."""
        operate(self.client, self.fixture.spec, press=press)

    def read(self) -> list[Observation]:
        """Read all that the logger has observed."""
        observations: list[Observation] = []
        page: dict[str, Any] = {"next": 0, "more": True}
        while page["more"]:
            page = self.client.call("probe.read", {"name": PROBE, "after": page["next"]}).value
            observations += page["observations"]
        # A server also keeps what the logger of an earlier run observed.
        return [each for each in observations if each["time"] >= self._armed_at]

    def conclude(self, observations: list[Observation]) -> Any:
        """Work out the answer from the logger's observations alone."""
        oracle = oracle_of(self.fixture.spec)
        if oracle is None:
            raise BadInput(f"{self.fixture.name} has no oracle.", fix=f"Add one to its {SPEC}.")
        return oracle.answer_from([each for each in observations if each["kind"] == OUTPUT])

    def answer(self, answer: object) -> None:
        """Hand in an answer."""
        self.client.call("answer", {"answer": answer})


def solve(client: Client, fixture: Fixture, *, jar: bytes | None = None, press: bool = True) -> Any:
    """Do the fixture's task, and return the answer that was handed in."""
    agent = Reference(client, fixture)
    agent.arm(jar)
    agent.operate(press=press)
    answer = agent.conclude(agent.read())
    agent.answer(answer)
    return answer
