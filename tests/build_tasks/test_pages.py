"""A trial's page is headed by the build's result, though its evidence is intact."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.build_tasks.test_repair import FOLLOWS, WIRE, machine
from tickproof import verify
from tickproof.report import write_report


@pytest.mark.parametrize(("part", "verdict"), [(WIRE, "pass"), ("glass", "fail")])
def test_the_heading_is_the_judges(judged, visit, part, verdict):
    graded = judged(replace(FOLLOWS, faults=0), machine(part))
    run = verify(graded.run.folder.dir)
    page = visit(write_report(run))

    assert (run.verdict, graded.verdict) == ("pass", verdict)
    expect(page.locator(".verdict")).to_have_attribute("data-status", verdict)
    expect(page.locator(".reason")).to_have_text(graded.reason)
