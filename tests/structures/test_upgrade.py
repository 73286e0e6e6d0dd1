"""Old data becomes what the game makes of it. Nucleation's converter is the second opinion."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.structures import old_data
from tickproof import nbt
from tickproof.nbt.box import Box
from tickproof.nbt.fields import without
from tickproof.structures.reading import read_structure
from tickproof.structures.upgrade import upgrade
from tickproof.structures.writing import encode_structure

DEFAULTS = [
    ("components", {}),
    ("explosions", []),
    ("fall_distance", 0),
    ("hide_tooltip", 0),
    ("minecraft:fireworks", {"flight_duration": 1}),
]
# One is too old, and one is only large. Nucleation drops the third's crafter.
NOT_COMPARED = ("auto_register", "gol", "litematic-rose-farm")


def block(version, state, data=None):
    only = nbt.Block((0, 0, 0), f"minecraft:{state}", data and nbt.parse_compound(data))
    return nbt.Structure((1, 1, 1), (only,), (), version)


def stack(version, item, data):
    count = "Count:41b" if version < 3837 else "count:41"
    return block(version, "chest", f'{{Items:[{{Slot:0b,id:"minecraft:{item}",{count},{data}}}]}}')


def entity(version, kind, data):
    only = nbt.Entity(
        (0.5, 0.5, 0.5), (0, 0, 0), nbt.parse_compound(f'{{id:"minecraft:{kind}",{data}}}')
    )
    return nbt.Structure((1, 1, 1), block(version, "stone").blocks, (only,), version)


@pytest.mark.parametrize(("version", "old", "new"), old_data.STATES)
def test_states(version, old, new):
    assert upgrade(block(version, old)).blocks[0].state == f"minecraft:{new}"


@pytest.mark.parametrize(("version", "item", "old", "new"), old_data.STACKS)
def test_stacks(version, item, old, new):
    (found,) = upgrade(stack(version, item, old)).blocks[0].nbt["Items"]
    wanted = nbt.Compound({f"minecraft:{key}": it for key, it in nbt.parse_compound(new).items()})
    assert found["count"] == 41
    assert nbt.first_difference(found.get("components", nbt.Compound()), wanted) is None


@pytest.mark.parametrize(("version", "state", "old", "new"), old_data.BLOCK_ENTITIES)
def test_block_entities(version, state, old, new):
    assert nbt.matches(nbt.parse_compound(new), upgrade(block(version, state, old)).blocks[0].nbt)


@pytest.mark.parametrize(("version", "kind", "old", "new"), old_data.ENTITIES)
def test_entities(version, kind, old, new):
    assert nbt.matches(nbt.parse_compound(new), upgrade(entity(version, kind, old)).entities[0].nbt)


def test_what_is_not_carried_over_is_noted_with_its_place():
    (note,) = upgrade(stack(3465, "stick", "tag:{Mine:1}")).notes
    assert note == ("unknown item data is kept as custom data: Mine", (0, 0, 0))
    mislabelled = upgrade(block(4903, "chest", "{Items:[{id:stick,Count:7b}]}"))
    assert mislabelled.blocks[0].nbt["Items"][0]["count"] == 7
    assert "older than the file says" in mislabelled.notes[0].what


def made_up_files(folder):
    cases = [block(version, old) for version, old, _ in old_data.STATES]
    cases += [stack(*case[:3]) for case in old_data.STACKS]
    cases += [block(*case[:3]) for case in old_data.BLOCK_ENTITIES]
    cases += [entity(*case[:3]) for case in old_data.ENTITIES]
    for number, case in enumerate(cases):
        file = folder / f"{number}.litematic"
        file.write_bytes(encode_structure(case, file))
        yield file


def data_by_place(structure):
    """The data of block entities and entities, with text spelt one way."""
    low = Box.around([it.pos for it in structure.blocks])
    found = {str(low.relative(it.pos)): without(it.nbt, "id") for it in structure.blocks if it.nbt}
    found |= {str(number): without(it.nbt, "Pos") for number, it in enumerate(structure.entities)}
    return plain(nbt.to_json(nbt.Compound(found)))


def plain(value):
    """Nucleation leaves text as JSON, and writes some defaults that the game leaves out."""
    if isinstance(value, str) and value[:1] in ('"', "{"):
        with suppress(ValueError):
            value = json.loads(value)
    if isinstance(value, list):
        return list(map(plain, value))
    if not isinstance(value, dict):
        return value
    value = {key: plain(it) for key, it in value.items()}
    value = {key: it for key, it in value.items() if (key, it) not in DEFAULTS}
    return value["text"] if value.keys() == {"text"} else value


@pytest.mark.slow
@pytest.mark.skipif(
    not {"TICKPROOF_CORPUS", "NUCLEATION_PYTHON"} <= os.environ.keys(),
    reason="TICKPROOF_CORPUS or NUCLEATION_PYTHON is not set",
)
def test_nucleation_agrees(tmp_path):
    machines = Path(os.environ["TICKPROOF_CORPUS"], "machines")
    shared = [*machines.glob("*/*.litematic"), *machines.glob("*/*.schem")]
    files = [
        *made_up_files(tmp_path),
        *(it for it in shared if it.stem not in NOT_COMPARED),
    ]
    brewer = read_structure(machines / "schematics/brewer.litematic")
    for written in (tmp_path / "ours.schem", tmp_path / "ours.litematic"):
        written.write_bytes(encode_structure(brewer, written))
        files.append(written)
    ours = [read_structure(file) for file in files]
    jobs = [
        [str(file), structure.upgraded_from or 4903, str(tmp_path / f"theirs-{number}.litematic")]
        for number, (file, structure) in enumerate(zip(files, ours, strict=True))
    ]
    script = Path(__file__).with_name("second_opinion.py")
    subprocess.run(
        [os.environ["NUCLEATION_PYTHON"], script, json.dumps(jobs)], check=True, timeout=200
    )
    disagreements = {}
    for file, mine, job in zip(files, ours, jobs, strict=True):
        theirs = read_structure(Path(job[2]), data_version=4903)
        assert sorted(it.state for it in mine.blocks) == sorted(it.state for it in theirs.blocks), (
            file
        )
        our_data, their_data = data_by_place(mine), data_by_place(theirs)
        for place in our_data.keys() | their_data.keys():
            a, b = our_data.get(place, {}), their_data.get(place, {})
            for key in a.keys() | b.keys():
                if a.get(key) != b.get(key):
                    disagreements[file.name, key] = a.get(key), b.get(key)
    assert not disagreements, "\n".join(f"{key}: {it!s:.420}" for key, it in disagreements.items())
