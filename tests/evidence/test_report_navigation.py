"""Finding one's way in a run's page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import NARROW, SELECTED
from tickproof import verify

ROWS = ".timeline .row"


@pytest.fixture(scope="module")
def path(bundles):
    return bundles / "suite/attempts/lab-1-1/run-1/run/report.html"


@pytest.fixture(scope="module")
def run(path):
    return verify(path.parent)


def test_each_pick_is_in_the_address_and_the_history(path, run, visit):
    first, second = str(run.carts[0].out.event.seq), str(next(iter(run.analysis.presses)))
    page = visit(path, f"#seq={first}")
    page.locator(f"{ROWS}[data-seq='{second}']").click()
    assert page.url.endswith(f"#seq={second}")
    page.locator("[data-check=seal]").click()

    page.reload()
    expect(page.locator(".finding")).to_contain_text("seal")
    for seq in (second, first):
        page.go_back()
        expect(page.locator(SELECTED)).to_have_attribute("data-seq", seq)
    expect(page.locator(".finding")).to_have_count(0)


def test_a_link_to_nothing_says_so(path, run, visit):
    half = f"{run.carts[0].out.event.seq}.5"
    page = visit(path, f"#seq={half}")
    expect(page.get_by_role("alert")).to_contain_text(f"This run has no event {half}.")

    for fragment, said in [
        ("seq=999999", "no event 999999."),
        ("seq=", "no event ."),
        ("check=constructor", "no check constructor."),
        ("elsewhere", "nothing at #elsewhere."),
    ]:
        page.evaluate("fragment => { location.hash = fragment }", fragment)
        expect(page.get_by_role("alert")).to_contain_text(said)
    page.locator(ROWS).first.click()
    expect(page.locator(".notice")).to_be_hidden()


def test_a_click_lists_what_it_caused(path, run, visit):
    click = next(iter(run.analysis.presses))
    chains = ([cause.seq for cause in run.analysis.why(it.seq)] for it in run.analysis.events())
    caused = sum(click in chain[1:] for chain in chains)
    page = visit(path, f"#seq={click}")
    expect(page.locator(".effects .kind")).to_have_text(["pop", "void"])

    page.get_by_role("button", name=f"Show all {caused} in the timeline").click()
    expect(page.locator(ROWS).first).to_have_attribute("aria-setsize", str(caused + 1))
    page.get_by_role("button", name="Show the whole run").click()
    expect(page.locator(".timeline footer")).to_contain_text("events")


def test_search_finds_what_the_rows_show(path, run, visit):
    page = visit(path)
    search = page.get_by_role("searchbox")

    search.fill("pop")
    expect(page.locator(f"{ROWS} .kind")).to_have_text(["pop"] * len(run.carts))
    cart = next(cart for cart in run.carts if cart.items)
    search.fill(cart.items[0]["id"].removeprefix("minecraft:"))
    expect(page.locator(f"{ROWS}[data-seq='{cart.out.event.seq}']")).to_be_visible()
    search.fill("sticky piston")
    page.get_by_role("button", name="more found").click()
    expect(page.locator(ROWS).first).to_contain_text("sticky_piston")


def test_the_timeline_follows_the_replay(path, run, visit):
    page = visit(path)
    page.get_by_role("button", name="Effects", exact=True).click()

    page.get_by_role("slider", name="Tick", exact=True).press("End")

    expect(page.locator(f"{ROWS}[data-now=true]")).to_contain_text("to end")
    expect(page.locator(f"{ROWS}[data-now=true]")).to_be_in_viewport()


def test_on_a_narrow_screen_a_link_and_a_failure_are_in_view(bundles, path, run, visit):
    page = visit(path, f"#seq={run.carts[-1].out.event.seq}", NARROW)
    expect(page.locator(".subject")).to_be_in_viewport()
    expect(page.locator(SELECTED)).to_be_in_viewport()

    failed = bundles / "suite/attempts/negatives-1/no_machine_operation/run/report.html"
    expect(visit(failed, viewport=NARROW).locator(".finding")).to_be_in_viewport(ratio=1)
