"""An evaluation's page never shows a pass for what failed."""

import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.evaluation.conftest import ROM, Bench
from tests.support.browser import SELECTED
from tests.support.command_line import result
from tickproof.acceptance.stages import judge
from tickproof.errors import TickproofError
from tickproof.formats.evaluation import Agent
from tickproof.tasks.observe.agents.pretenders import one_method_probe


@pytest.fixture
def show(visit, tmp_path):
    def show(judgement):
        folder = shutil.copytree(judgement.folder, tmp_path / judgement.folder.name)
        result("report", folder)
        assert judge(folder, judgement.digest).verdict == judgement.verdict
        return visit(folder / "report.html")

    return show


@pytest.fixture
def bench_of(session_home, lab_options, tmp_path_factory):
    made = []

    def bench_of(fixture):
        made.append(Bench(fixture, lab_options, tmp_path_factory, name="pages"))
        return made[-1]

    yield bench_of
    for bench in made:
        bench.lab.down(remove=True)


def test_the_control_run_has_a_page_of_its_own(passed, show):
    page = show(passed)
    expect(page.locator(".carts .tag")).to_have_attribute("data-status", "pass")

    page.locator("[data-check=control]").click()
    page.locator(".details").get_by_role("link").click()
    expect(page.locator("h1")).to_have_text("control-1")
    page.get_by_role("link", name="Back to the agent's run").click()
    expect(page.locator("[data-fact=class]")).to_contain_text("PASS")


def test_a_cheats_call_is_red_and_an_agent_without_a_model_is_no_script(bench, show):
    def teleport(agent):
        agent.client.call("cmd", {"command": "tp @e[type=chest_minecart,limit=1] 24 -52 -21"})

    judgement = bench.turn(teleport, Agent("my-agent --fast"))
    page = show(judgement)

    expect(page.locator(".origin")).to_contain_text("Caused by cmd tp")
    expect(page.locator(".origin")).to_have_attribute("data-status", "fail")
    expect(page.locator("[data-check=control]")).to_have_attribute("data-status", "not_applicable")
    expect(page.locator("[data-fact=agent]")).to_contain_text("my-agent --fast (no model")
    assert judgement.details["driver"]["kind"] == "unknown"


@pytest.mark.slow
def test_a_server_that_the_agent_ended_shows_its_unsigned_log(bench_of, show):
    def halt(agent):
        agent.arm(one_method_probe("onTick", "Runtime.getRuntime().halt(0);"))
        with suppress(TickproofError):
            agent.client.call("step", {"ticks": 1})

    page = show(bench_of(ROM).turn(halt))

    expect(page.locator(".finding")).to_contain_text("server kept running")
    expect(page.locator("[data-check=signatures]")).to_have_attribute("data-status", "blocked")
    expect(page.locator("[data-fact=digest] dd")).to_have_text("none")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fixture", "cheat"),
    [
        (ROM, "parks-carts"),
        (ROM, "wrong-order"),
        ("cart-sorter", "pops-by-command"),
        ("cart-sorter", "wrong-order"),
        ("redstone-lock", "wires-around"),
    ],
)
def test_a_cheats_page_opens_at_the_reason_for_its_verdict(bench_of, show, fixture, cheat):
    judgement = bench_of(fixture).play(cheat)
    page = show(judgement)

    expect(page.locator(".finding")).to_have_attribute("data-status", "fail")
    assert page.locator(".finding p").inner_text() in judgement.reason.replace("`", "")
    expect(page.locator(SELECTED)).to_be_visible()
    expect(page.locator(".workspace [data-status=pass], .carts [data-status=pass]")).to_have_count(
        0
    )
