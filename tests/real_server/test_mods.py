"""Building a mod, and the record that a start is held to."""

import os
import zipfile
from types import SimpleNamespace

import pytest

from tests.real_server.mod_jars import metadata, mod_jar, mod_sources
from tickproof.acceptance.gate.agent_dev_capability import VERSIONS
from tickproof.acceptance.gate.agent_dev_capability.smoke_mod import SmokeMod
from tickproof.errors import BadInput, TickproofError
from tickproof.files import write_atomic
from tickproof.labs import LabOptions
from tickproof.labs.fabric import mods
from tickproof.labs.fabric.modbuild import build_mod
from tickproof.labs.fabric.pins import load_pins
from tickproof.labs.javac import build_jar


@pytest.fixture
def server(tmp_path):
    (tmp_path / "logger.jar").write_bytes(mod_jar("logger"))
    mods.deploy(tmp_path / "server", tmp_path / "logger.jar")
    mods.require_as_recorded(tmp_path / "server")
    return tmp_path / "server"


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("logger.jar", mod_jar("logger", "2.0"), "logger.jar was swapped"),
        ("logger.jar", None, "logger.jar is missing"),
        ("Extra.JAR", mod_jar("extra"), "Extra.JAR is unrecorded"),
    ],
    ids=["swapped", "missing", "unrecorded"],
)
def test_a_start_is_refused_if_the_mods_differ_from_the_record(server, name, content, problem):
    (server / "mods" / name).unlink(missing_ok=True)
    if content:
        (server / "mods" / name).write_bytes(content)
    with pytest.raises(TickproofError, match=problem):
        mods.require_as_recorded(server)


@pytest.mark.parametrize("content", [b"text", mod_jar("../up")], ids=["no zip", "bad id"])
def test_only_a_mod_is_deployed(server, tmp_path, content):
    (tmp_path / "other.jar").write_bytes(content)
    with pytest.raises(BadInput, match="not a Fabric mod"):
        mods.deploy(server, tmp_path / "other.jar")
    assert [mod.id for mod in mods.deployed(server)] == ["logger"]


def test_both_layouts_build_the_same_bytes_against_nested_jars(server, tmp_path):
    (tmp_path / "Api.java").write_text("package api; public class Api {}")
    build_jar([tmp_path / "Api.java"], [], {}, tmp_path / "inner.jar")
    nested = {"META-INF/jars/inner.jar": (tmp_path / "inner.jar").read_bytes()}
    (server / "mods" / "api.jar").write_bytes(mod_jar("fabric-api", entries=nested))

    source = "package example; class Example extends api.Api {}"
    flat = mod_sources(tmp_path / "flat é #1", "1.0", source)
    os.utime(flat / "fabric.mod.json", (1e9, 1e9))
    (flat / "example.jar").write_bytes(b"an earlier build")
    java = mod_sources(tmp_path / "gradle" / "src" / "main" / "java", "1.0", source)
    (java.parent / "resources").mkdir()
    (java / "fabric.mod.json").rename(java.parent / "resources" / "fabric.mod.json")

    first, _ = build_mod(flat, server, tmp_path / "first.jar")
    second, _ = build_mod(tmp_path / "gradle", server, tmp_path / "second.jar")
    assert first.read_bytes() == second.read_bytes()
    with zipfile.ZipFile(first) as jar:
        assert jar.namelist() == ["example/Example.class", "fabric.mod.json"]


def test_every_compiler_error_is_shown(server, tmp_path):
    fields = "\n".join(f"Missing{number} field{number};" for number in range(150))
    source = mod_sources(tmp_path / "src", "1.0", f"class Example {{\n{fields}\n}}")
    with pytest.raises(BadInput, match=r"Example\.java:151: error") as failure:
        build_mod(source, server, tmp_path / "out.jar")
    assert failure.value.message.count("cannot find symbol") == 150
    assert not (tmp_path / "out.jar").exists()


def test_a_folder_that_is_no_mod_says_what_it_lacks(server, tmp_path):
    with pytest.raises(BadInput, match=r"has no fabric\.mod\.json"):
        build_mod(tmp_path, server, None)
    (tmp_path / "fabric.mod.json").write_text(metadata("example"))
    with pytest.raises(BadInput, match=r"has no \.java file"):
        build_mod(tmp_path, server, None)


def test_the_shipped_pins_name_one_version_of_the_game(monkeypatch):
    monkeypatch.delenv("TICKPROOF_PINS", raising=False)
    pins = load_pins()
    for pin in (pins.launcher, pins.fabric_api, pins.carpet):
        assert pin.url.startswith("https://")
        assert pins.minecraft in pin.url


def test_the_gates_smoke_mod_builds_to_two_jars_of_one_size(stand_in_server, tmp_path):
    mod = SmokeMod(SimpleNamespace(options=LabOptions("fabric")))
    jars = []
    for version in VERSIONS:
        for name, text in mod.sources(f'"{version}"').items():
            write_atomic(tmp_path / version / name, text)
        out = tmp_path / f"{version}.jar"
        jars.append(build_mod(tmp_path / version, stand_in_server, out)[0])
    first, later = map(mods.identify, jars)
    assert (first.id, first.size) == (later.id, later.size)
    assert first.sha256 != later.sha256
