"""Acceptance, reviews, packs and transcripts: all that happens to a run once it is closed."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from tests.support.command_line import result, tickproof
from tests.support.runs import records_of
from tickproof.acceptance.stages import judge
from tickproof.formats.citation import Citation
from tickproof.labs.probes import compile_probe
from tickproof.tasks.observe.flags import CAPTURED

REVIEWER = ("--reviewer", "A Reviewer")


@pytest.fixture
def run(passed, tmp_path):
    return shutil.copytree(passed.folder, tmp_path / "run")


def lacks(document):
    return [lack["name"] for lack in document["acceptance"]["lacks"]]


def test_a_sign_off_counts_for_its_digest_and_the_latest_wins(run, passed):
    assert "sign_off" not in lacks(result("review", run, *REVIEWER, "--expect", passed.digest))
    assert result("verify", run)["digest"] == passed.digest
    rejected = result("review", run, *REVIEWER, "--decision", "rejected", "--note", "Too neat.")
    assert "Too neat." in rejected["acceptance"]["lacks"][-1]["reason"]
    signed, _ = records_of(run / "reviews.jsonl")
    (run / "reviews.jsonl").write_text(json.dumps(signed | {"digest": "0" * 64}) + "\n")
    assert "sign_off" in lacks(result("verify", run))
    (run / "reviews.jsonl").write_text(json.dumps(signed | {"version": 2}) + "\n")
    broken = result("verify", run, code=1)
    assert broken["class"] == "INFRA_ERROR"
    assert "version 2 is unknown" in broken["reason"]


def test_acceptance_needs_the_real_game_the_stage_before_and_a_sign_off(run):
    result("review", run, *REVIEWER)
    gate = Citation("gate", "1" * 64, "pass", "fabric")
    real = replace(judge(run), engine="fabric", cites=gate)
    assert real.to_json()["acceptance"] == {"accepted": True, "lacks": []}
    for cited in (
        None,
        Citation("gate", "1", "pass", "sim"),
        Citation("gate", "1", "fail", "fabric"),
    ):
        assert list(replace(real, cites=cited).lacks()) == ["stage_before"]
    assert list(replace(real, stage="suite").lacks()) == ["stage_before"]
    assert list(replace(real, engine="sim", verdict="fail").lacks()) == ["verdict", "real_game"]


def test_requiring_the_real_game_blocks_evidence_from_the_embedded_server(run, passed):
    other = {"sim": "fabric", "fabric": "sim"}[passed.engine]
    assert "is required" in result("verify", run, "--require-engine", other, code=3)["reason"]
    result("verify", run, "--require-engine", passed.engine)


def test_only_a_gate_can_be_cited_as_one(run):
    outcome = tickproof("eval", "minecart-rom", "--agent", "x", "--gate", run)
    assert (outcome.code, "that of `gate` is needed" in outcome.err) == (2, True)


def test_a_review_settles_what_cannot_be_proved_and_never_rescues_a_failure(bench):
    ciphered = """
        import dev.tickproof.probe.*;
        public class Ciphered implements Probe {
            public void onRemove(EntityView cart, String reason, Log log) {
                log.emit("gone", cart, java.util.Map.of("hash", cart.items().hashCode()));
            }
        }"""

    def act(agent):
        agent.arm(compile_probe({"Ciphered.java": ciphered})[0])
        agent.operate()
        agent.read()

    run, item = bench.turn(act).folder, ("--item", f"{CAPTURED}.inventory")
    assert result("verify", run, code=1)["flags"][CAPTURED]["status"] == "PENDING"
    for args, said in [
        ([], "Only a pass can be signed off"),
        (["--item", "answer_correct.oracle"], "no question for a reviewer"),
        (item, "cites no evidence"),
        ([*item, "--ref", "run.json:999"], "is not in"),
        ([*item, "--ref", "../outside"], "is not in"),
        (["--expect", "0" * 64], "not the expected"),
    ]:
        outcome = tickproof("review", run, *REVIEWER, *args)
        assert (outcome.code, said in outcome.err) == (2, True), outcome.err
    assert not (run / "reviews.jsonl").exists()
    settled = result("review", run, *REVIEWER, *item, "--ref", "trajectory.jsonl:3")
    assert (settled["flags"][CAPTURED]["status"], settled["verdict"]) == ("PASS", "fail")
    rejected = result("review", run, *REVIEWER, *item, "--decision", "rejected")
    assert rejected["flags"][CAPTURED]["status"] == "FAIL"


def test_a_pack_is_reproducible_and_verifies_with_no_java(run, passed, tmp_path):
    first = result("run", "pack", run)
    result("report", run)
    for path in run.rglob("*"):
        os.utime(path, (1e9, 1e9))
    second = result("run", "pack", run, "--out", tmp_path / "again.zip")
    assert first["sha256"] == second["sha256"]
    command = [sys.executable, "-m", "tickproof", "verify", first["file"], "--json"]
    bare = {"PATH": "", "HOME": str(tmp_path), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    checked = subprocess.run(command, env=bare, capture_output=True, timeout=60, check=True)
    assert json.loads(checked.stdout)["id"] == passed.details["id"]
    assert result("report", first["file"])["report"] == str(tmp_path / "run.html")
    assert "inside the folder" in tickproof("run", "pack", run, "--out", run / "a.zip").err


@pytest.mark.parametrize(
    ("entry", "comment", "said"),
    [
        ("../escaped", b"tickproof pack 1", "leaves the folder"),
        ("run.json", b"tickproof pack 2", "format version 2"),
        ("run.json", b"", "not a pack"),
    ],
)
def test_an_unsafe_or_unknown_pack_is_refused(tmp_path, entry, comment, said):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.comment = comment
        archive.writestr(entry, "{}")
    assert said in result("verify", tmp_path / "bad.zip", code=2)["error"]["message"]


def pi_session(path, results, version=3):
    entries = [{"type": "session", "version": version}, {"type": "model_change"}]
    for number, text in enumerate(results):
        call = {"type": "toolCall", "id": f"t{number}", "name": "bash", "arguments": {}}
        asked = {"role": "assistant", "provider": "p", "model": "m", "content": [call]}
        content = [{"type": "text", "text": text}, {"type": "image", "data": ""}]
        answered = {"role": "toolResult", "toolCallId": f"t{number}", "content": content}
        entries += [{"type": "message", "message": message} for message in (asked, answered)]
    path.write_text("".join(f"{json.dumps(entry)}\n" for entry in entries) + '{"type": "mess')
    return path


def test_a_pi_session_is_joined_by_receipts_in_any_form(run, passed, tmp_path):
    trace = records_of(run / "trajectory.jsonl")
    presses = {record["id"] for record in trace if record.get("op") == "use"}
    a, b, c, d, *_ = (it["receipt"] for it in trace if it.get("receipt") and it["id"] in presses)
    printed = "call {call} on {engine}: time {time}, seq {first_seq}-{last_seq}".format(**c)
    honest = [json.dumps({"receipt": a}), json.dumps(json.dumps(b, indent=2)) + printed, "ls"]
    session = pi_session(tmp_path / "session.jsonl", honest)
    joined = result("run", "import", run, session)
    assert [[call["call"] for call in it["calls"]] for it in joined["tool_calls"]] == [
        *([a["call"]], [b["call"], c["call"]], [])
    ]
    assert (joined["models"], d["call"] in joined["unclaimed"]) == (["p/m"], True)
    assert (run / joined["file"]).read_bytes() == session.read_bytes()
    assert result("verify", run)["id"] == passed.details["id"]
    pi_session(session, [*honest, json.dumps(d | {"head": "0" * 64})])
    assert result("run", "import", run, session, code=1)["tool_calls"][3]["unproven"] == [d["call"]]
    assert (
        "no receipt of this run" in tickproof("run", "import", run, pi_session(session, ["x"])).err
    )
    assert "version 4" in tickproof("run", "import", run, pi_session(session, honest, 4)).err
    assert "not a transcript" in tickproof("run", "import", run, run / "run.json").err
