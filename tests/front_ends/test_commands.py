"""Commands against a real server."""

import json
import threading
from pathlib import Path

import pytest
from PIL import Image

from tests.support.command_line import result, tickproof
from tests.support.plot import CART, SPOT, at
from tickproof.formats.game_data import appearance

FULL = "Items:[" + ",".join(f'{{Slot:{n}b,id:"stone",count:{n + 1}}}' for n in range(27)) + "]"


@pytest.fixture
def lab(plot, session_home, monkeypatch):
    monkeypatch.setenv("TICKPROOF_LAB", plot.lab.name)
    return plot


def test_negative_numbers_and_free_text_are_plain_arguments(lab):
    assert result("cmd", "setblock", 100, -3, 100, "stone")["success"]
    listed = result("blocks", "--corner", 100, -3, 100, "--opposite", 100, -2, 100)
    assert listed["blocks"] == [[100, -3, 100, 0]]
    assert result("cmd", "setblock 100 -3 100 air")["success"]
    assert not result("cmd", "setblock 100 -3 100 air", code=1)["success"]


def test_the_lab_may_be_named_before_the_command(plot):
    assert result("--lab", plot.lab.name, "state")["instance"] == plot.lab.instance


def test_down_keeps_the_run_where_it_is_told_and_can_remove_the_lab(own_home, tmp_path):
    result("up", "--lab", "brief")
    result("run", "open")
    assert "in the way" in result("down", "--out", own_home, code=2)["error"]["message"]
    closed = result("down", "--out", tmp_path / "a run")["closed"]
    assert "A stopped one needs --lab: brief" in tickproof("logs").err
    result("down", "--lab", "brief", "--remove")
    assert result("labs")["labs"] == []
    assert result("report", tmp_path / "a run", "--expect", closed["digest"])["verdict"] != "fail"


def test_a_refusal_keeps_its_code_and_receipt(lab):
    error = tickproof("use", 100, 15, 110, "--json").json["error"]
    assert (error["code"], error["receipt"]["engine"]) == ("out_of_reach", lab.lab.engine)
    stale = tickproof("freeze", "--expect-revision", 0, "--json")
    assert stale.json["error"]["code"] == "stale_revision"
    assert stale.code == 1
    assert result("step", 0, code=2)["error"]["receipt"]


def test_a_repeated_call_id_runs_once_over_either_transport(lab):
    first = result("step", 3, "--call-id", "cli-once")
    assert result("step", 3, "--call-id", "cli-once", "--transport", "rcon") == first
    assert result("state")["time"] == first["receipt"]["time"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("state", "plot"),
        ("state", "may use       state, blocks, entities"),
        ("blocks", "note_block["),
        ("entities --path Items[0].id", "minecraft:stone"),
        ("containers", "26: 27 stone"),
        ("players", "Tester"),
        ("containers --corner 100 9 100 --opposite 100 9 100", "There are none."),
        ("player Tester", "view hit"),
        ("chat", "\\x1b[2J"),
        ("use 100 1 100", "note=1,"),
        ("operator aim --yaw -90", "-90"),
        ("step 2", "Ran 2 ticks"),
        ("events --types chat --limit 10000", "Tester: "),
        ("events --types mark,chat --limit 10000", "Tester: "),
        ('batch [{"op":"players"},{"op":"freeze"}]', "[1] freeze"),
    ],
)
def test_results_read_as_text(lab, command, said):
    lab.place({SPOT: "note_block"})
    lab.cart(at(SPOT, dx=3), FULL)
    lab.call("say", text="\x1b[2J")
    shown = tickproof(*command.split())
    assert shown.code == 0, shown.err
    assert said in shown.out
    assert "\x1b" not in shown.out
    assert f"on {lab.lab.engine}: time" in shown.err


def test_two_thousand_full_carts_come_a_page_at_a_time_or_in_a_file(lab, tmp_path):
    cart = f'{{id:"{CART}",Pos:[100.5d,1d,100.5d],{FULL}}}'
    uuids = lab.call("spawn", entities=[cart] * 2000)["uuids"]
    for command in (["entities", "--nbt"], ["containers"]):
        first = tickproof(*command, "--json")
        assert len(first.out) < 15_000
        assert "of 2,000" in first.json["note"]
        second = result(*command, "--offset", first.json["next_offset"])
        paged = [each["uuid"] for page in (first.json, second) for each in page[command[0]]]
        assert paged == uuids[: len(paged)]
    summary = result("containers", "--out", tmp_path / "all.json")
    whole = json.loads((tmp_path / "all.json").read_bytes())["containers"]
    assert (summary["total"], "containers" in summary) == (2000, False)
    assert [(each["uuid"], len(each["items"])) for each in whole] == [(u, 27) for u in uuids]


def test_a_structure_file_is_placed_and_drawn(lab, tmp_path):
    structure = tmp_path / "pair.snbt"
    structure.write_text(
        """{size: [2, 1, 1], palette: [{Name: "gold_block"}, {Name: "lapis_block"}],
        blocks: [{pos: [0, 0, 0], state: 0}, {pos: [1, 0, 0], state: 1}],
        entities: [{pos: [0.5, 1.0, 0.5], nbt: {id: "chest_minecart"}}]}""",
        encoding="utf-16",
    )
    assert result("place", structure, *SPOT)["placed"] == 2
    assert lab.block(at(SPOT, dx=1)) == "minecraft:lapis_block"
    assert lab.call("entities")["entities"][0]["pos"] == [100.5, 2.0, 100.5]

    drawn = result("blocks", "--limit", 1, "--picture", tmp_path / "pair.png")["picture"]
    with Image.open(drawn) as picture:
        colours = {colour for _, colour in picture.getcolors(1 << 24)}
    shown = [
        appearance(f"minecraft:{it}_block")[0] in colours for it in ("gold", "lapis", "redstone")
    ]
    assert shown == [True, True, False]


def test_an_answer_hashes_the_same_however_it_is_saved(lab, tmp_path):
    (tmp_path / "answer.json").write_bytes('{"b": "é",\r\n"a": [1]}'.encode("utf-16"))
    inline = result("answer", '{"a": [1], "b": "é"}')
    assert result("answer", tmp_path / "answer.json")["sha256"] == inline["sha256"]


def test_following_gives_old_events_and_then_new_ones(lab):
    since = lab.cursor()
    lab.call("mark", label="old")
    later = threading.Timer(0.3, lambda: lab.call("mark", label="new"))
    later.start()
    filters = ("--types", "mark", "--after", since, "--limit", 2, "--seconds", 30)
    followed = tickproof("events", "--follow", *filters, "--json")
    later.join()
    assert [json.loads(line)["data"]["label"] for line in followed.out.splitlines()] == [
        "old",
        "new",
    ]


def test_a_granted_token_works_from_the_environment_alone(lab, tmp_path, monkeypatch):
    granted = result("token", "grant", "viewer", "--operations", "state", "--out", tmp_path / "t")
    monkeypatch.delenv("TICKPROOF_LAB")
    monkeypatch.setenv("TICKPROOF_HOME", str(tmp_path / "empty"))
    monkeypatch.setenv("TICKPROOF_URL", lab.lab.url)
    monkeypatch.setenv("TICKPROOF_TOKEN", Path(granted["file"]).read_text())
    assert result("state")["token"]["name"] == "viewer"
    assert tickproof("freeze", "--json").json["error"]["code"] == "forbidden"


def test_an_attached_server_keeps_runs_and_outlives_down(lab, own_home, tmp_path, monkeypatch):
    monkeypatch.delenv("TICKPROOF_LAB")
    result("attach", lab.lab.url, "--token-file", lab.lab.dir / "tickproof" / "evaluator.token")
    assert "attached  running" in tickproof("labs").out
    result("run", "open")
    result("mark", "from afar")
    result("phase", "post")
    closed = result("run", "close", "--out", tmp_path / "run")
    assert result("verify", closed["dir"], "--expect", closed["digest"])["verdict"] == "pass"
    result("down")
    assert lab.call("state")["run"] is None
