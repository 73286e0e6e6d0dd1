import gzip
import json
import shutil
from pathlib import Path

from msgspec.structs import replace

from tests.nbt.builders import write_region
from tests.support.command_line import result, tickproof
from tickproof import nbt
from tickproof.evidence.states import StateChain
from tickproof.snapshots import Snapshot

PRESS = ("use", 11, -54, -23)


def answers(compared):
    return compared["same_bytes"], compared["same_decompressed"], compared["same_state"]


def divergence(*args):
    found = result("diff", *args, code=1)["divergence"]
    return {key: value for key, value in found.items() if value is not None}


def run_of(rom, *commands, program="three-carts"):
    rom("init", "--program", program)
    for command in commands:
        rom(*command)
    return Path(rom("run", "close")["dir"])


def test_nbt_files_agree_on_three_levels(tmp_path):
    data = nbt.write_nbt(nbt.parse_compound("{a: [{n: 1b}], b: double(NaN)}"))
    files = {
        "plain": data,
        "packed": gzip.compress(data),
        "text": b"{b: double(NaN), a: [{n: 1b}]}",
        "wider": b"{b: double(NaN), a: [{n: 1}]}",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    plain = tmp_path / "plain"
    assert answers(result("diff", plain, plain)) == (True, True, True)
    assert answers(result("diff", plain, tmp_path / "packed")) == (False, True, True)
    assert answers(result("diff", plain, tmp_path / "text")) == (False, False, True)
    found = divergence(plain, tmp_path / "wider")
    assert (found["path"], found["left"], found["right"]) == ("a[0].n", "1b", "1")


def test_regions_differ_at_a_chunk(tmp_path):
    def region(name, *chunks):
        path = tmp_path / name / "r.0.0.mca"
        write_region(path, {(x, 0): nbt.parse_compound(text) for x, text in enumerate(chunks)})
        return path

    first = region("first", "{a:1,b:2}", "{c:3}")
    assert answers(result("diff", first, region("turned", "{b:2,a:1}", "{c:3}")))[1:] == (
        False,
        True,
    )
    assert divergence(first, region("other", "{b:2,a:1}", "{c:4}"))["chunk"] == [1, 0]
    assert divergence(first, region("short", "{a:1,b:2}"))["field"] == "stored"


def test_snapshots_differ_at_a_block_an_order_or_a_path(ready, tmp_path):
    taken, other = Snapshot.read(ready), tmp_path / "other"
    a, b, c = taken.entities

    def against(**edit):
        other.write_bytes(taken.edited(**edit).data)
        return divergence(ready, other)

    assert against(blocks=taken.blocks[1:])["block"] == list(taken.blocks[0].pos)
    assert against(entities=[a, c, b])["right"] == c.uuid
    assert against(entities=[a, b])["entity"] == 2
    found = against(entities=[a, replace(b, nbt=b.nbt.replace("count:2", "count:9")), c])
    assert (found["entity"], found["uuid"], found["path"]) == (1, b.uuid, "Items[0].count")
    assert f"entity 1, {b.uuid}, Items[0].count" in tickproof("diff", ready, other).out

    other.write_bytes(gzip.compress(taken.data))
    assert answers(result("diff", ready, other)) == (False, True, True)


def test_two_loads_of_a_program_differ_only_in_uuids(rom, ready, tmp_path):
    rom("init")
    rom("snapshot", "--out", tmp_path / "again")
    assert divergence(ready, tmp_path / "again")["field"] == "uuid"
    assert result("diff", ready, tmp_path / "again", "--ignore-uuids")["same_state"]


def test_the_same_calls_give_the_same_chain_and_others_diverge_at_their_tick(rom, tmp_path):
    first = run_of(rom, ("step", 5), PRESS, ("step", 150))
    again = run_of(rom, ("step", 2), ("state",), ("step", 3), PRESS, ("step", 150))
    chain = [(link.tick, link.sha256) for link in StateChain(first)]
    assert [tick for tick, _ in chain][:3] == [0, 5, 6]
    assert [(link.tick, link.sha256) for link in StateChain(again)] == chain
    assert answers(result("diff", first, again)) == (False, False, True)

    late = divergence(first, run_of(rom, ("step", 6), PRESS, ("step", 149)))
    assert (late["tick"], late["block"]) == (5, [11, -54, -23])
    assert "note=21" in late["left"]
    assert "note=20" in late["right"]

    program = json.loads((first / "program.json").read_bytes())
    program["carts"][2]["items"][0]["count"] = 9
    (tmp_path / "program.json").write_text(json.dumps(program))
    loaded = divergence(first, run_of(rom, program=tmp_path / "program.json"))
    assert (loaded["tick"], loaded["entity"], loaded["path"]) == (0, 2, "Items[0].count")


def test_what_cannot_be_compared_is_never_the_same(rom, ready, tmp_path):
    run = run_of(rom)
    assert "different kinds" in result("diff", run, ready, code=2)["error"]["message"]
    assert tickproof("diff", ready, tmp_path / "missing").code == 2
    shutil.rmtree(run / "audit")
    assert "no keyframe" in result("diff", run, run, code=3)["error"]["message"]
