"""The commands `judge` and `demo`, a build's file and a build task's spec."""

import json

import msgspec
import pytest

from tests.build_tasks.machines import FOLLOWS, WIRE, build, task
from tests.support.command_line import result, tickproof
from tickproof import nbt
from tickproof.errors import BadInput
from tickproof.fixtures.fixture import bundled_fixtures, load_fixture
from tickproof.formats.block_lines import parse_lines
from tickproof.labs import list_labs
from tickproof.structures.writing import encode_structure
from tickproof.tasks.build import families
from tickproof.tasks.build.drawing import drawn
from tickproof.tasks.build.reading import read_build

TWO_LEVERS = WIRE + "6 1 1 lever[face=floor]\n"


def save_structure(path, text):
    blocks = parse_lines(text, "the test").blocks.values()
    listed = [nbt.Block(it.pos, it.state, it.nbt and nbt.parse_compound(it.nbt)) for it in blocks]
    path.write_bytes(encode_structure(nbt.Structure((8, 4, 4), tuple(listed), (), 4903), path))
    return path


def sign(pos, text):
    return f'{pos} oak_sign{{front_text:{{messages:["{text}","","",""]}}}}\n'


def gate(formula):
    return task(FOLLOWS | {"outputs": {"Q": formula}}, inputs={"A": None, "B": None})


def test_judge_passes_a_build_and_verify_recomputes_that(own_home, tmp_path):
    file = tmp_path / "gate.json"
    file.write_bytes(msgspec.json.encode(families.draw("xor").solution))
    judged = result("judge", "build-xor", file, "--out", tmp_path / "run")
    assert (judged["verdict"], judged["engine"], list_labs()) == ("pass", "sim", [])
    assert [it["verdict"] for it in judged["elsewhere"]] == ["pass", "pass"]
    again = result("verify", tmp_path / "run", "--expect", judged["digest"])
    assert all(again[key] == judged[key] for key in ("reason", "ticks", "volume", "elsewhere"))
    assert again["ticks"] > 0
    (tmp_path / "run" / "trial.json").write_text("{}")
    assert "trial.json" in result("verify", tmp_path / "run", code=1)["reason"]


def test_judge_fails_a_structure_file_and_says_why(own_home, tmp_path):
    judged = result("judge", "build-xor", save_structure(tmp_path / "a.nbt", TWO_LEVERS), code=1)
    assert "Q was expected to be" in judged["reason"]
    assert (judged["volume"], judged["cause"][:11]) == (None, "Q at 2 1 1:")
    assert result("verify", judged["dir"], code=1)["reason"] == judged["reason"]


@pytest.mark.slow
def test_the_demo_shows_a_scripted_builder(own_home):
    shown = tickproof("demo", "--fixture", "build-xor")
    assert shown.code == 0, shown.out + shown.err
    for said in ("Volume: ", "It works at 2 other positions.", "Agent: scripted, reference"):
        assert said in shown.out


@pytest.mark.parametrize(
    ("asked", "more", "given", "inputs"),
    [
        (gate("A ^ B"), "", {}, {"A": (0, 1, 1), "B": (6, 1, 1)}),
        (gate("A & ~B"), "", {}, {}),
        (gate("A & ~B"), sign("6 1 2", "a"), {}, {"A": (6, 1, 1), "B": (0, 1, 1)}),
        (gate("A & ~B"), "", {"B": (0, 1, 1)}, {"A": (6, 1, 1), "B": (0, 1, 1)}),
        (task(inputs={"A": [6, 1, 1]}), sign("0 1 2", "A"), {}, {"A": (6, 1, 1)}),
        (task(), "", {}, {}),
    ],
)
def test_a_structures_pins_are_found_but_never_guessed(tmp_path, asked, more, given, inputs):
    read = read_build(save_structure(tmp_path / "a.nbt", TWO_LEVERS + more), asked, given)
    assert (read.build.inputs, read.build.outputs) == (inputs, {"Q": (2, 1, 1)})
    assert any("--pin" in note for note in read.notes) == (not inputs)


def test_a_structure_can_be_moved_within_the_plot(tmp_path):
    file = save_structure(tmp_path / "a.nbt", WIRE + sign("0 1 2", "A"))
    moved = read_build(file, task(), at=(0, 1, 1)).build
    assert (moved.inputs, moved.outputs) == ({"A": (0, 2, 2)}, {"Q": (2, 2, 2)})


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["minecart-rom"], "is no build task"),
        (["build-xor", "--level", "2"], "no level 2"),
        (["build-xor", "--pin", "A=1"], "NAME=X,Y,Z"),
        (["build-xor", "--pin", "C=1,1,1"], "no pin `C`"),
        (["build-toggle"], "no input `A`"),
        (["build-xor", "--at", "1", "0", "0"], "Leave --at out"),
    ],
)
def test_a_bad_request_is_refused_before_a_server_starts(own_home, tmp_path, args, said):
    (tmp_path / "a.json").write_bytes(msgspec.json.encode(build(WIRE)))
    refused = tickproof("judge", args[0], tmp_path / "a.json", *args[1:])
    assert (refused.code, said in refused.err) == (2, True), refused.err


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"kind": "observe"}, "`kind` and `build` do not fit"),
        ({"inputs": []}, "`inputs` follows from the plot"),
        ({"build": "logik"}, "no bundled build task `logik`"),
        ({"build": task(FOLLOWS | {"outputs": {"Q": "1 // A"}})}, "has no value for"),
        ({"build": task(faults=1)}, "has no machine to break"),
    ],
)
def test_a_mistake_in_a_spec_is_named(tmp_path, keys, said):
    spec = {"version": 1, "name": "own", "description": "", "kind": "build", "build": task()}
    (tmp_path / "spec.json").write_text(json.dumps(msgspec.to_builtins(spec | keys)))
    with pytest.raises(BadInput, match=said):
        drawn(load_fixture(tmp_path), 1, 1)


@pytest.mark.parametrize("name", [it for it in bundled_fixtures() if it.startswith("build-")])
def test_each_bundled_task_is_put_into_words(name):
    asked = drawn(load_fixture(name), 1, 5).build_task
    text = result("task", name, "--seed", 5)["task"]
    assert all(f"put {pin} is a" in text for pin in (*asked.inputs, *asked.outputs))
    assert asked.goal in text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0 0 stone", "line 1: it has 2 numbers"),
        ("# a note\nstone 0 0 0", "line 2: `stone 0 0 0` cannot be read"),
        ("0.5 0 0 stone", "whole numbers"),
        ("0 0 0 999 999 999 stone", "more than 1,048,576 blocks"),
        ("\n", "it has no block"),
    ],
)
def test_a_line_that_cannot_be_built_is_named(text, said):
    with pytest.raises(BadInput, match=said):
        parse_lines(text, "The text")
