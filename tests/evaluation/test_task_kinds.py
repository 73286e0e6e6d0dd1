"""A kind of task that the product does not know is evaluated from its folder alone."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.preflight import shorten_preflight
from tickproof import assets, tasks
from tickproof.acceptance.evaluation.perform import Request
from tickproof.acceptance.evaluation.perform.agent_session import begin, end
from tickproof.acceptance.evaluation.perform.preflight import preflight
from tickproof.acceptance.stages import judge
from tickproof.client import connect
from tickproof.errors import BadInput, TickproofError
from tickproof.fixtures.fixture import load_fixture
from tickproof.formats.evaluation import AGENT, Agent, Ending
from tickproof.tasks.perform import performer_of, play


@pytest.fixture(autouse=True)
def _more_kinds(monkeypatch):
    monkeypatch.setattr(tasks, "__path__", [*tasks.__path__, str(Path(__file__).parent / "kinds")])


def fixture_of_kind(kind, folder):
    spec = shutil.copytree(assets.fixtures_dir() / "minecart-rom", folder / kind) / "spec.json"
    spec.write_text(json.dumps(json.loads(spec.read_bytes()) | {"kind": kind, "oracle": None}))
    return load_fixture(spec)


@pytest.fixture
def evaluate(bench, tmp_path, monkeypatch):
    shorten_preflight(monkeypatch, "has_a_clock")
    fixture = fixture_of_kind("wait", tmp_path)

    def evaluate(agent):
        request = Request(fixture.reference, Agent(), seed=7)
        record = request.record(request.checked_fixture())
        record.preflight = preflight(request, fixture, bench.lab)
        briefing = begin(bench.lab, fixture, request, record)
        assert (briefing.workspace.dir / "TASK.md").read_text().startswith("Let 7 ticks pass.")
        assert sorted(record.view.operations) == ["mark", "state", "step"]
        token, trace = briefing.environment["TICKPROOF_TOKEN"], briefing.workspace.trace
        with connect(bench.lab.url, token, trace=trace, actor=AGENT) as client:
            play(agent, client, fixture)
        return judge(end(bench.lab, Ending("exited", 0), out=tmp_path / "run").dir)

    return evaluate


def test_a_new_kind_gives_its_own_flags_and_details(evaluate):
    result = evaluate("reference").to_json()

    assert (result["class"], result["score"], result["waited"]) == ("PASS", 1, 7)
    assert list(result["flags"]) == ["waited"]


@pytest.mark.parametrize(("agent", "score"), [("impatient", 0.286), ("overshoots", 0)])
def test_a_missed_flag_earns_a_part_and_a_broken_rule_nothing(evaluate, agent, score):
    result = evaluate(agent).to_json()

    assert (result["class"], result["score"]) == ("AGENT_FAIL", score)


def test_what_the_follow_up_wrote_is_sealed(evaluate):
    folder = evaluate("impatient").folder

    (folder / "follow-up/more.txt").write_text("")
    assert judge(folder).reason == "follow-up/more.txt was added after the run closed."
    (folder / "follow-up/more.txt").unlink()
    (folder / "follow-up/wanted.txt").write_text("2")
    assert judge(folder).reason == "follow-up/wanted.txt was changed after the run closed."


def test_a_failed_follow_up_is_not_held_against_the_agent(evaluate, bench, monkeypatch, tmp_path):
    def fail(*_):
        raise TickproofError("No second server.")

    monkeypatch.setattr(type(performer_of(load_fixture(tmp_path / "wait"))), "follow_up", fail)

    result = evaluate("reference").to_json()

    assert (result["class"], result["score"]) == ("INFRA_ERROR", None)
    assert "No second server." in result["reason"]
    assert list(result["flags"]) == ["waited"]
    if not bench.lab.running:
        bench.renew()


def test_an_unknown_kind_is_refused_with_the_choices(tmp_path):
    fixture = fixture_of_kind("juggle", tmp_path)

    with pytest.raises(BadInput, match=r"(?s)no kind of task `juggle`.*observe"):
        Request(fixture.reference, Agent()).checked_fixture()
