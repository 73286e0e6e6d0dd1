"""Core's Java and the bridge's Python must make the same of every input, good or damaged."""

import os
import random
import subprocess
from pathlib import Path

import pytest

from tests.nbt.builders import (
    SNBT_PIECES,
    damaged_bytes,
    damaged_text,
    random_compound,
    random_floating,
)
from tests.nbt.snbt_cases import ACCEPTED, REFUSED
from tickproof import assets, nbt
from tickproof.labs.toolchain import find_java


@pytest.fixture(scope="module")
def ask_java(tmp_path_factory):
    jdk, classes = find_java(), tmp_path_factory.mktemp("classes")
    source = Path(__file__).with_name("SecondOpinion.java")
    core = assets.probe_api_jar()
    subprocess.run([jdk.javac, "-cp", core, "-d", classes, source], check=True, timeout=120)
    command = [jdk.java, "-cp", f"{core}{os.pathsep}{classes}", source.stem]

    def ask(form, inputs):
        lines = "".join(f"{form} {data.hex()}\n" for data in inputs)
        output = subprocess.check_output(command, input=lines, text=True, timeout=120)
        return [bytes.fromhex(line).decode() for line in output.splitlines()]

    return ask


def python_answer(form, data):
    try:
        if form == "snbt":
            return nbt.canonical_snbt(nbt.parse_snbt(data.decode()))
        tag = nbt.read_nbt(data)
        return f"{nbt.canonical_snbt(tag)} {nbt.write_nbt(tag).hex()}"
    except nbt.NbtError:
        return "refused"


def agreed_refusals(ask_java, form, inputs):
    """Check that both sides answer alike, and return how many inputs they refuse."""
    answers = ["refused" if each.startswith("refused") else each for each in ask_java(form, inputs)]
    for data, answer in zip(inputs, answers, strict=True):
        assert python_answer(form, data) == answer, data
    return answers.count("refused")


def test_java_follows_the_same_grammar(ask_java):
    answers = ask_java("snbt", [text.encode() for text in [*ACCEPTED, *REFUSED]])
    assert answers[: len(ACCEPTED)] == list(ACCEPTED.values())
    for answer, cause in zip(answers[len(ACCEPTED) :], REFUSED.values(), strict=True):
        assert answer.startswith("refused")
        assert cause in answer


def test_both_read_and_print_any_tag_alike(ask_java):
    rng = random.Random(3)
    tags = [random_compound(rng) for _ in range(500)]
    tags += [nbt.Compound(number=random_floating(rng)) for _ in range(5000)]
    assert agreed_refusals(ask_java, "binary", list(map(nbt.write_nbt, tags))) == 0
    assert agreed_refusals(ask_java, "snbt", [nbt.to_snbt(tag).encode() for tag in tags]) == 0


def test_both_treat_damaged_text_alike(ask_java):
    rng = random.Random(4)
    texts = [damaged_text(rng, nbt.to_snbt(random_compound(rng, 1))) for _ in range(2000)]
    texts += [damaged_text(rng, text) for text in ACCEPTED for _ in range(40)]
    texts += ["".join(rng.choices(SNBT_PIECES, k=rng.randrange(6))) for _ in range(4000)]
    assert 2000 < agreed_refusals(ask_java, "snbt", [text.encode() for text in texts]) < 7000


def test_both_treat_damaged_bytes_alike(ask_java):
    rng = random.Random(5)
    inputs = [damaged_bytes(rng, nbt.write_nbt(random_compound(rng, 2))) for _ in range(2000)]
    assert 500 < agreed_refusals(ask_java, "binary", inputs) < 1900
