"""Setting an agent the task of operating a machine, logging its outputs and reporting them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from string import Template
from typing import Any

from tickproof.errors import BadInput
from tickproof.formats.evaluation import HANDED_IN
from tickproof.labs import Lab
from tickproof.labs.fabric import mods
from tickproof.tasks.observe.agents.reference import logger_of
from tickproof.tasks.observe.agents.variants import SCRIPTED_AGENTS
from tickproof.tasks.observe.control.perform import run_controls
from tickproof.tasks.observe.oracles import oracle_of
from tickproof.tasks.observe.rehearsal import rehearse
from tickproof.tasks.perform import AgentShell, TaskPerformer

_PROBE = "public class Preflight implements dev.tickproof.probe.Probe {}"


class ObservePerformer(TaskPerformer):
    """The agent needs a challenge to observe, and a way to build its logger."""

    scripted_agents = SCRIPTED_AGENTS

    def check_fixture(self, *, scripted: bool) -> None:
        if scripted:
            logger_of(self.fixture)
        if self.fixture.spec.oracle is None or not self.fixture.spec.challenge:
            raise BadInput(
                f"An agent cannot be evaluated on {self.fixture.name}.",
                fix="Give its spec a `challenge` and an `oracle`.",
            )

    def preflight(self) -> Sequence[Callable[[AgentShell], str]]:
        return [build_install]

    def why_unfair(self, lab: Lab, seed: int) -> str | None:
        return rehearse(lab, self.fixture, self.program(seed))

    def follow_up(self, lab: Lab, seed: int, out: Path) -> None:  # noqa: ARG002 (the run has its program)
        run_controls(lab, self.fixture, out)

    def token_scope(self) -> Mapping[str, Any]:
        oracle = oracle_of(self.fixture.spec)
        return {"answer_form": oracle.answer_form(self.fixture.spec)} if oracle else {}

    def briefing(self, lab: Lab, seed: int) -> str:
        names = ["briefing.md", "briefing_mod.md"] if mods.deployed(lab.dir) else ["briefing.md"]
        notes = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in names)
        task = super().briefing(lab, seed).rstrip()
        return f"{task}\n\n{Template(notes).substitute(log=HANDED_IN)}"


def build_install(shell: AgentShell) -> str:
    """Compile and load a probe."""
    (shell.dir / "Preflight.java").write_bytes(_PROBE.encode())
    loaded = shell.tickproof("probe load Preflight.java")
    with shell.lab.client() as client:
        client.call("probe.unload", {"name": loaded["name"]})
    return f"A probe compiles with {shell.environment['JAVA_HOME']}, and loads."


PERFORMER = ObservePerformer
