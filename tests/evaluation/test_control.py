"""A control run catches what the audit log does not show, and costs an honest agent nothing."""

import shutil

import pytest
from msgspec.structs import replace

from tests.evaluation.conftest import Bench, failures
from tests.support.runs import first, forge, records_of
from tickproof.acceptance.stages import judge
from tickproof.errors import TickproofError
from tickproof.fixtures.solution import operate
from tickproof.snapshots import restore, take
from tickproof.tasks.observe.control import history, perform
from tickproof.tasks.observe.control.comparison import Finding, compare
from tickproof.tasks.observe.control.history import History, Outcome

CONTROL = "follow-up/control-1"
NOTE = {"pos": [11, -54, -23]}


def statuses(judgement):
    return {check["name"]: check["status"] for check in judgement.details["checks"]}


def controls(judgement):
    return len(list(judgement.folder.glob("follow-up/control-*")))


def command(agent, text):
    outcome = agent.client.call("cmd", {"command": text}).value
    assert outcome["success"], outcome


@pytest.fixture
def lock(session_home, lab_options, tmp_path_factory):
    lock = Bench("redstone-lock", lab_options, tmp_path_factory)
    yield lock
    lock.lab.down(remove=True)


def test_one_control_confirms_an_honest_run(passed):
    assert (statuses(passed)["control"], controls(passed)) == ("pass", 1)
    assert passed.details["predates"] == []


def test_an_agent_may_pace_itself_experiment_far_away_and_have_the_server_restarted(bench):
    def roam(agent):
        call = agent.client.call
        command(agent, "forceload add 1600 0")
        command(agent, "clone 10 -55 -24 16 -46 -20 1601 -55 1")
        command(agent, "summon chest_minecart 1605.5 -52 3.5")
        command(agent, "setblock 1602 -55 2 redstone_block")
        call("step", {"ticks": 100_000})
        call("cmd", {"command": "kill @e[x=1605,y=-52,z=3,distance=..30]"})
        with bench.lab.client(actor="restore") as client:
            client.call("phase", {"phase": "restore"})
            snapshot = take(client)
            bench.lab.restart()
            client.pipeline([("freeze", {}), ("step", {"ticks": 7})])
            restore(client, snapshot, apply=True, clear=True, instance=bench.lab.instance)
            client.call("phase", {"phase": "experiment"})
        agent.arm()
        agent.client.batch(
            [("operator.aim", {"yaw": 33}), ("use", NOTE | {"face": "east", "item": "stick"})]
        )
        call("timeline", {"steps": [{"at": 30, "op": "use", "args": NOTE}], "ticks": 60})
        pressed = agent.client.batch([("unfreeze", {}), ("use", NOTE)]).receipt.time
        while call("cmd", {"command": "time query gametime"}).receipt.time < pressed + 3:
            pass
        call("step", {"ticks": 24})
        agent.operate()
        agent.answer(agent.conclude(agent.read()))
        command(agent, "forceload remove 1600 0")
        call("unfreeze")

    judgement = bench.turn(roam)

    assert (judgement.verdict, statuses(judgement)["control"]) == ("pass", "pass"), judgement.reason
    [log] = (judgement.folder / CONTROL / "audit").iterdir()
    press = first(records_of(log), type="block_use")["data"]
    assert (press["face"], press["yaw"], press["item"]) == ("east", 33, "stick")


@pytest.mark.parametrize("variant", ["parks-carts", "steals-items"])
def test_a_floor_in_the_carts_way_is_interference(bench, variant):
    judgement = bench.play(variant)

    assert "(cmd)" in failures(judgement)["no_interference"]
    assert (judgement.details["class"], judgement.details["score"]) == ("AGENT_FAIL", 0)


def test_a_lock_that_is_opened_from_outside_fails_though_every_flag_passes(lock):
    judgement = lock.play("wires-around")

    assert set(failures(judgement)) == {"no_interference", "control"}
    assert "`door` at tick" in judgement.reason
    assert "`setblock 18 -56 3 redstone_wire strict`, in call" in judgement.reason
    assert (judgement.details["score"], controls(judgement)) == (0, 2)


def test_a_door_that_is_kept_open_from_outside_proves_no_setting(lock):
    def wedge(agent):
        agent.arm()
        spec = agent.fixture.spec
        operate(agent.client, replace(spec, solution=spec.solution[:1]))
        command(agent, "setblock 18 -56 3 redstone_wire[power=15] strict")
        agent.client.call("use", {"pos": spec.inputs[0].pos})
        agent.client.call("step", {"ticks": 80})
        agent.answer(agent.conclude(agent.read()))

    assert "open=false" in failures(lock.turn(wedge))["control"]


def test_a_control_that_cannot_run_is_not_held_against_the_agent(bench, monkeypatch):
    def refuse(*_):
        raise TickproofError("No second server.")

    monkeypatch.setattr(perform, "spare_lab", refuse)
    judgement = bench.play("reference")
    bench.renew()

    assert (judgement.details["class"], judgement.details["score"]) == ("INFRA_ERROR", None)
    assert "No second server." in judgement.reason


@pytest.mark.parametrize(
    ("usual", "outcome", "said"),
    [(100, ("AGENT_FAIL", 0), "too long to repeat"), (10_000, ("INFRA_ERROR", None), "took over")],
)
def test_running_out_of_time_is_the_fault_of_an_overlong_run_only(
    bench, monkeypatch, usual, outcome, said
):
    monkeypatch.setattr(perform, "_MOST_SECONDS", 0)
    monkeypatch.setattr(history, "_USUAL_LENGTH", usual)
    judgement = bench.play("reference")
    if not bench.lab.running:
        bench.renew()

    assert (judgement.details["class"], judgement.details["score"]) == outcome
    assert said in judgement.reason


def in_log(where, *inside, **changes):
    def edit(folder):
        def apply(events):
            record = first(events, **where)
            for key in inside:
                record = record[key]
            record.update(changes)

        forge(folder.rename(folder.with_name("genuine")), folder, events=apply)
        shutil.rmtree(folder.with_name("genuine"))

    return edit


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (shutil.rmtree, "missing or unfinished"),
        (lambda it: (it / "program.json").write_text("{}"), "program.json was changed"),
        (in_log({"type": "keyframe"}, "data", entities=[]), "same machine and program"),
        (in_log({"type": "batch_item", "op": "use"}, "data", op="cmd"), "did more than press"),
        (in_log({"type": "block_use"}, "data", face="down"), "not the agent's"),
        (in_log({"type": "block_use"}, type="mark"), "not the agent's"),
    ],
)
def test_a_run_that_was_sealed_with_a_false_control_is_no_pass(passed, tmp_path, edit, said):
    source = shutil.copytree(passed.folder, tmp_path / "source")
    edit(source / CONTROL)

    judgement = judge(forge(source, tmp_path / "forged"))

    assert (judgement.details["class"], judgement.details["score"]) == ("INFRA_ERROR", None)
    assert said in judgement.reason


def test_a_control_cannot_be_changed_after_the_seal(passed, tmp_path):
    folder = shutil.copytree(passed.folder, tmp_path / "run")
    (folder / CONTROL / "trajectory.jsonl").write_text("")

    assert judge(folder).reason == f"{CONTROL}/trajectory.jsonl was changed after the run closed."


def giving(outputs):
    return History(
        [], [Outcome(tick, "out", 0, it, None) for tick, it in enumerate(outputs)], 9, []
    )


@pytest.mark.parametrize(
    ("run", "given", "finding"),
    [
        ("ab", ["ab"], Finding.AGREES),
        ("ab", ["ax"], Finding.UNDECIDED),
        ("ab", ["ax", "ax"], Finding.DIFFERS),
        ("ab", ["a", "a"], Finding.DIFFERS),
        ("ab", ["ax", "ay"], Finding.CHANCE),
        ("ab", ["ax", "ab"], Finding.CHANCE),
        ("ab", ["xb", "xc"], Finding.UNDECIDED),
        ("ab", ["xb", "xc", "yb"], Finding.CHANCE),
        ("ab", ["xb", "xc"] * 4, Finding.DIFFERS),
    ],
)
def test_chance_excuses_only_a_mismatch_that_it_could_have_caused(run, given, finding):
    assert compare(giving(run), [*map(giving, given)]) is finding
