"""The report, in a real browser."""

import json
from pathlib import PurePath

import pytest
from playwright.sync_api import expect

from tests.support.browser import SELECTED
from tests.support.machines import Bench
from tests.support.plot import SPOT, words
from tickproof import verify
from tickproof.cli.entry import run as run_command
from tickproof.evidence import Check
from tickproof.formats.run import Driver, RunFolder
from tickproof.report import Assessment, Matrix, Row, write_matrix, write_report
from tickproof.report.answers import lines

HOSTILE = "</script><img src=x onerror=alert(1)><!-- $data"


@pytest.fixture
def report(tmp_path):
    return lambda run_dir, **extras: write_report(verify(run_dir), tmp_path / "page.html", **extras)


def picture(page):
    return page.locator(".world").evaluate("canvas => canvas.toDataURL()")


def test_the_command_writes_a_page_that_leaves_the_run_intact(foreign_run, copy_of, capsys):
    run = copy_of(foreign_run)

    assert run_command(["report", str(run), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    page = (run / "report.html").read_bytes()

    assert (printed["report"], printed["verdict"]) == (str(run / "report.html"), "fail")
    assert verify(run).check("seal").status == "pass"
    assert write_report(verify(run)).read_bytes() == page
    assert run_command(["report", str(run), "--out", str(run / "run.json" / "x")]) == 2


def test_calls_and_events_lead_to_each_other(good_run, report, visit):
    closed, presses = good_run
    carts = verify(closed.dir).carts
    page = visit(report(closed.dir))

    expect(page.locator(".heading")).to_contain_text("pass")
    expect(page.locator("[data-fact=engine]")).to_contain_text("not the real game")
    expect(page.locator("[data-fact=scripted]")).to_contain_text("a test")
    expect(page.locator(SELECTED)).to_be_in_viewport()
    expect(page.locator(".cart")).to_have_count(5)
    expect(page.locator(".cart").first.locator(".slot")).to_have_count(27)

    page.locator(".cart").nth(1).get_by_text("void").click()
    expect(page.locator(".origin")).to_contain_text(presses[1])
    expect(page.locator(".details .raw")).to_contain_text('"reason": "DISCARDED"')

    page.locator(".chain .link-row").last.click()
    expect(page.locator(SELECTED)).to_contain_text("use 11 -54 -23")
    pop = page.locator(".row[data-related=true][data-kind=output]").first
    expect(pop).to_have_attribute("data-seq", str(carts[1].out.event.seq))
    expect(page.locator(".mark[data-related=true]")).to_have_count(3)


def test_the_keyboard_drives_the_timeline_and_the_replay(good_run, report, visit):
    pop = verify(good_run[0].dir).carts[2].out.event
    page = visit(report(good_run[0].dir), f"#seq={pop.seq}")
    expect(page.locator(".clock")).to_have_text(f"tick {pop.time}")
    before = picture(page)

    page.keyboard.press("ArrowRight")
    expect(page.locator(".clock")).to_have_text(f"tick {pop.time + 1}")
    assert picture(page) != before
    page.keyboard.press("Space")
    expect(page.locator(".clock")).not_to_have_text(f"tick {pop.time + 1}")
    page.keyboard.press("Space")
    expect(page.locator(".play")).to_have_text("Play")

    page.get_by_role("button", name="All", exact=True).click()
    page.get_by_role("listbox", name="Events").press("ArrowDown")
    expect(page.locator(SELECTED)).to_have_attribute("data-seq", str(pop.seq + 1))
    page.keyboard.press("End")
    expect(page.locator(SELECTED)).to_contain_text("to end")
    expect(page.locator(SELECTED)).to_be_in_viewport()
    page.get_by_role("listbox", name="Events").evaluate("list => list.scrollBy(0, -100)")
    expect(page.locator(SELECTED)).to_have_count(0)
    seqs = page.locator(".row").evaluate_all("rows => rows.map(row => Number(row.dataset.seq))")
    assert seqs == list(range(seqs[0], seqs[0] + len(seqs)))
    assert 10 < len(seqs) < 40


def test_a_failure_opens_at_its_cause(foreign_run, report, visit):
    page = visit(report(foreign_run.dir))

    expect(page.locator(".verdict")).to_contain_text("fail")
    expect(page.locator(".facts")).to_contain_text("not recorded")
    expect(page.locator(SELECTED)).to_contain_text("setblock 11 -54 -23")
    expect(page.locator(SELECTED)).to_contain_text("nobody's call")
    page.locator("[data-check=machine]").click()
    expect(page.locator(SELECTED)).to_contain_text("block change")


@pytest.mark.parametrize("number", [1, 5])
def test_a_damaged_run_opens_at_the_damaged_line(small_run, copy_of, report, visit, number):
    folder = RunFolder(copy_of(small_run))
    lines = folder.audit_files()[0].read_bytes().splitlines(keepends=True)
    lines[number - 1] = b"\xff" + HOSTILE.encode() + b"\n"
    folder.audit_files()[0].write_bytes(b"".join(lines))

    page = visit(report(folder.dir))

    expect(page.locator(".finding")).to_contain_text(f".jsonl:{number} is not an audit event")
    expect(page.locator(".details .raw")).to_contain_text(HOSTILE)


def test_users_text_stays_text_and_tokens_stay_out(rom, report, visit, tmp_path):
    item = {"slot": 0, "id": "paper", "components": {"custom_name": HOSTILE}}
    (tmp_path / "program.json").write_text(json.dumps({"carts": [{"items": [item]}]}))
    rom.begin(tmp_path / "program.json")
    rom.call("cmd", command=f"say {HOSTILE} {rom.lab.token}")
    RunFolder(rom.lab.run_dir).record_driver(Driver("model", f"{HOSTILE} {rom.lab.token}"))
    rom.call("say", text=HOSTILE)
    rom.press()
    path = report(rom.finish().dir)

    page = visit(path)

    expect(page.locator(".cart")).to_contain_text(HOSTILE)
    page.get_by_role("searchbox").fill("</script>")
    for kind in ("command", "chat"):
        page.locator(f".row:has(.kind:text-is('{kind}'))").last.click()
        expect(page.locator(".details .raw")).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0
    assert rom.lab.token not in path.read_text(encoding="utf-8") + page.content()


def test_a_machine_without_carts_shows_its_result_and_a_wrong_answer(lab_options, report, visit):
    def answer_wrongly(client):
        lock.operate(client)
        client.call("answer", {"answer": {"on": ["s3", "s2", "n2", "n1"]}})

    with Bench.of("redstone-lock", lab_options) as lock:
        run = lock.run("mixed", answer_wrongly)
        page = visit(report(run.analysis.folder.dir))

    expect(page.locator(SELECTED)).to_be_in_viewport()
    expect(page.locator(".cart").first).to_contain_text("on: n1, n2, s1, s3")
    expect(page.locator(".carts .tag")).to_contain_text("no setting with which door stood")
    expect(page.locator(".cart [data-differs=true]")).to_have_text(['"s2",', '"s1",'])
    page.locator(".cart button").click()
    expect(page.locator(".chain")).to_contain_text("Locksmith uses lever")


def test_an_answer_is_set_against_the_oracle(rom, report, visit):
    uuids = rom.begin()
    rom.press(3)
    stone, dirt = {"slot": 0, "id": "stone", "count": 1}, {"slot": 1, "id": "dirt", "count": 9}
    rom.call("answer", answer={"carts": [{"uuid": uuids[0], "items": [stone]}, {"items": [dirt]}]})
    flags = [
        Check("agent_read_log", "blocked", "Unproved."),
        Check("answer_correct", "fail", "No."),
    ]

    page = visit(report(rom.finish().dir, assessment=Assessment("fail", "AGENT_FAIL", flags)))

    expect(page.locator(".problem")).to_have_text(
        ["The answer differs in slot 1.", "The answer leaves this cart out."]
    )
    expect(page.locator(".cart").nth(1).locator(".slot[data-differs=true]")).to_have_count(2)
    expect(page.locator("[data-check=agent_read_log]")).to_have_attribute("data-status", "pending")
    expect(page.locator(".finding")).to_contain_text("answer correct")


def test_only_the_wrong_lines_of_an_answer_are_marked():
    right = {"a": {"dirt": 1, "sand": 2}, "b": {"coal": 3}, "c": {"tnt": 4}}
    given = {"a": {"dirt": 1}, "b": {"coal": 3, "sand": 2}, "c": {"tnt": 4}}

    for one, other in ((right, given), (given, right)):
        assert [line.strip() for line, differs in lines(one, other) if differs] == ['"sand": 2']


def test_a_rule_that_the_engine_lacks_is_an_alarm(plot, report, visit):
    plot.lab.open_run()
    with plot.lab.client() as client:
        client.call("cmd", {"command": f"setblock {words(SPOT)} daylight_detector"})
        client.call("step", {"ticks": 50})
        client.call("cmd", {"command": f"setblock {words(SPOT)} air"})

    page = visit(report(plot.lab.close_run().dir))

    expect(page.locator(".verdict")).to_have_attribute("data-status", "blocked")
    expect(page.locator(f"{SELECTED} .tag")).to_have_text("not modelled")


def test_dark_and_narrow(good_run, report, visit):
    page = visit(report(good_run[0].dir))
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)

    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    page.get_by_label("Switch light and dark").click()
    assert page.evaluate(background) == light
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_matrix_opens_at_its_failure_and_links_to_the_run(foreign_run, visit, tmp_path):
    verification = verify(foreign_run.dir)
    link = PurePath("run #1", "report.html")
    write_report(verification, tmp_path / link)
    rows = [
        Row("first", "fail", verification.checks, report=link),
        Row(HOSTILE, "pass", [Check("seal", "fail", "As it should.")], caught_by="seal"),
    ]

    page = visit(write_matrix(Matrix("Suite", "fail", "", "sim", rows), tmp_path / "suite.html"))

    expect(page.locator(".cell-reason")).to_contain_text("nobody's call")
    expect(page.locator("tr:has([data-named=true])")).to_contain_text(f"{HOSTILE}caught")
    page.keyboard.press("ArrowRight")
    page.get_by_text("Open the run").click()
    expect(page.locator(".finding")).to_contain_text("changes to the machine")
