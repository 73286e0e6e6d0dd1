"""The ROM as the game would have saved it."""

import json
import shutil
from pathlib import Path

from tests.nbt.builders import write_region
from tickproof import nbt
from tickproof.files import sha256_file
from tickproof.fixtures.fixture import load_fixture
from tickproof.nbt.states import state_tag
from tickproof.structures.placed import PlacedStructure

ROM_BOX = ("--corner", 10, -55, -24, "--opposite", 15, -46, -20)


def section(y, states):
    """Up to 16 states take four bits each, so a long holds one row along x."""
    palette = ["minecraft:air", *sorted(set(states.values()))]
    rows = [0] * 256
    for (x, height, z), state in states.items():
        rows[height % 16 * 16 + z % 16] |= palette.index(state) << x % 16 * 4
    data = nbt.LongArray([row - (row >> 63 << 64) for row in rows])
    blocks = nbt.Compound(palette=nbt.list_of(map(state_tag, palette)), data=data)
    return nbt.Compound(Y=nbt.Byte(y), block_states=blocks)


def save_rom(folder, *, blocks=(), block_entities="", entities=""):
    """Write a world whose chunk 0 -2 holds the machine and whatever else is given."""
    rom = load_fixture("minecart-rom")
    structure = rom.spec.world.structure
    built = PlacedStructure.read(rom.file(structure.file), structure.origin).blocks
    states = {tuple(block["pos"]): block["state"] for block in built} | dict(blocks)
    chunk = nbt.parse_compound(
        f'{{DataVersion:4903,Status:"minecraft:full",block_entities:[{block_entities}]}}'
    )
    chunk["sections"] = nbt.list_of(
        section(y, {pos: state for pos, state in states.items() if pos[1] >> 4 == y})
        for y in (-4, -3)
    )
    dimension = folder / "dimensions/minecraft/overworld"
    write_region(dimension / "region/r.0.-1.mca", {(0, -2): chunk})
    living = nbt.parse_compound(f"{{Entities:[{entities}]}}")
    write_region(dimension / "entities/r.0.-1.mca", {(0, -2): living})
    (folder / "level.dat").write_bytes(nbt.compress(nbt.write_nbt(nbt.parse_compound("{Data:{}}"))))
    return folder


def zipped(save):
    return Path(shutil.make_archive(str(save), "zip", save.parent, save.name))


def pin(archive, url, folder):
    """Make a copy of the ROM fixture whose only world is this ZIP."""
    shutil.copytree(load_fixture("minecart-rom").dir, folder)
    spec = json.loads((folder / "spec.json").read_bytes())
    del spec["world"]["structure"]
    spec["world"]["archive"] = {"url": url, "sha256": sha256_file(archive), "root": archive.stem}
    (folder / "spec.json").write_text(json.dumps(spec))
    return folder
