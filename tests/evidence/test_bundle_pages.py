"""The pages of a suite and of a gate: each says what the bundle made of it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import NARROW, SELECTED
from tests.support.bundles import copying, damaged
from tests.support.command_line import result
from tickproof.acceptance.stages import judge
from tickproof.acceptance.suite.judge.negatives import CAUGHT_BY

NEGATIVES = "attempts/negatives-1"
CHOSEN = "td[aria-selected=true] .cell"


def data_of(path):
    return json.loads(
        re.search('type="application/json">(.*)</script>', path.read_text("utf-8"))[1]
    )


def cell(page, row, check):
    return page.locator(f"[data-row='{row}'] [data-check={check}]")


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def is_uncovered(locator):
    return locator.evaluate("""element => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const at = (x, y) => element.contains(document.elementFromPoint(x, y));
        return at(left + 3, (top + bottom) / 2) && at((left + right) / 2, top + 3);
    }""")


@pytest.mark.parametrize(("stage", "runs", "negatives"), [("suite", 5, 8), ("gate", 13, 18)])
def test_every_row_has_a_page_that_agrees_with_it(bundles, stage, runs, negatives):
    rows = data_of(bundles / stage / "report.html")["rows"]
    assert [bool(row["caughtBy"]) for row in rows] == [False] * runs + [True] * negatives

    for row in rows:
        path = bundles / stage / row["link"]
        page = data_of(path)
        checks = {it["name"]: it["status"] for it in page["checks"] + page.get("ownChecks", [])}
        back = page["links"][0]["href"].partition("#")[0]
        assert (path.parent / back).samefile(bundles / stage / "report.html")
        assert {it["name"]: it["status"] for it in row["cells"]}.items() <= checks.items()
        if row["caughtBy"]:
            assert (page["verdict"], checks[row["caughtBy"]]) == ("fail", "fail")
            assert page.get("decisive", row["caughtBy"]) == row["caughtBy"]
            assert row["name"] in page["note"]
        else:
            assert (page["verdict"], page["decisive"]) == ("pass", None)
    assert judge(bundles / stage).verdict == "pass"


def test_a_ringed_cell_leads_to_its_failure_and_back(bundles, visit):
    page = visit(bundles / "suite/report.html")
    cell(page, "output_order_wrong", CAUGHT_BY["output_order_wrong"]).click()
    follow(page, "Open the run")

    expect(page.locator(".verdict")).to_have_attribute("data-status", "fail")
    expect(page.locator("h1")).to_have_text("Negative control: Output order wrong")
    expect(page.locator(".finding")).to_contain_text("The log has cart 2 before cart 1.")
    expect(page.locator(SELECTED)).to_contain_text("pop")
    page.get_by_role("button", name="../captures.json").click()
    expect(page.locator(".details .raw")).to_contain_text('"observations"')

    follow(page, "Back to the suite")
    expect(cell(page, "output_order_wrong", "output_order")).to_be_focused()


def test_a_cart_that_differs_from_its_program_is_marked(bundles, visit):
    page = visit(bundles / "suite" / NEGATIVES / "inventory_wrong/run/report.html")

    expect(page.locator(".cart[data-wrong=true] li[data-differs=true]")).to_have_count(2)
    expect(page.locator(".carts .tag").first).to_have_text("The program differs at 1 of 3")
    expect(page.locator(".carts [data-status=pass]")).to_have_count(0)


def test_calls_that_a_lost_log_held_still_have_their_receipts(bundles, visit):
    page = visit(bundles / "suite" / NEGATIVES / "audit_missing/run/report.html")

    expect(page.get_by_label("Calls that the log lacks")).to_contain_text("19 calls")
    expect(page.get_by_label("Calls without a receipt")).to_have_count(0)


def test_a_gates_negative_shows_its_event_or_what_its_command_printed(bundles, visit):
    page = visit(bundles / "gate/report.html")
    follow(page, "Wrong endpoint")
    expect(page.locator(SELECTED)).to_contain_text("fault wrong_endpoint")

    follow(page, "Back to the gate")
    cell(page, "build_error", "build").click()
    follow(page, "Open the run")
    expect(page.locator(".excerpt")).to_contain_text("error: cannot find symbol")
    expect(page.locator(".notice")).to_be_hidden()


def test_a_negative_that_was_not_caught_is_no_pass(bundles, tmp_path):
    healed = copying(f"{NEGATIVES}/control", f"{NEGATIVES}/wrong_instance")
    suite = damaged(bundles / "suite", tmp_path / "suite", healed)
    result("report", suite)

    page = data_of(suite / NEGATIVES / "wrong_instance/run/report.html")
    assert page["verdict"] == "fail"
    assert page["note"].endswith("must catch it, and did not.")


def test_a_gates_run_fails_with_a_rule_that_read_it(bundles, tmp_path):
    check = "checks/independent_test_mod"
    idle = copying(f"{check}/no_interaction", f"{check}/alone")
    gate = damaged(bundles / "gate", tmp_path / "gate", idle)
    result("report", gate)

    page = data_of(gate / check / "alone/report.html")
    assert page["verdict"] == "fail"
    assert {it["name"]: it["status"] for it in page["ownChecks"]}["outputs"] == "fail"


def test_the_grid_is_one_tab_stop_and_keeps_its_choice(bundles, visit):
    page = visit(bundles / "suite/report.html")
    page.get_by_label("Switch light and dark").focus()
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(cell(page, "run-1-swapped", "logger_session")).to_be_focused()
    expect(page.locator("[data-row=run-1-swapped] + tr")).to_contain_text("logger's log")
    expect(page.locator(".matrix [tabindex='0']")).to_have_count(1)

    page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("run-1-swapped")
    page.go_back()
    expect(cell(page, "run-1-swapped", "logger_session")).to_be_focused()
    page.go_back()
    expect(cell(page, "run-1", "logger_session")).to_be_focused()

    page.evaluate("location.hash = 'row=nobody'")
    expect(page.get_by_role("alert")).to_have_text("This page has nothing at #row=nobody.")
    expect(page.locator(CHOSEN)).to_have_count(0)


def test_on_a_narrow_screen_a_cell_shows_with_its_heading_and_reason(bundles, visit):
    address = "#row=wrong_instance&check=answer_matches_oracle"
    page = visit(bundles / "suite/report.html", address, NARROW)

    for key in ["ArrowLeft"] * 12 + ["ArrowUp"] * 12:
        page.keyboard.press(key)
        assert is_uncovered(page.locator(CHOSEN))
        assert is_uncovered(page.locator("[data-chosen=true]"))
    expect(page.locator(".cell-reason")).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]


@pytest.mark.parametrize("has_storage", [True, False])
def test_the_theme_is_kept_on_following_a_link(bundles, visit, has_storage):
    page = visit(bundles / "suite/report.html")
    if not has_storage:
        page.add_init_script("Object.defineProperty(window, 'localStorage', { value: null })")
    page.get_by_label("Switch light and dark").click()

    follow(page, "run-1")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.url.endswith("run/report.html")
    follow(page, "Back to the suite")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_reason_sets_its_names_as_code(bundles, visit):
    page = visit(bundles / "suite/report.html")

    expect(page.locator(".check[data-check=same_size_jar] code")).to_have_text("seq")
    assert "`" not in page.locator("body").inner_text()
