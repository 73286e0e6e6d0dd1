"""One round of the suite on a live lab: restore the ready state, drive, keep the evidence."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tickproof.acceptance.bundle_writer import BundleWriter
from tickproof.acceptance.evaluation.perform.access import admit
from tickproof.acceptance.suite.perform.frozen import Frozen
from tickproof.acceptance.suite.perform.replayer import Replayer
from tickproof.client import Client
from tickproof.files import sha256_file
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.ready import store_ready
from tickproof.fixtures.world import fetch
from tickproof.formats.evaluation import AGENT
from tickproof.formats.program import Program
from tickproof.formats.run import PROGRAM, SPEC, Driver, RunFolder
from tickproof.formats.snapshot import Snapshot
from tickproof.formats.suite import CAPTURES, LOGGER, ROUND, RUN, SNAPSHOT, Captures, Round
from tickproof.labs import Lab
from tickproof.snapshots import restore, take
from tickproof.tasks.observe.agents.reference import Reference, solve

_MOST_CALLS = 1_000_000


@dataclass(frozen=True)
class Script:
    """What is done in a round: the reference solution, or else frozen calls."""

    name: str
    program: Program
    jar: bytes
    version: str | None = None
    frozen: Frozen | None = None
    press: bool = True


@dataclass(frozen=True)
class RoundRunner:
    """A lab, the evaluator's client, and the attempt's folder."""

    fixture: Fixture
    lab: Lab
    client: Client
    out: BundleWriter

    def prepare(self, program: Program) -> Snapshot:
        """Load a program, and return the ready state."""
        init(self.lab, self.client, self.fixture, program)
        ready = take(self.client, dimension=self.fixture.spec.world.dimension)
        shutil.rmtree(self.lab.close_run(client=self.client).dir)
        return ready

    def play(self, script: Script, snapshot: bytes) -> None:
        """Run a round from a snapshot's bytes. If the restore fails, the round ends there."""
        lab, client, out = self.lab, self.client, self.out.within(script.name)
        world = fetch(self.fixture).path
        before, file = sha256_file(world), out.write(SNAPSHOT, snapshot)
        out.write(LOGGER, script.jar)
        files = {SPEC: (self.fixture.dir / SPEC).read_bytes(), PROGRAM: script.program.encode()}
        folder = lab.open_run(phase="restore", files=files, client=client)
        name = "frozen calls" if script.frozen else "the reference solution"
        RunFolder(folder).record_driver(Driver("scripted", name))
        answers = False
        if restore(client, file, apply=True, clear=True, instance=lab.instance).verdict == "ok":
            begun = client.batch([("phase", {"phase": "experiment"}), ("observe", {})])
            store_ready(folder, begun.value["results"][-1]["value"])
            answers = self._drive(script, begun.receipt.time)
            client.call("phase", {"phase": "post"})
            log = _observations(client, begun.receipt.time)
            session = begun.receipt.session
            out.write(CAPTURES, Captures(instance=lab.instance, session=session, observations=log))
            for probe in client.call("probe.list").value["probes"]:
                client.call("probe.unload", {"name": probe["name"]})
        digest = lab.close_run(out=out.dir / RUN, client=client).digest
        hashes = before, sha256_file(world)
        record = Round(digest=digest, world=hashes, logger_version=script.version, answers=answers)
        out.write(ROUND, record)

    def _drive(self, script: Script, start: int) -> bool:
        """Make the calls with an agent's token. Tell whether they answer this round's program."""
        token, _ = admit(self.client, AGENT, _MOST_CALLS)
        with self.lab.client(token=token, actor=AGENT) as agent:
            if (frozen := script.frozen) is None:
                solve(agent, self.fixture, jar=script.jar, press=script.press)
                return True
            replayer = Replayer(frozen.with_jar(script.jar), self.client)
            list(replayer.play(lambda _: agent, self.lab.restart))
            if script.program == frozen.program:
                return True
            if frozen.concludes:
                reference = Reference(agent, self.fixture)
                reference.answer(reference.conclude(list(_observations(agent, start))))
            return frozen.concludes


def _observations(client: Client, since: int) -> list[dict[str, Any]]:
    observations: list[dict[str, Any]] = []
    page: dict[str, Any] = {"next": 0, "more": True}
    while page["more"]:
        page = client.call("probe.read", {"after": page["next"]}).value
        observations += [each for each in page["observations"] if each["time"] >= since]
    return observations


Plan = Callable[[RoundRunner], None]
"""What a job does with its lab."""
