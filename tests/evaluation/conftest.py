"""Agents take turns on one lab, in this process, which spares each a server and a preflight."""

import pytest

from tickproof.acceptance.evaluation.perform import Request
from tickproof.acceptance.evaluation.perform.agent_session import begin, end
from tickproof.acceptance.stages import judge
from tickproof.client import connect_from_env
from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.world import up
from tickproof.formats.evaluation import Agent, Ending, PreflightCheck
from tickproof.tasks.observe.agents.reference import Reference
from tickproof.tasks.perform import play

ROM = "minecart-rom"


def failures(judgement):
    """The reason of each flag and check that fails, by its name."""
    judged = [*judgement.details["flags"].values(), *judgement.details["checks"]]
    return {it["name"]: it["reason"] for it in judged if it["status"].lower() == "fail"}


class Bench:
    """A lab on which turns are taken, one after another."""

    def __init__(self, fixture, options, folders, name="bench"):
        self.fixture, self._folders = load_fixture(fixture), folders
        self._options = options
        self.lab = up(self.fixture, f"{name}-{self.fixture.name}", options)

    def begin(self, agent=None, **terms):
        request = Request(self.fixture.reference, agent or Agent(), seed=1, **terms)
        record = request.record(self.fixture)
        record.preflight = [PreflightCheck("terminal", "pass", "Tested elsewhere.")]
        return begin(self.lab, self.fixture, request, record)

    def end(self, ending=None):
        closed = end(self.lab, ending or Ending("exited", 0), out=self._folders.mktemp("turn"))
        return judge(closed.dir, closed.digest)

    def turn(self, act, agent=None, ending=None, **terms):
        """Let a function act as the agent, and judge its turn."""
        briefing = self.begin(agent, **terms)
        with pytest.MonkeyPatch.context() as patch:
            for name in ("TICKPROOF_URL", "TICKPROOF_TOKEN", "TICKPROOF_TRACE"):
                patch.setenv(name, briefing.environment[name])
            with connect_from_env() as client:
                act(Reference(client, self.fixture))
        return self.end(ending)

    def play(self, variant, agent=None):
        return self.turn(lambda it: play(variant, it.client, it.fixture), agent)

    def renew(self):
        """Replace a lab whose machine an agent has broken."""
        self.lab.down(remove=True)
        self.lab = up(self.fixture, self.lab.name, self._options)


@pytest.fixture(scope="session")
def bench(session_home, lab_options, tmp_path_factory):
    bench = Bench(ROM, lab_options, tmp_path_factory)
    yield bench
    bench.lab.down(remove=True)


@pytest.fixture(scope="session")
def passed(bench):
    """The reference agent's run, though the evaluator claims that a model made it."""
    return bench.play("reference", Agent(model="some-model"))
