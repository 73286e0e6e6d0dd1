"""A trial's page: its pins over time, its failure's tick and place, and its build."""

from playwright.sync_api import expect

from tests.build_tasks.machines import FLOOR, WIRE, build, task
from tickproof import verify
from tickproof.report import write_report
from tickproof.structures.reading import read_structure


def test_a_failure_opens_at_its_tick_and_place(judged, visit):
    graded = judged(task(), build(FLOOR + "2 1 1 redstone_lamp\n0 2 0 7 3 3 stone"))
    wrong = graded.results[-1].mismatch
    page = visit(write_report(verify(graded.run.folder.dir)))

    expect(page.locator(".clock")).to_have_text(f"tick {graded.start + wrong.tick}")
    expect(page.locator(".label[data-tone=wrong]")).to_have_text("✕ Q")
    expect(page.locator(".cut")).to_have_text(f"y ≤ {graded.trial.in_world(wrong.pos)[1]}")
    expect(page.locator("[data-signal=A] .value")).to_have_text("1")
    expect(page.locator("[data-wrong=true] .value")).to_contain_text("0 expected to be lit")


def test_the_waveform_moves_the_replay_and_the_build_can_be_saved(judged, visit, tmp_path):
    graded = judged(task(), build(WIRE))
    lit = next(it for it in graded.results if it.planned.case.expected.lit["Q"])
    page = visit(write_report(verify(graded.run.folder.dir)))
    wave = page.locator("[data-signal=Q] canvas")

    page.get_by_label("Show more ticks").dblclick()
    share = (lit.start + 0.5) / (graded.results[-1].end + 1)
    wave.click(position={"x": wave.bounding_box()["width"] * share, "y": 5})
    expect(page.locator(".clock")).to_have_text(f"tick {graded.start + lit.start}")
    expect(page.locator("[data-signal=Q] .value")).to_have_text("0 expected 1 soon")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("[data-signal=Q] .value")).to_have_text("1 expected 1")

    for name in ("build.litematic", "build.schem", "build.nbt"):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        download.value.save_as(tmp_path / name)
        saved = {it.pos: it.state for it in read_structure(tmp_path / name).blocks}
        assert saved.keys() == {it.pos for it in graded.trial.build.blocks}
        assert "facing=west" in saved[1, 1, 1]
