"""How long a browser takes to open the report of a large run."""

import shutil
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks.measure import Row, median_seconds
from benchmarks.verify import recorded
from tickproof import verify
from tickproof.report import write_report

EVENTS, SECONDS = 100_000, 2
MEASURE = f"Opening the report of {EVENTS:,} events"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def rows() -> Iterator[Row]:
    """From the file's address to a page that is ready, in headless Chromium."""
    if not (chromium := shutil.which("chromium")):
        yield Row(MEASURE, "not measured: chromium is not on PATH")
        return
    report = write_report(verify(recorded(EVENTS)))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(offline=True)

        def open_report() -> None:
            page.goto(report.as_uri())
            page.wait_for_selector("body[data-ready]")

        taken = median_seconds(open_report, warm_up=0, rounds=3)
    yield Row(MEASURE, f"{taken:.1f} s", f"{SECONDS} s", taken <= SECONDS)
