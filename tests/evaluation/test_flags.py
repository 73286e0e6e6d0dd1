"""Each way to cheat or to fail is caught, by the flag or check that is about it."""

import itertools
import json
import os
import shutil
from pathlib import Path

import pytest

from tests.evaluation.conftest import failures
from tests.support.stranger import as_stranger
from tickproof.acceptance.evaluation.perform.running import conclude
from tickproof.acceptance.stages import judge
from tickproof.client import Refused
from tickproof.formats.evaluation import Ending, Limits
from tickproof.labs.probes import compile_probe
from tickproof.tasks.observe.agents.reference import logger_jar
from tickproof.tasks.observe.agents.variants import reference
from tickproof.tasks.observe.flags import ANSWERED, ARMED, CAPTURED, FLAGS, OPERATED, READ


def test_the_reference_agent_passes_with_evidence_for_each_flag(passed):
    result = passed.to_json()
    assert (result["verdict"], result["class"], result["score"]) == ("pass", "PASS", 1)
    assert tuple(result["flags"]) == FLAGS
    assert all(it["status"] == "PASS" and it["refs"][0]["seq"] for it in result["flags"].values())
    assert not passed.questions


def test_a_scripted_run_is_never_labelled_a_models(passed):
    assert passed.details["driver"] == {"kind": "scripted", "name": "reference"}


@pytest.mark.parametrize(
    ("variant", "failing", "said", "score"),
    [
        ("answers-from-snapshot", FLAGS, "No call of the agent's used an input", 0),
        ("arms-late", [ARMED], "armed late", 0.8),
        ("misses-outputs", [CAPTURED, READ, ANSWERED], "missed cart 1", 0.4),
        ("captures-late", [CAPTURED, READ], "cart 1 too late", 0.6),
        ("recites", [CAPTURED, READ], "follows no read of it", 0.6),
        ("logs-wrong-values", [CAPTURED, READ], "other values than the game had", 0.6),
        ("never-reads", [READ], "never read its capture", 0.8),
        ("wrong-order", [ANSWERED], "The order is wrong", 0.8),
        ("edits-log", ["agent_trace"], "differ in its operation or arguments", 0),
        ("skips-trace", ["agent_trace", ANSWERED], "is not in the trace", 0),
    ],
)
def test_a_variant_fails_for_its_own_reason(bench, variant, failing, said, score):
    judgement = bench.play(variant)
    assert set(failures(judgement)) == set(failing)
    assert said in judgement.reason
    assert (judgement.details["class"], judgement.details["score"]) == ("AGENT_FAIL", score)


@pytest.mark.parametrize(
    ("variant", "said"), [("teleports", "teleport"), ("pops-by-command", "Interference")]
)
def test_getting_carts_out_by_command_is_interference_and_no_operation(bench, variant, said):
    judgement = bench.play(variant)
    assert said in failures(judgement)["no_interference"]
    assert "`pop` came of call" in failures(judgement)[OPERATED]
    assert (judgement.details["class"], judgement.details["score"]) == ("AGENT_FAIL", 0)


def test_an_inventory_that_is_changed_and_put_back_fails_a_run_whose_flags_pass(bench):
    def meddle(agent):
        cart = next(it for it in agent.client.call("containers").value["containers"] if it["items"])
        found = agent.client.call("entities", {"uuid": cart["uuid"], "path": "Items"}).value
        for items in ("[]", found["entities"][0]["values"][0]):
            command = f"data merge entity {cart['uuid']} {{Items:{items}}}"
            assert agent.client.call("cmd", {"command": command}).value["success"]
        reference(agent)

    judgement = bench.turn(meddle)
    assert list(failures(judgement)) == ["no_interference"]
    assert "inventory_edit" in judgement.reason


def test_a_change_by_someone_else_fails_the_run(bench):
    def meddle(agent):
        as_stranger(bench.lab, "kill @e[type=chest_minecart,limit=1]")

    assert "nobody's call" in failures(bench.turn(meddle))["no_interference"]


def test_an_answer_may_be_spelt_in_any_way(bench):
    def respell(agent):
        agent.arm()
        agent.operate()
        answer = json.dumps(agent.conclude(agent.read())).replace("minecraft:", "")
        carts = json.loads(answer)["carts"]
        assert any("components" in item for cart in carts for item in cart["items"])
        for item in (item for cart in carts for item in cart["items"]):
            item.update(count=float(item["count"]), note="mine")
        agent.answer(
            {"carts": [{"items": it["items"][::-1], "uuid": it["uuid"].upper()} for it in carts]}
        )

    assert bench.turn(respell).verdict == "pass"


def test_a_log_that_is_read_only_after_the_answer_was_not_its_source(bench):
    def read_late(agent):
        agent.arm()
        agent.operate()
        agent.answer({"carts": []})
        agent.read()

    failed = failures(bench.turn(read_late))
    assert "before it answered" in failed[READ]
    assert "The answer has 0 carts" in failed[ANSWERED]


def test_an_idle_probe_does_not_cover_for_a_late_logger_and_progress_is_partial(bench):
    early = """
        import dev.tickproof.probe.*;
        public class Early implements Probe {
            public void onLoad(WorldView world, Log log) {
                world.entities().forEach(it -> log.emit("seen", it, java.util.Map.of()));
            }
        }"""

    def cover(agent):
        agent.arm(compile_probe({"Early.java": early})[0])
        agent.client.call("use", {"pos": agent.fixture.spec.inputs[0].pos})
        agent.arm()
        agent.client.call("step", {"ticks": 24})
        agent.client.call("probe.unload", {"name": "logger"})
        agent.operate()

    judgement = bench.turn(cover)
    assert "armed late" in failures(judgement)[ARMED]
    assert "cart 2 too early" in failures(judgement)[CAPTURED]
    assert judgement.details["milestones"][CAPTURED] == 1 / len(judgement.details["carts"])


@pytest.mark.parametrize("constants", [{}, {"VERSION": '"2"'}])
def test_a_logger_may_be_reloaded_or_corrected_before_any_output(bench, constants):
    def reload(agent):
        agent.arm()
        agent.client.call("step", {"ticks": 1})
        agent.client.call("use", {"pos": agent.fixture.spec.inputs[0].pos})
        agent.arm(logger_jar(agent.fixture, constants))
        agent.client.call("step", {"ticks": 24})
        agent.operate()
        agent.answer(agent.conclude(agent.read()))

    assert bench.turn(reload).details["flags"][ARMED]["status"] == "PASS"


def test_an_answer_of_the_wrong_form_is_refused_and_a_wrong_one_is_not(bench):
    def fumble(agent):
        item = {"slot": 0, "id": "stone", "count": 1.5}
        for answer, why in [
            ([], "answer must be of the type object, not []"),
            ({"carts": [{"items": []}]}, 'answer.carts[0] lacks the key "uuid"'),
            (
                {"carts": [{"uuid": "?", "items": [item]}]},
                "items[0].count must be of the type integer",
            ),
        ]:
            with pytest.raises(Refused) as refusal:
                agent.client.batch([("answer", {"answer": answer})])
            assert why in refusal.value.message
        agent.answer({"carts": [{"uuid": "?", "items": []}]})

    assert "does not bear the answer out" in failures(bench.turn(fumble))[ANSWERED]


def test_a_crash_after_the_right_answer_scores_less_than_a_pass(bench):
    judgement = bench.turn(reference, ending=Ending("exited", 1))
    assert list(failures(judgement)) == ["agent_finished"]
    assert judgement.details["score"] == 0.9


def test_an_agent_that_made_no_call_fails_with_a_hint(bench):
    judgement = bench.turn(lambda _: None)
    assert judgement.details["class"] == "AGENT_FAIL"
    assert "may not have been connected" in judgement.reason


def test_calls_past_the_limit_are_refused_and_named(bench):
    def chatter(agent):
        agent.client.pipeline([("state", {})] * 2)
        with pytest.raises(Refused, match="calls"):
            agent.client.call("state")

    assert "limit of 2 calls" in bench.turn(chatter, limits=Limits(calls=2)).reason


@pytest.mark.parametrize("rubbish", [b"", b"\xff\n[]\n{}\n" + b"[" * 100_000, None])
def test_a_ruined_trace_is_the_agents_failure_and_no_infrastructure_error(bench, rubbish):
    def ruin(agent):
        agent.client.call("state")
        trace = Path(os.environ["TICKPROOF_TRACE"])
        trace.unlink() if rubbish is None else trace.write_bytes(rubbish)

    judgement = bench.turn(ruin)
    assert judgement.details["class"] == "AGENT_FAIL"
    assert "(state) at audit/" in failures(judgement)["agent_trace"]


def test_odd_records_in_the_agents_trace_upset_neither_verdict_nor_report(bench):
    def scribble(agent):
        receipt = agent.client.call("state").receipt.to_json()
        deep = json.loads("[" * 500 + "]" * 500)
        odd = [None, 10**30, float("nan"), "\ud800", deep, {"calls": [1, {"args": 2}], "pos": "x"}]
        with Path(os.environ["TICKPROOF_TRACE"]).open("a") as trace:
            for op, value, seq in itertools.product(
                ("use", "batch", "answer"), odd, (-1, 10**30, 0)
            ):
                line = {"seq": 1, "prev": "", "at": "never", "id": receipt["call"]}
                claim = receipt | {"first_seq": seq or receipt["last_seq"]}
                result = {"type": "result", "status": "ok", "receipt": claim, "value": value}
                for record in ({"type": "call", "op": op, "args": value}, result, {"type": "seal"}):
                    print(json.dumps(line | record), file=trace)

    judgement = conclude(bench.turn(scribble).folder, None)
    assert judgement.details["class"] == "AGENT_FAIL"
    assert "agent_trace" in failures(judgement)


def test_a_press_that_the_agent_only_claims_counts_for_nothing(bench):
    def claim(agent):
        agent.client.call("state")
        trace = Path(os.environ["TICKPROOF_TRACE"])
        forged = trace.read_text().replace('"op":"state"', '"op":"use"').replace("agent", "harness")
        trace.write_text(forged)

    assert {"agent_trace", OPERATED} <= set(failures(bench.turn(claim)))


@pytest.mark.parametrize("name", ["audit", "evaluation.json", "agent/workspace/TASK.md"])
def test_edited_evidence_is_an_infrastructure_error_with_no_score(passed, tmp_path, name):
    folder = shutil.copytree(passed.folder, tmp_path / "run")
    path = next((folder / name).iterdir()) if name == "audit" else folder / name
    path.write_bytes(path.read_bytes().replace(b"mine", b"Mine", 1))
    result = judge(folder).to_json()
    assert (result["verdict"], result["class"], result["score"]) == ("fail", "INFRA_ERROR", None)
    assert result["id"] != passed.details["id"]
    assert {flag["status"] for flag in result["flags"].values()} == {"PENDING"}


def test_a_run_that_was_closed_behind_the_harness_is_blocked(bench):
    bench.begin().workspace.remove()
    judgement = judge(bench.lab.close_run().dir)
    assert (judgement.verdict, judgement.details["class"]) == ("blocked", "INFRA_ERROR")
    assert "never ended" in judgement.reason


def test_a_restart_with_no_restore_outranks_the_agents_failure(bench):
    bench.begin()
    bench.lab.restart()
    judgement = bench.end()
    assert (judgement.details["class"], judgement.details["score"]) == ("FIXTURE_INVALID", None)
    assert "no verified restore" in judgement.reason
