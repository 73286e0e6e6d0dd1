"""The report's replay of 20,000 blocks of a storage hall, beside a tenth of them."""

import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import Row, alternate, running_lab
from tickproof.nbt import Structure
from tickproof.report import write_report
from tickproof.structures.placed import PlacedStructure
from tickproof.structures.reading import read_structure
from tickproof.tasks.verification import verify

_BLOCKS = 20_000
_PRESS = """async (keys) => {
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  const start = performance.now();
  for (let press = 0; press < 10; press++) {
    const key = keys[press % 2];
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await frame();
  }
  await frame();
  return (performance.now() - start) / 10_000;
}"""


def _report(hall: Structure, count: int) -> Path:
    """Record a few ticks of the hall's westmost blocks, and write their page."""
    blocks = tuple(sorted(hall.blocks, key=lambda block: block.pos)[:count])
    part = PlacedStructure.of(replace(hall, blocks=blocks, entities=(), ticks=()), (0, 0, 0))
    far = [max(block.pos[axis] for block in blocks) for axis in range(3)]
    box = {"corner": (0, 0, 0), "opposite": far}
    with running_lab() as lab, lab.client() as client:
        client.call("freeze")
        client.call("load", box)
        client.call("place", part.place_args())
        client.call("watch", {"regions": [{"name": "hall", **box}]})
        lab.open_run(client=client)
        client.call("step", {"ticks": 20})
        return write_report(verify(lab.close_run(client=client).dir))


def _frame(page: Page, keys: tuple[str, str]) -> float:
    page.bring_to_front()
    return float(page.evaluate(_PRESS, keys))


def rows() -> Iterator[Row]:
    """Two rows. They need the corpus and Chromium."""
    corpus = os.environ.get("TICKPROOF_CORPUS")
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if not corpus or not chromium:
        print("The replay needs TICKPROOF_CORPUS and Chromium.", file=sys.stderr)
        return
    hall = read_structure(Path(corpus, "machines", "schematics", "storage_thingy.litematic"))
    reports = [_report(hall, count) for count in (_BLOCKS, _BLOCKS // 10)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        pages = [browser.new_page(offline=True) for _ in reports]
        for page, report in zip(pages, reports, strict=True):
            page.goto(report.as_uri())
        for what, keys, limit in (
            ("Stepping", ("ArrowRight", "ArrowLeft"), 2),
            ("Panning", ("a", "d"), 6),
        ):
            whole, tenth = (partial(_frame, page, keys) for page in pages)
            pairs = alternate(whole, tenth, turns=7)
            yield Row(f"{what} a replay of 20,000 blocks, a frame", "A tenth of it", limit, pairs)
