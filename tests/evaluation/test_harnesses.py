"""`eval --harness` with a stand-in for Claude Code, and the transcripts of each harness."""

import json
import os
import pickle
import sys
from pathlib import Path

import pytest

from tests.support.command_line import result, tickproof
from tests.support.preflight import shorten_preflight
from tickproof.acceptance.evaluation.perform import Request
from tickproof.acceptance.evaluation.perform.harnesses import HARNESSES
from tickproof.acceptance.evaluation.perform.harnesses.outcome import collect
from tickproof.client import connect
from tickproof.errors import TickproofError
from tickproof.formats.evaluation import Agent, Evaluation
from tickproof.formats.transcripts import read_transcript
from tickproof.labs.toolchain import find_java

CLAUDE = HARNESSES["claude-code"]("some-model")
KEY = "key-of-the-stand-in"

# It prints the lines that Claude Code's documentation gives for `--output-format stream-json`.
STAND_IN = """
import json, os, sys
import tickproof

def say(role, part, **more):
    print(json.dumps({"type": role, "session_id": "s", "message": {"content": [part], **more}}))

if "--version" in sys.argv:
    sys.exit(print("1.2.3"))
print(json.dumps({"type": "system", "subtype": "init", "session_id": "s"}))
if not sys.stdin.read() or "ANTHROPIC_API_KEY" not in os.environ:
    say("assistant", {"type": "text", "text": "Not logged in"}, model="<synthetic>")
    sys.exit(1)
model = sys.argv[sys.argv.index("--model") + 1]
say("assistant", {"type": "tool_use", "id": "t", "name": "Bash", "input": {}}, model=model)
with tickproof.connect() as game:
    seen = json.dumps(game.state()) + os.environ["ANTHROPIC_API_KEY"]
say("user", {"type": "tool_result", "tool_use_id": "t", "content": seen})
"""


@pytest.fixture
def programs(own_home, tmp_path, monkeypatch):
    """The only folder on PATH, so that no installed harness is started or given a real key."""
    shorten_preflight(monkeypatch, "harness_identity")
    for name in (*CLAUDE.keys, CLAUDE.base_url):
        monkeypatch.delenv(name, raising=False)
    (folder := tmp_path / "programs").mkdir()
    monkeypatch.setenv("JAVA_HOME", str(find_java().home))
    monkeypatch.setenv("PATH", str(folder))
    return folder


@pytest.fixture
def stand_in(programs):
    (script := programs / "stand_in.py").write_text(STAND_IN)
    if os.name == "nt":
        (programs / "claude.cmd").write_text(f'@"{sys.executable}" "{script}" %*')
    else:
        (programs / "claude").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"')
        (programs / "claude").chmod(0o755)


def evaluate(code):
    options = ("--harness", "claude-code", "--model", "some-model")
    return result("eval", "minecart-rom", *options, code=code)


def test_a_harness_gets_its_key_and_its_transcript_is_joined(stand_in, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    done = evaluate(code=1)
    assert (done["class"], done["driver"]["name"]) == ("AGENT_FAIL", "some-model")
    assert (done["transcript"]["joined"], done["transcript"]["unproven"]) == (1, 0)
    assert "[blanked]" in Path(done["transcript"]["file"]).read_text()
    assert "1.2.3" in Evaluation.read(Path(done["dir"])).preflight[0].reason


def test_a_harness_that_cannot_reach_its_model_is_not_scored(stand_in):
    done = evaluate(code=3)
    assert (done["class"], done["score"]) == ("INFRA_ERROR", None)
    assert "Not logged in" in done["reason"]
    assert "ANTHROPIC_API_KEY" in done["reason"]


def test_a_harness_that_is_missing_is_not_scored(programs):
    done = evaluate(code=1)
    assert (done["class"], done["score"]) == ("INFRA_ERROR", None)
    assert "npm install -g" in done["reason"]


def test_an_agent_that_has_acted_is_scored_without_a_transcript(bench):
    bench.renew()  # `eval` too has a lab to itself, with no calls of earlier agents.
    briefing = bench.begin()
    with pytest.raises(TickproofError, match="no reply"):
        collect(CLAUDE, briefing.workspace, bench.lab, [])
    with connect(bench.lab.url, briefing.environment["TICKPROOF_TOKEN"]) as client:
        client.call("entities")
    collect(CLAUDE, briefing.workspace, bench.lab, [])
    assert bench.end().details["class"] == "AGENT_FAIL"


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["codex"], "needs a model"),
        (["other", "--model", "m"], "codex, claude-code, pi"),
        (["codex", "--model", "m & more"], "cannot be given to codex"),
        (["codex", "--model", "m", "--setting", "heat=1"], "The only setting is `effort`"),
        (["pi", "--model", "m"], "PROVIDER/MODEL"),
    ],
)
def test_a_wrong_choice_is_refused_before_anything_starts(own_home, args, said):
    outcome = tickproof("eval", "minecart-rom", "--harness", *args)
    assert (outcome.code, said in outcome.err, own_home.exists()) == (2, True, False)


def test_a_bundled_agent_runs_on_the_python_of_the_worker(monkeypatch):
    sent = pickle.dumps(Request("minecart-rom", Agent(), script=("-m", "x")).with_command())
    monkeypatch.setattr(sys, "executable", "workers-python")
    assert pickle.loads(sent).with_command().agent.command == "workers-python -m x"


def item(kind, **payload):
    return {"type": "response_item", "payload": {"type": kind, **payload}}


def message(role, *content, **more):
    return {"type": role, "sessionId": "s", "message": {"content": content, **more}}


TRANSCRIPTS = {
    "codex": [
        {"type": "session_meta", "payload": {}},
        {"type": "turn_context", "payload": {"model": "m"}},
        item("function_call", call_id="a", name="step", arguments='{"ticks": 1}'),
        item("custom_tool_call", call_id="b", name="exec", input="text"),
        item("custom_tool_call_output", call_id="b", output=[{"text": "second"}]),
        item("function_call_output", call_id="a", output="first"),
    ],
    "claude-code": [
        {"type": "summary", "summary": "A session may begin with other lines."},
        {"type": "user", "sessionId": "s", "message": {"content": "The task."}},
        message(
            "assistant",
            {"type": "tool_use", "id": "a", "name": "step", "input": {"ticks": 1}},
            model="m",
        ),
        message(
            "assistant", {"type": "tool_use", "id": "b", "name": "exec", "input": "text"}, model="m"
        ),
        message(
            "user", {"type": "tool_result", "tool_use_id": "b", "content": [{"text": "second"}]}
        ),
        message("user", {"type": "tool_result", "tool_use_id": "a", "content": "first"}),
    ],
}


@pytest.mark.parametrize("harness", TRANSCRIPTS)
def test_a_transcript_pairs_each_call_with_its_result(tmp_path, harness):
    file, lines = tmp_path / "session.jsonl", list(map(json.dumps, TRANSCRIPTS[harness]))
    file.write_text("\n".join(lines))
    read = read_transcript(file)
    assert (read.harness, read.models, read.replied) == (harness, ["m"], True)
    assert [(it.tool, it.arguments, it.result) for it in read.conversations[0]] == [
        *(("step", {"ticks": 1}, "first"), ("exec", "text", "second"))
    ]
    file.write_text("\n".join(lines[:2]))
    assert not read_transcript(file).replied
