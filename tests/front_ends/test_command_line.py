"""What every command does alike. None of this needs a server."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tests.support.command_line import result, tickproof
from tickproof.cli.groups import Root
from tickproof.operations import catalog
from tickproof.operations.reference import reference_page

ROOT = Path(__file__).parents[2]


def in_a_new_process(*args, **environment):
    command = [sys.executable, *args]
    env = os.environ | environment
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize("name", catalog.names())
def test_every_command_has_help_with_examples_that_parse(name, monkeypatch):
    monkeypatch.setattr("tickproof.cli.values._document", lambda *_: [])
    operation, words = catalog.find(name), name.split(".")
    shown = tickproof(*words, "--help")
    assert shown.code == 0
    assert "--json" in shown.out
    assert operation.examples
    assert all(param.doc for param in operation.params.values())
    for example in operation.examples:
        assert f"tickproof {example}" in shown.out
        root = click.Context(Root())
        _, command, args = root.command.resolve_command(root, shlex.split(example.split(" >")[0]))
        assert command.help == operation.doc
        command.make_context(name, args, root)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["stpe", "1"], "Did you mean step?"),
        (["step", "1", "--untl", "rest"], "--until"),
        (["step", "many"], "`many` is not a whole number"),
        (["step", "1", "-2"], "(-2)"),
        (["use", "1", "-2"], "takes 3 values"),
        (["operator", "aim", "--yaw", "nan"], "`nan` is not a number"),
        (["operator"], "A command is needed"),
        (["state"], "No lab is running"),
        (["state", "--lab", "nowhere"], "There is no lab nowhere"),
        (["up", "minecart"], "Did you mean minecart-rom?"),
        (["up", "--port", "70000"], "1 to 65,535"),
        (["up", "--port-range", "9-1"], "not a range of ports"),
        (["verify", "nowhere"], "there is no such folder"),
        (["answer", "missing.json"], "Cannot read missing.json"),
        (["batch", '[{"op": "sate"}]'], "at [0].op: there is no operation `sate`"),
        (["batch", '{"calls": [{"op": "use", "args": {"poss": 1}}]}'], "Did you mean pos?"),
        (["batch", '[{"op": "use"}]'], "at [0].args: the key `pos` is missing"),
        (["attach", "ws://127.0.0.1:1"], "--token-file"),
    ],
)
def test_a_user_error_is_one_json_document_and_exit_code_2(own_home, args, said):
    error = result(*args, code=2)["error"]
    assert said in f"{error['message']} {error['fix']}"
    plain = tickproof(*args)
    assert (plain.code, plain.out) == (2, "")
    assert said in plain.err


def test_a_file_that_cannot_be_written_is_no_crash(tmp_path):
    (tmp_path / "file").touch()
    out = tmp_path / "file" / "challenge.json"
    error = result("challenge", "minecart-rom", "--seed", 1, "--out", out, code=1)["error"]
    assert str(out.parent) in error["message"]


def test_one_call_imports_nothing_heavy():
    done = in_a_new_process(
        "-X", "importtime", "-m", "tickproof", "entities", "--lab", "x", "--json"
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "tickproof.labs.record" in imported
    assert not imported & {"numpy", "mcp", "rich", "cryptography", "PIL", "pydantic", "asyncio"}
    assert not imported & {"tickproof.operations.results", "click.shell_completion", "jsonschema"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("val", "validate"),
        ("run cl", "close"),
        ("step 1 --until r", "rest"),
        ("up --eng", "--engine"),
    ],
)
def test_shell_completion(typed, offered):
    done = in_a_new_process(
        "-m",
        "tickproof",
        _TICKPROOF_COMPLETE="bash_complete",
        COMP_WORDS=f"tickproof {typed}",
        COMP_CWORD=str(len(typed.split())),
    )
    assert done.stdout == f"plain,{offered}\n"


def test_the_completion_script_and_the_skill_are_printed():
    assert "_TICKPROOF_COMPLETE=zsh_complete" in tickproof("completion", "zsh").out
    assert tickproof("skill").out.startswith("---\nname: tickproof\n")


def test_the_help_is_short_and_leads_to_every_command(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    short, whole = tickproof("--help").out, tickproof("--help-all").out
    assert len(short.splitlines()) <= 50
    assert f"`tickproof --help-all` lists all {len(catalog.names())} commands" in short
    assert all(f"\n  {name.replace('.', ' ')}  " in whole for name in catalog.names())
    assert tickproof("help", "all").out == whole


@pytest.mark.parametrize(("alias", "name"), [("mod deploy", "jar deploy"), ("forceload", "load")])
def test_an_alias_is_its_command(alias, name):
    shown = tickproof(*alias.split(), "--help")
    assert (shown.code, shown.out) == (0, tickproof(*name.split(), "--help").out)


def test_help_and_version_are_also_commands():
    assert tickproof("help", "run", "open").out == tickproof("run", "open", "--help").out
    assert tickproof("version").out == f"tickproof {result('--version')['version']}\n"


def test_the_reference_page_is_current():
    stale = "Run: python -m tickproof.operations.reference docs/operations.md"
    assert (ROOT / "docs" / "operations.md").read_text("utf-8") == reference_page(), stale


def test_even_a_bug_leaves_one_json_document(monkeypatch):
    monkeypatch.setattr("tickproof.labs.lab.all_records", lambda: 1 / 0)
    outcome = tickproof("labs", "--json")
    assert (outcome.code, outcome.json["error"]["code"]) == (1, "internal")
    assert "ZeroDivisionError" in outcome.err


def test_json_that_a_shell_has_stripped_of_its_quotes_gets_a_hint():
    assert "Put the JSON in a file" in tickproof("answer", "{carts: [stone]}").err
    assert "Put the JSON in a file" not in tickproof("answer", '{"carts": [}').err


def test_the_skill_can_be_saved_without_the_shell(tmp_path):
    file = tmp_path / "skills" / "SKILL.md"
    assert tickproof("skill", "--out", file).code == 0
    assert file.read_text("utf-8") == tickproof("skill").out
