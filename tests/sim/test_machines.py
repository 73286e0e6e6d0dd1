"""Other people's machines are placed whole, and run without harm to the server."""

import json
import os
from pathlib import Path

import pytest

from tests.support.plot import SPOT, Plot, at, words
from tickproof.assets import game_data_file
from tickproof.labs import start_lab
from tickproof.structures.placed import PlacedStructure
from tickproof.structures.reading import read_structure

MACHINES = Path(os.environ.get("TICKPROOF_CORPUS", "")) / "machines"
NOT_READ = {"auto_register.schem", "flip-flop.mcstructure"}
LARGE = {"gol.litematic", "storage_thingy.litematic"}
APART = (1024, 0, 1024)
"""The schematics pile up here, away from the tests that need an empty space."""

pytestmark = pytest.mark.skipif(
    not MACHINES.is_dir(), reason="Set TICKPROOF_CORPUS to place other people's machines"
)


def files(pattern):
    return [
        pytest.param(path, id=path.name, marks=[pytest.mark.slow] * (path.name in LARGE))
        for path in sorted(MACHINES.glob(pattern))
        if path.name not in NOT_READ
    ]


@pytest.fixture(scope="module")
def site(session_home, lab_options):
    lab = start_lab("machines", lab_options)
    with lab.client() as client:
        client.call("freeze")
        yield Plot(lab, client)
    lab.down(remove=True)


@pytest.mark.parametrize("path", files("gametests/*.litematic"))
def test_a_block_based_test_of_the_game_passes(site, path):
    structure = read_structure(path)
    origin = json.loads(structure.root["NucleationTest"]["Spec"]).get("origin", (0, 0, 0))
    build = PlacedStructure.of(structure, tuple(origin))
    far = at(origin, *structure.size)
    site.call("load", corner=origin, opposite=far)
    site.call("place", blocks=build.blocks)
    site.call("spawn", entities=build.entities)

    def test_blocks(*modes):
        states = {f"minecraft:test_block[mode={mode}]" for mode in modes}
        return [block["pos"] for block in build.blocks if block["state"] in states]

    start = 'setblock {} test_block[mode=start]{{mode:"start",powered:1b}}'
    steps = [
        {"at": 10, "op": "cmd", "args": {"command": start.format(words(pos))}}
        for pos in test_blocks("start")
    ]
    stop = [
        {"pos": pos, "is": ["test_block"], "triggered": True}
        for pos in test_blocks("accept", "fail")
    ]
    done = site.call("timeline", steps=steps, stop=stop, ticks=410)
    site.cmd(f"fill {words(at(origin, -2, -2, -2))} {words(at(far, 2, 2, 2))} air strict")
    site.cmd("kill @e")
    site.cmd("kill @e")  # What the first one spilled.
    assert "minecraft:test_block[mode=accept]" in [found["state"] for found in done["found"]]
    assert "not_modelled" not in done


@pytest.mark.parametrize("path", files("schematics/*.*"))
def test_a_file_is_placed_but_for_its_mobs(site, path):
    build = PlacedStructure.read(path, APART)
    known = json.loads(game_data_file().read_bytes())["entities"]
    refused = {kind for kind in build.entity_types if not known[kind]["modelled"]}
    assert refused <= {"minecraft:dolphin", "minecraft:snow_golem"}

    far = [max(block["pos"][axis] for block in build.blocks) for axis in range(3)]
    site.call("load", corner=APART, opposite=far)
    for start in range(0, len(build.blocks), 20_000):
        part = build.blocks[start : start + 20_000]
        assert site.call("place", blocks=part)["placed"] == len(part)
    entities = [it for it in build.entities if not any(f'"{kind}"' in it for kind in refused)]
    assert len(site.call("spawn", entities=entities)["uuids"]) >= len(entities)
    assert site.call("step", ticks=20)["ticks"] == 20
    site.cmd("kill @e")


def test_no_block_of_the_builds_is_refused(plot):
    builds = (json.loads(path.read_bytes()) for path in MACHINES.glob("builds/*.json"))
    states = sorted({block[3] for build in builds for block in build["blocks"]})
    assert plot.call("place", blocks=[{"pos": SPOT, "state": it} for it in states])["placed"]


def spelled(block):
    properties = {name: str(value).lower() for name, value in block.items() if name != "id"}
    return f"{block['id']}[{','.join(map('='.join, properties.items()))}]"


@pytest.mark.parametrize("path", files("flint/connectible/**/*.json"))
def test_fences_panes_and_walls_connect_as_flint_expects(plot, path):
    spec = json.loads(path.read_bytes())
    low = spec["setup"]["cleanup"]["region"][0]
    hotbar, held = spec["setup"].get("player", {}).get("inventory"), None

    def cell(pos):
        return at(at(SPOT, -1, 0, -1), *(a - b for a, b in zip(pos, low, strict=True)))

    for entry in spec["timeline"]:
        if entry["do"] == "fill":
            corners = " ".join(words(cell(pos)) for pos in entry["region"])
            plot.cmd(f"fill {corners} {spelled(entry['with'])}")
        for each in entry.get("blocks", [entry] if entry["do"] == "place" else []):
            plot.cmd(f"setblock {words(cell(each['pos']))} {spelled(each['block'])}")
        for check in (it for it in entry.get("checks", ()) if "pos" in it):
            wanted = f"execute if block {words(cell(check['pos']))} {spelled(check['is'])}"
            assert plot.cmd(wanted)["success"], (wanted, plot.block(cell(check["pos"])))
        if entry["do"] == "select_hotbar":
            held = hotbar[f"hotbar{entry['slot']}"]["id"]
        if entry["do"] == "use_item_on":
            face = {"top": "up", "bottom": "down"}.get(entry["face"], entry["face"])
            plot.call("use", pos=cell(entry["pos"]), face=face, item=entry.get("item", held))
