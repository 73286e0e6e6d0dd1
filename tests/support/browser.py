"""Fixtures that open a report in Chromium."""

import os
import shutil

import pytest

# Keeps the browser off the network.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
SELECTED = ".timeline [aria-selected=true]"
NARROW = {"width": 400, "height": 800}


def _chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def browser():
    if not _chromium():
        pytest.skip("Chromium is not installed; put it on PATH or name it in CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=_chromium(), args=QUIET)


@pytest.fixture
def visit(browser):
    """Open a report offline. The test fails on a script error or a request to anywhere."""
    problems = []
    context = browser.new_context(offline=True, viewport={"width": 1440, "height": 1000})
    context.set_default_timeout(20_000)

    def requested(request):
        if not request.url.startswith(("file:", "data:")):
            problems.append(request.url)

    def visit(path, fragment="", viewport=None):
        page = context.new_page()
        if viewport:
            page.set_viewport_size(viewport)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", requested)
        page.goto(path.as_uri() + fragment)
        page.wait_for_selector("body[data-ready]")
        return page

    yield visit
    context.close()
    assert not problems
