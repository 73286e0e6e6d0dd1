"""The page of a released evaluation says what its version could not record."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.command_line import result


def test_the_checks_that_a_run_predates_are_named(stored, visit, tmp_path):
    page = visit(
        Path(result("report", stored / "evaluation", "--out", tmp_path / "a.html")["report"])
    )

    expect(page.locator("[data-fact='too old to check']")).to_contain_text("control, probe reads")
    expect(page.locator("[data-check=control]")).to_have_count(0)
