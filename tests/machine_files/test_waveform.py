"""A test's page shows each checked cell over time."""

from playwright.sync_api import expect

from tests.machine_files.samples import LAMP, check, lamp_test


def test_a_failed_test_opens_at_its_tick_and_place(run, visit, tmp_path):
    checks = check(2, [2, 1, 0], LAMP), check(6, [2, 1, 0], LAMP)
    page = visit(run(lamp_test(tmp_path, "too_soon", *checks)).report)

    expect(page.locator(".axis .value")).to_have_text("2")
    expect(page.locator(".label[data-tone=wrong]")).to_be_visible()
    expect(page.locator("[data-wrong=true] .value")).to_contain_text("redstone_lamp[lit=false] exp")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".axis .value")).to_have_text("1")
    page.get_by_text("Go to the failure").click()
    expect(page.locator(".axis .value")).to_have_text("2")
