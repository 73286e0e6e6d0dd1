"""Every command and Python block of the manual runs: page by page, in order, in an empty folder.

A command must exit with 0, and print what a `console` block shows under it, where numbers and ids
may differ and `…` stands for anything. `ONLY_PARSED` says which commands are not run, and why.
"""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest

from tests.support.command_line import tickproof
from tests.support.pages import PAGES, ROOT, Shown, blocks, commands, prose
from tickproof.cli.groups import Root

ONLY_PARSED = {
    "needs the real game": r"--accept-eula|--(require-)?engine (fabric|container)|^jar |runs/mod\b",
    "needs Docker": r"--docker",
    "needs a model, or its transcript": r"--agent |--harness |by-hand",
    "needs the reader's own files": r"saves/",
    "has long tests of its own": r"^(gate (run|check)|suite|replay|eval|preflight|conform)\b",
    "does what the fixtures' own tests do": r"^demo( --fixture .*)?$",
}

# What the reader would fill in. Those with a pattern are copied from the last output that had one.
PLACEHOLDERS = {"NAME": "minecart-rom", "X": "11", "Y": "-54", "Z": "-23", "SEQ": "59"}
PRINTED = {"DIGEST": r"^Digest: (\w+)", "FOLDER": r"^Run: +(.+)"}

# The skill presses once, so its run rightly fails for the carts that are left.
EXIT_CODES = {"tickproof verify FOLDER --expect DIGEST": 1}


class Reader:
    """Follows one page from top to bottom."""

    def __init__(self):
        self.values = PLACEHOLDERS | dict.fromkeys(PRINTED, "unknown")
        self.never_made = set()

    def follow(self, shown):
        program, *args = (self.values.get(word, word) for word in shown.words)
        if program != "tickproof":
            check_other_program(program, args)
        elif self.only_parses(args):
            self.never_made.add(parse(args).params.get("out"))
        else:
            self.run(args, shown)

    def only_parses(self, args):
        """By a rule, or because it reads what such a command would have written."""
        paths = {path for arg in args for path in (Path(arg), *Path(arg).parents)}
        by_rule = any(re.search(rule, " ".join(args)) for rule in ONLY_PARSED.values())
        return by_rule or bool(paths & self.never_made)

    def run(self, args, shown):
        outcome = tickproof(*args)
        printed = outcome.out + outcome.err
        assert outcome.code == EXIT_CODES.get(" ".join(shown.words), 0), f"{shown.line}\n{printed}"
        for line in shown.output:
            pattern = ".*".join(map(re.escape, without_ids(line).split("…")))
            lines = map(without_ids, printed.splitlines())
            assert any(re.fullmatch(pattern, it) for it in lines), f"{line}\nis not in\n{printed}"
        for name, pattern in PRINTED.items():
            if found := re.search(pattern, printed, re.MULTILINE):
                self.values[name] = found[1]


def without_ids(line):
    return re.sub(r"\b[a-f]*\d[\da-f,]*", "0", " ".join(line.split()))


def resolve(args):
    root = click.Context(Root(), info_name="tickproof")
    name, command, rest = root.command.resolve_command(root, args)
    return root, name, command, rest


def parse(args):
    root, name, command, rest = resolve(args)
    assert not isinstance(command, click.Group), f"There is no such command: {args}"
    return command.make_context(name, rest, root)


def check_other_program(program, args):
    """Installing, building and testing cannot run inside a test, but what they name must exist."""
    if program == "./dev":
        assert args[0] in runpy.run_path(str(ROOT / "dev"))["COMMANDS"]
    elif program == "pip":
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        assert set(re.findall(r"\[(\w+)\]", args[-1])) <= project["optional-dependencies"].keys()
    elif program == ".venv/bin/pytest":
        assert all((ROOT / arg).exists() for arg in args if arg.startswith("tests/"))
    else:
        assert program == "inspect", f"No rule says how to check {program}."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_can_be_followed(page, own_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reader = Reader()
    shutil.copy(ROOT / "examples/adder.schem", tmp_path)
    Path("answer.json").write_text('{"carts": []}')
    for language, text in blocks(page):
        assert language == "sh" or not text.startswith("tickproof "), "Mark commands as `sh`."
        for shown in commands(language, text):
            reader.follow(shown)
        if language == "python" and "def test_" in text:
            Path("test_shown.py").write_text(text, "utf-8")
            subprocess.run([sys.executable, "-m", "pytest", "test_shown.py"], check=True)
        elif language == "python":
            exec(compile(text, page.name, "exec"), {})


# In protocol.md, `tickproof` is the game's command.
@pytest.mark.parametrize(
    "page", [it for it in PAGES if it.stem != "protocol"], ids=lambda it: it.name
)
def test_commands_in_the_text_exist_with_their_options(page):
    for span in re.findall(r"`tickproof ([a-z][^`]*)`", prose(page)):
        root, _, command, rest = resolve(shlex.split(span))
        known = {flag for it in command.get_params(root) for flag in it.opts + it.secondary_opts}
        assert {word for word in rest if word.startswith("--")} <= known, span


@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("tickproof validate", []),
        ("tickproof labs", ["There are three labs."]),
        ("tickproof gate run --otu gate", []),
        ("tickproof jar biuld", []),
        ("./dev tset", []),
        ("make", []),
    ],
)
def test_a_wrong_example_is_caught(own_home, line, output):
    with pytest.raises((AssertionError, click.UsageError)):
        Reader().follow(Shown(line, output))
