import json
from pathlib import Path

import pytest

from tickproof.cli.entry import run


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*argv, expect=0):
        assert run([*argv, "--json"]) == expect
        return json.loads(capsys.readouterr().out)

    return invoke


def test_the_skeleton_builds_to_the_same_bytes_however_it_is_saved_and_runs(cli, plot):
    source = cli("probe", "new", "Logger.java")["source"]
    built = cli("probe", "build", "Logger.java")
    Path("Logger.java").write_bytes(source.replace("\n", "\r\n").encode("utf-16"))

    lab = ("--lab", plot.lab.name)
    assert cli("probe", "load", "Logger.java", *lab)["sha256"] == built["sha256"]
    assert cli("probe", "read", "--name", "Logger", "--out", "log.json", *lab)["total"] == 1
    [observation] = json.loads(Path("log.json").read_text())["observations"]
    assert observation["kind"] == "loaded"
    assert cli("probe", "unload", "Logger", *lab)["status"] == "unloaded"


def test_new_never_overwrites(cli):
    Path("Logger.java").write_text("mine")
    assert cli("probe", "new", "Logger", expect=2)["error"]["code"] == "exists"
    assert Path("Logger.java").read_text() == "mine"


def test_a_compiler_error_names_the_users_file_and_line(cli):
    Path("Broken.java").write_text("public class Broken {\n  int x = y;\n}")
    message = cli("probe", "build", "Broken.java", expect=2)["error"]["message"]
    assert "\nBroken.java:2: error: cannot find symbol" in message
