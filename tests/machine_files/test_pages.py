"""A test's page is headed by the test's result, though its evidence is intact."""

import pytest
from playwright.sync_api import expect

from tests.machine_files.samples import LAMP, check, lamp_test
from tests.support.command_line import result
from tickproof import verify
from tickproof.formats.expectations import Expectations, write_expectations


def test_a_failed_test_is_headed_as_failed(run, visit, tmp_path):
    failed = run(lamp_test(tmp_path, "too_soon", check(2, [2, 1, 0], LAMP)))
    page = visit(failed.report)

    assert verify(failed.run).verdict == "pass"
    assert result("report", failed.run)["verdict"] == "fail"
    expect(page.locator(".verdict")).to_have_attribute("data-status", "fail")
    expect(page.locator(".summary")).to_contain_text("too_soonAt tick 2")
    expect(page.locator(".finding")).to_contain_text("expected")
    expect(page.locator(".origin b")).to_contain_text("timeline[2] (place)")
    # Placing blocks is what a test does, and no interference.
    expect(page.locator(".timeline [data-kind=alarm]")).to_have_count(0)


@pytest.mark.parametrize(
    ("stopped", "unsupported", "verdict"),
    [
        (None, False, "pass"),
        ("It was refused.", False, "fail"),
        ("It needs mobs.", True, "blocked"),
    ],
)
def test_a_test_that_stopped_without_a_failure_is_no_pass(plot, stopped, unsupported, verdict):
    test = Expectations("stops", 0, stopped=stopped, unsupported=unsupported)
    write_expectations(plot.lab.open_run(), test)
    with plot.lab.client() as client:
        client.call("step", {"ticks": 1})

    assert result("report", plot.lab.close_run().dir)["verdict"] == verdict
