"""The report's replay, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.machines import Bench
from tests.support.plot import SPOT, Plot, at
from tickproof import verify
from tickproof.formats.game_data import outline
from tickproof.report import write_report

DOOR = "iron_door[facing=north,half=lower,hinge={},open={}]"
# Each differs from a neighbour in one thing that the picture must show.
STATES = [
    "redstone_wire[east=side,west=side,power=0]",
    "redstone_wire[east=side,west=side,power=1]",
    "redstone_wire[east=side,west=side,power=15]",
    "redstone_wire[east=side,west=up,power=15]",
    "redstone_wire[north=side,south=side,power=15]",
    *(f"repeater[{it}]" for it in ("delay=1", "delay=4", "locked=true", "powered=true")),
    "repeater[facing=east]",
    *(f"comparator[{it}]" for it in ("mode=compare", "mode=subtract", "powered=true")),
    *(f"redstone_torch[lit={it}]" for it in ("true", "false")),
    *(f"redstone_wall_torch[facing={it}]" for it in ("north", "east")),
    *(f"lever[{it}]" for it in ("face=floor", "face=floor,powered=true", "face=wall")),
    *(f"stone_button[powered={it}]" for it in ("true", "false")),
    *(f"redstone_lamp[lit={it}]" for it in ("true", "false")),
    *(f"observer[{it}]" for it in ("facing=south", "facing=up", "powered=true")),
    *(f"piston[{it}]" for it in ("facing=up", "facing=east", "facing=up,extended=true")),
    "sticky_piston[facing=up]",
    *(f"rail[shape={it}]" for it in ("north_south", "south_east", "ascending_north")),
    *(f"powered_rail[powered={it}]" for it in ("true", "false")),
    *(f"hopper[{it}]" for it in ("facing=down", "facing=east", "enabled=false")),
    *(DOOR.format(*it) for it in (("left", "false"), ("left", "true"), ("right", "true"))),
    *(f"oak_trapdoor[open={it}]" for it in ("true", "false")),
    *(f"water[level={it}]" for it in (0, 5)),
    *(f"oak_stairs[{it}]" for it in ("half=top", "half=bottom", "waterlogged=true")),
]
CHESTS = ["{Items:[]}", *(f'{{Items:[{{Slot:0b,id:"cake",count:{n}}}]}}' for n in (1, 9))]
PIXELS = """canvas => {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, canvas.width, canvas.height).data;
}"""


def picture(page):
    settled = "async canvas => (await new Promise(requestAnimationFrame), canvas.toDataURL())"
    return page.locator(".world").evaluate(settled)


def label(page, name):
    return page.locator(".label").filter(has_text=name)


def middle(page):
    box = page.locator(".world").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture(scope="module")
def pages(shared_lab, tmp_path_factory):
    """One cell that takes each state for a tick, and a full chest under a roof."""
    with shared_lab.client() as client:
        plot = Plot.cleared(shared_lab, client)
        plot.call("operator.remove", operator="Tester")
        shared_lab.open_run()
        looks = [{"state": it} for it in STATES] + [{"state": "chest", "nbt": it} for it in CHESTS]
        for look in looks:
            plot.call("place", blocks=[{"pos": SPOT, **look}], mode="silent")
            plot.call("step", ticks=1)
        gallery = shared_lab.close_run().dir
        roof = [at(SPOT, x, 1, z) for x in range(-2, 3) for z in range(-2, 3)]
        plot.call("place", blocks=[{"pos": pos, "state": "stone"} for pos in roof])
        shared_lab.open_run()
        plot.call("step", ticks=5)
        roofed = shared_lab.close_run().dir
    return [write_report(verify(run)) for run in (gallery, roofed)]


def test_a_state_has_its_own_outline():
    assert outline("minecraft:oak_slab[type=top,waterlogged=true]") == [(0, 0.5, 0, 1, 1, 1)]
    assert outline("minecraft:oak_slab") == [(0, 0, 0, 1, 0.5, 1)]
    assert outline("minecraft:" + DOOR.format("left", "false")) == [(0, 0, 0.8125, 1, 1, 1)]
    assert outline("minecraft:" + DOOR.format("left", "true")) == [(0, 0, 0, 0.1875, 1, 1)]
    assert outline("other:block[a=b]") == [(0, 0, 0, 1, 1, 1)]


def test_every_state_looks_different(pages, visit):
    page, seen = visit(pages[0]), {}
    for look in STATES + CHESTS:
        assert seen.setdefault(picture(page), look) == look
        page.keyboard.press("ArrowRight")


def test_the_mouse_reads_cuts_zooms_and_pans(pages, visit):
    page = visit(pages[1])
    whole = picture(page)
    page.mouse.move(*middle(page))
    expect(page.locator(".tip")).to_contain_text("stone at")

    page.get_by_label("Cut at a height").fill(str(SPOT[1]))
    page.get_by_label("Top view").click()
    page.mouse.move(*middle(page))
    expect(page.locator(".tip")).to_contain_text("chest at 100 1 100facing=north")
    expect(page.locator(".tip")).to_contain_text("holds 9 cake")
    fitted = picture(page)
    page.mouse.wheel(0, -300)
    page.wait_for_function("was => document.querySelector('.world').toDataURL() != was", arg=fitted)
    zoomed = picture(page)
    page.mouse.down()
    page.mouse.move(middle(page)[0] + 120, middle(page)[1])
    page.mouse.up()
    assert picture(page) != zoomed
    expect(page.locator(".tip")).to_contain_text("chest at")

    page.keyboard.type("t0")
    assert picture(page) == whole


def test_the_keyboard_and_fingers_do_the_same(pages, visit):
    page = visit(pages[1])
    page.keyboard.type("t[ws")
    expect(page.locator(".tip")).to_contain_text("chest at")
    page.keyboard.type("dddd")
    expect(page.locator(".tip")).to_be_empty()
    page.keyboard.type("0")
    before, (x, y) = picture(page), middle(page)

    screen = page.context.new_cdp_session(page)
    for kind, offsets in (("Start", [-20, 20]), ("Move", [-60, 60]), ("End", [])):
        points = [{"x": x + it, "y": y, "id": finger} for finger, it in enumerate(offsets)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator(".tip")).to_contain_text("stone at")
    assert picture(page) != before


def test_pausing_moves_nothing_and_space_plays_after_a_click(pages, visit):
    page = visit(pages[0])
    boxes = [page.locator(it).bounding_box() for it in (".play", ".stage")]
    page.get_by_label("Speed").select_option("0.25")
    page.get_by_label("Forward one tick").click()
    page.get_by_label("Back one tick").click()

    page.keyboard.press("Space")

    expect(page.locator(".play")).to_have_text("Pause")
    assert [page.locator(it).bounding_box() for it in (".play", ".stage")] == boxes


def test_the_sorters_chests_fill_and_its_carts_have_names(lab_options, visit):
    with Bench.of("cart-sorter", lab_options) as sorter:
        page = visit(write_report(sorter.run("one-each")))
    expect(page.locator(".timeline [aria-selected=true]")).to_contain_text("+1 ")
    page.keyboard.type("t")

    page.get_by_label("Tick", exact=True).press("Home")
    expect(label(page, "north")).to_have_text("north · 0")
    expect(label(page, "cart 1")).to_have_count(1)
    page.keyboard.press("End")
    for name, count in (("north", 4), ("middle", 2), ("south", 5)):
        expect(label(page, name)).to_have_text(f"{name} · {count}")


def test_the_locks_levers_flip_and_its_door_opens(lab_options, visit):
    with Bench.of("redstone-lock", lab_options) as lock:
        page = visit(write_report(lock.run("mixed")))
    expect(label(page, "door")).to_have_text("door open")
    expect(page.locator(".label[data-tone=on]")).to_have_count(5)
    opened = picture(page)

    page.keyboard.press("ArrowLeft")
    expect(label(page, "door")).to_have_text("door shut")
    assert picture(page) != opened
    page.get_by_label("Tick", exact=True).press("Home")
    expect(label(page, "s3")).to_have_attribute("data-tone", "off")


def test_repainting_after_ticks_and_pans_leaves_nothing_behind(good_run, visit, tmp_path):
    page = visit(write_report(verify(good_run[0].dir), tmp_path / "page.html"))
    for _ in range(30):
        page.keyboard.press("ArrowRight")
    for key in "wwwwaaaassssdddd":
        page.keyboard.press(key)
        page.evaluate("() => new Promise(requestAnimationFrame)")
    world = page.locator(".world")
    stepped = world.evaluate_handle(PIXELS)

    page.keyboard.type("0rrrr")

    # The floor's lines are smoothed a little differently where they are clipped.
    wrong = "(a, b) => b.filter((it, at) => at % 4 == 3 && Math.abs(it - a[at]) > 60).length"
    assert stepped.evaluate(wrong, world.evaluate_handle(PIXELS)) == 0
