"""Evaluations as a user runs them: in one command, or by hand."""

import json
import shutil
import sysconfig
from pathlib import Path

import psutil
import pytest

from tests.support.command_line import result, tickproof
from tests.support.preflight import shorten_preflight
from tickproof import assets
from tickproof.client import connect
from tickproof.formats.evaluation import Evaluation
from tickproof.labs import list_labs
from tickproof.tasks.observe.agents.reference import solve


def test_eval_runs_an_agent_and_verify_recomputes_its_result(own_home, tmp_path):
    run = tmp_path / "run é"
    said = ("--harness", "h", "--harness-version", "2", "--setting", "effort=low")
    done = result("eval", "minecart-rom", "--scripted", "reference", "--out", run, *said)
    assert (done["class"], done["engine"], done["driver"]["kind"]) == ("PASS", "sim", "scripted")
    assert done["agent"]["settings"] == {"effort": "low"}
    assert [lack["name"] for lack in done["acceptance"]["lacks"]] == [
        *("real_game", "stage_before", "sign_off")
    ]
    assert Path(done["report"]).is_file()
    assert {it.status for it in Evaluation.read(run).preflight} == {"pass"}
    assert not list_labs()
    assert result("verify", run, "--expect", done["digest"])["id"] == done["id"]
    assert "agent_read_log" in tickproof("verify", run).out


def test_an_agent_that_is_started_by_hand_gets_the_same(bench, tmp_path, monkeypatch):
    shorten_preflight(monkeypatch)
    lab = ("--lab", bench.lab.name)
    opened = result("run", "open", *lab, "--harness", "pi", "--model", "some-model")
    given = json.loads(Path(opened["mcp_config"]).read_text())["mcpServers"]["tickproof"]["env"]
    script = Path(opened["connect"]).read_text("utf-8-sig")
    assert given["TICKPROOF_TOKEN"] in script
    assert sysconfig.get_path("scripts") in script, "a new shell must find the command"
    assert "already has an open run" in tickproof("run", "open", *lab, "--harness", "pi").err
    (tmp_path / "mod.jar").touch()
    if bench.lab.engine == "sim":
        assert "takes no mods" in tickproof("run", "deploy", tmp_path / "mod.jar", *lab).err
    trace = Path(given["TICKPROOF_TRACE"])
    with connect(given["TICKPROOF_URL"], given["TICKPROOF_TOKEN"], trace=trace) as client:
        solve(client, bench.fixture)
    closed = result("run", "close", *lab, "--human-help", "one hint", "--out", tmp_path / "run")
    assert (closed["class"], closed["driver"]) == ("PASS", {"kind": "model", "name": "some-model"})
    assert closed["agent"]["human_help"] == ["one hint"]
    assert "one hint" in Path(closed["report"]).read_text("utf-8")


def test_a_failed_preflight_is_an_infrastructure_error_and_starts_no_agent(
    own_home, tmp_path, monkeypatch
):
    shorten_preflight(monkeypatch, "harness_identity", "terminal", "filesystem")
    (tmp_path / "AGENTS.md").write_text("Read the program.")
    where = ("--workspaces", tmp_path / "below", "--out", tmp_path / "run")
    failed = result("eval", "minecart-rom", "--agent", "no-such-agent", *where, code=1)
    assert (failed["class"], failed["score"]) == ("INFRA_ERROR", None)
    found = {
        it.name: it.reason
        for it in Evaluation.read(tmp_path / "run").preflight
        if it.status != "pass"
    }
    assert set(found) == {"harness_identity", "filesystem"}
    assert "AGENTS.md" in found["filesystem"]
    assert result("verify", tmp_path / "run", code=1)["id"] == failed["id"]
    assert Path(failed["report"]).is_file()
    assert not list_labs()


def test_a_fixture_that_cannot_be_made_ready_is_invalid(own_home, tmp_path, monkeypatch):
    fixture = shutil.copytree(assets.fixtures_dir() / "minecart-rom", tmp_path / "askew")
    spec = json.loads((fixture / "spec.json").read_text())
    spec["operator"]["yaw"] = 180
    (fixture / "spec.json").write_text(json.dumps(spec))
    shorten_preflight(monkeypatch)
    failed = result("eval", fixture, "--agent", "exit 0", code=1)
    assert (failed["class"], failed["score"]) == ("FIXTURE_INVALID", None)
    assert "not looking at the input" in failed["reason"]


def test_preflight_reports_a_lab_that_cannot_start(own_home, tmp_path):
    fixture = shutil.copytree(assets.fixtures_dir() / "minecart-rom", tmp_path / "changed")
    (fixture / "machine.snbt").write_text("{}")
    assert "but the spec pins" in result("preflight", fixture, code=1)["reason"]


def test_a_server_that_dies_is_an_infrastructure_error_and_the_attempt_is_kept(bench):
    def die(agent):
        agent.client.call("state")
        server = psutil.Process(bench.lab.describe()["pid"])
        server.kill()
        psutil.wait_procs([server], timeout=10)

    judgement = bench.turn(die)
    bench.renew()
    assert (judgement.verdict, judgement.details["class"]) == ("blocked", "INFRA_ERROR")
    assert judgement.details["score"] is judgement.digest is None
    assert '"op":"state"' in (judgement.folder / "trajectory.jsonl").read_text()


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "One agent is needed"),
        (["--scripted", "clever"], "wrong-order"),
        (["--agent", " "], "empty"),
        (["--agent", "x", "--env", "KEY=value"], "There is no variable KEY."),
        (["--agent", "x", "--env", "TICKPROOF_HOME"], "cannot be handed"),
        (["--agent", "x", "--setting", "fast"], "NAME=VALUE"),
        (["--agent", "x", "--out", Path(__file__).parent], "in the way"),
        (["--agent", "x", "--gate", __file__], "not a pack"),
    ],
)
def test_a_bad_request_is_refused_before_anything_starts(own_home, args, said):
    outcome = tickproof("eval", "minecart-rom", *args)
    assert (outcome.code, said in outcome.err, own_home.exists()) == (2, True, False)
