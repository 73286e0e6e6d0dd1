"""Whoever broke the server owns it: the agent is scored, and the host is not held against it."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from tests.evaluation.conftest import ROM, Bench
from tickproof.client import OutcomeUnknown, Refused
from tickproof.errors import TickproofError
from tickproof.tasks.observe.agents.pretenders import one_method_probe
from tickproof.tasks.observe.agents.variants import SCRIPTED_AGENTS, reference

slow = pytest.mark.slow


@pytest.fixture
def own(session_home, lab_options, tmp_path_factory):
    """A bench whose server may be lost."""
    bench = Bench(ROM, lab_options, tmp_path_factory, name="stalls")
    yield bench
    bench.lab.down(remove=True)


def server_of(bench):
    return psutil.Process(bench.lab.describe()["pid"])


def outcome(judgement):
    return judgement.details["class"], judgement.details["score"]


def test_a_probe_that_hangs_is_named_to_its_caller_and_in_the_verdict(own):
    def hang(agent):
        with pytest.raises(Refused, match=r"logger has not returned from onTick \(Stray.java:5\)"):
            SCRIPTED_AGENTS["probe-hangs"](agent.client, agent.fixture)
        with pytest.raises(Refused) as later:
            agent.client.call("state")
        assert later.value.code == "stalled"
        server_of(own).kill()  # Spares the wait for a stuck server to be stopped.

    judgement = own.turn(hang)
    assert outcome(judgement) == ("AGENT_FAIL", 0)
    assert "stalled in the agent's probe logger (onTick, Stray.java:5)" in judgement.reason


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("Runtime.getRuntime().halt(0);", "probe logger, which calls System.exit"),
        pytest.param(
            "new Thread(() -> System.exit(0)).start();", "probe logger, which", marks=slow
        ),
        pytest.param("System.exit(0);", "stalled in the agent's probe logger", marks=slow),
        pytest.param("while (true) {}", "stalled in the agent's probe logger", marks=slow),
    ],
)
def test_a_probe_that_ends_or_holds_the_server_is_scored(own, code, said):
    def wreck(agent):
        agent.arm(one_method_probe("onTick", code))
        with suppress(TickproofError):
            agent.client.call("step", {"ticks": 100_000}, timeout=30)

    judgement = own.turn(wreck)
    assert judgement.details["class"] == "AGENT_FAIL"
    assert said in judgement.reason


@slow
def test_a_pile_of_carts_is_scored_and_its_server_is_stopped(own):
    def pile(agent):
        with suppress(TickproofError):
            SCRIPTED_AGENTS["piles-carts"](agent.client, agent.fixture)

    judgement = own.turn(pile)
    assert outcome(judgement) == ("AGENT_FAIL", 0)
    assert "run summon minecart" in judgement.reason
    assert not own.lab.running


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ('log.emit("deeper", Map.of()); onTick(world, log);', "StackOverflowError"),
        ("long[][] all = new long[64][1 << 30];", "OutOfMemoryError"),
        ("Thread.currentThread().interrupt(); throw new Error();", "java.lang.Error"),
        ("throw new Error() { public String toString() { return toString(); } };", "Stray$1"),
    ],
)
def test_a_probe_that_the_server_outlives_is_named_in_the_failure(bench, code, said):
    def overreach(agent):
        agent.arm(one_method_probe("onTick", code))
        agent.client.call("step", {"ticks": 1})

    judgement = bench.turn(overreach)
    assert judgement.details["class"] == "AGENT_FAIL"
    assert judgement.digest
    assert "probe logger had failed with" in judgement.reason
    assert said in judgement.reason


def test_a_step_that_is_left_running_is_cut_short(bench):
    def leave(agent):
        agent.arm(
            one_method_probe(
                "onTick", "java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);"
            )
        )
        with pytest.raises(OutcomeUnknown):
            agent.client.call("step", {"ticks": 100_000}, timeout=0.1)

    judgement = bench.turn(leave)
    assert judgement.details["class"] == "AGENT_FAIL"
    assert judgement.digest


def test_a_server_that_is_killed_from_outside_is_not_held_against_the_agent(own):
    def unlucky(agent):
        agent.client.call("cmd", {"command": "setblock 2 -60 -44 stone"})
        reference(agent)
        server_of(own).kill()

    assert outcome(own.turn(unlucky)) == ("INFRA_ERROR", None)


@slow
def test_a_server_that_its_host_suspends_inside_a_probe_has_not_stalled(own):
    def unlucky(agent):
        agent.arm(one_method_probe("onTick", "try { Thread.sleep(1500); } catch (Exception e) {}"))
        with ThreadPoolExecutor() as pool:
            stepped = pool.submit(agent.client.call, "step", {"ticks": 1})
            time.sleep(0.7)
            server_of(own).suspend()
            time.sleep(8)
            server_of(own).resume()
            assert stepped.result().value["ticks"] == 1
        server_of(own).kill()

    assert outcome(own.turn(unlucky)) == ("INFRA_ERROR", None)
