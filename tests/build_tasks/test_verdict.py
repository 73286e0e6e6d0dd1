"""Each rule of a build's verdict, failed for its own reason."""

import re

import msgspec
import pytest
from msgspec.structs import replace

from tests.build_tasks.machines import CLOCK, FLOOR, WIRE, build, task
from tickproof.formats.build import BuiltBlock
from tickproof.formats.canonical import hash_json
from tickproof.formats.expectations import read_expectations
from tickproof.formats.trial import Trial
from tickproof.tasks.build import trying
from tickproof.tasks.build.grading import check_standing, grade
from tickproof.tasks.build.plan import Plan, plan_of

DOOR = {"kind": "door", "opening": [[3, 1, 1]], "blocks": ["stone"], "cycles": 1}
PUSHER = FLOOR + "1 1 1 sticky_piston[facing=east]\n2 1 1 stone\n"
PULSE = {"kind": "pulse", "length": 6, "max_delay": 10, "quiet": 20, "cycles": 1}
# The repeater silences the comparator 4 ticks after it has begun.
PULSER = FLOOR + "1 0 3 2 0 3 stone\n1 1 1 1 1 3 redstone_wire\n2 1 3 redstone_wire\n"
PULSER += "2 1 2 repeater[facing=south,delay=2]\n2 1 1 comparator[facing=west,mode=subtract]\n"
PULSER += "3 1 1 redstone_lamp\n"
DELAYS = {"kind": "delays", "after_first": {"P": 0, "Q": 4}, "cycles": 1}
ROW = FLOOR + "1 1 1 repeater[facing=west]\n2 1 1 redstone_lamp\n"
ROW += "3 1 1 repeater[facing=west,delay=2]\n4 1 1 redstone_lamp\n"
TWO_LAMPS = {"P": (2, 1, 1), "Q": (4, 1, 1)}
ITEMS = {
    "kind": "items",
    "containers": {"in": [4, 2, 1], "out": [5, 1, 1]},
    "deliveries": [{"item": "dirt", "count": 2, "up_to": 4, "source": "in", "to": "out"}],
}
PIPE = FLOOR + "4 2 1 barrel\n5 1 1 barrel\n4 1 1 hopper[facing=east]\n"
TABLE = {"kind": "table", "rows": [{"set": {"A": n}, "expect": {"Q": n}} for n in (0, 1)]}
SCRIPT = {"kind": "script", "steps": TABLE["rows"][::-1]}
TOGGLE = {
    "kind": "formulas",
    "state": {"q": 0},
    "next": {"q": "q ^ rose(A)"},
    "outputs": {"Q": "q"},
    "cases": 8,
}
BULB = FLOOR + "1 1 1 waxed_copper_bulb\n2 1 1 comparator[facing=west]\n3 1 1 redstone_lamp\n"
# An observer gives 2 ticks, and a lamp takes 4 more to go dark.
FLASH = FLOOR + "1 1 1 observer[facing=west]\n2 1 1 redstone_lamp\n"
EDGE = FLOOR + "1 1 1 sticky_piston[facing=east]\n2 1 1 observer[facing=up]\n3 0 1 redstone_lamp\n"


def trial(asked, built, seed=1):
    return Trial(Trial.VERSION, asked, built, seed, asked.origin)


def clock(period):
    return task({"kind": "clock", "period": period, "cycles": 1})


def delays(**changes):
    return task(DELAYS | changes, outputs=dict.fromkeys(TWO_LAMPS))


@pytest.mark.parametrize(
    ("asked", "built", "said"),
    [
        (task(), build(WIRE + "8 0 0 stone"), "stone at 8 0 0, outside the plot"),
        (task(), build(WIRE + "5 1 1 barrier"), "barrier at 5 1 1, which the task does not allow"),
        (task(allowed=["stone", "lever"]), build(WIRE), "repeater at 1 1 1, which the task does"),
        (task(max_blocks=26), build(WIRE), "27 blocks, and the budget is 26"),
        (
            task(keep_air=[{"corner": [7, 0, 0], "opposite": [7, 0, 0]}]),
            build(WIRE),
            "at 7 0 0, which must stay empty",
        ),
        (task(), build(WIRE + r'5 1 1 barrel{"Loot\x54able":"a"}'), "data has LootTable"),
        (task(), build(WIRE + "5 1 1 barrel{a b}"), "data is not SNBT"),
        (task(), build(WIRE + "9 1 1 summon minecart"), "minecart at 9.5 1 1.5, outside"),
        (task(), build(WIRE + "5 1 1 summon pig"), "pig at 5.5 1 1.5, which the task does not"),
        (task(), build(WIRE + r'5 1 1 summon minecart{"P\x61ssengers":[]}'), "has Passengers"),
        (
            task(),
            replace(build(WIRE), blocks=[BuiltBlock((0, 0, 0), "stone")] * 2),
            "2 blocks at 0 0 0",
        ),
        (task(), replace(build(WIRE), outputs={}), "does not say where its output Q is"),
        (task(), build(WIRE, Q=(1, 1, 1)), "Q at 1 1 1 is repeater, and must be a redstone_lamp"),
        (task(), build(WIRE + "0 1 1 stone_button"), "is stone_button, and must be a lever"),
        (task(), build(WIRE + "5 1 1 piston", Q=(9, 1, 1)), "Q at 9 1 1 is outside the plot"),
        (delays(), build(WIRE, P=(2, 1, 1), Q=(2, 1, 1)), "P and Q are the same block"),
        (task(), replace(build(WIRE), prepare=["B"]), "names B, which is not an input"),
    ],
)
def test_a_build_that_breaks_a_rule_as_it_stands(asked, built, said):
    failed = [it.reason for it in check_standing(trial(asked, built)) if it.status == "fail"]
    assert said in failed[0]


@pytest.mark.parametrize(
    ("asked", "built", "ticks"),
    [
        (task(), build(WIRE), 5),
        (task(TABLE), build(WIRE), 5),
        (task(TOGGLE), build(BULB), 5),
        (clock(20), build(CLOCK), 4),
        (task(PULSE | {"length": 8}), build(PULSER), 1),
        (delays(), build(ROW, **TWO_LAMPS), 1),
        (task(DOOR, outputs={}), build(PUSHER), 4),
        (task(ITEMS, outputs={}), build(PIPE), None),
    ],
)
def test_each_behaviour_can_be_met(judged, asked, built, ticks):
    graded = judged(asked, built)
    assert graded.verdict == "pass", graded.reason
    assert graded.ticks == ticks or (ticks is None and 8 < graded.ticks < 50)


@pytest.mark.parametrize(
    ("asked", "built", "said"),
    [
        (task(TABLE), build(BULB), "Q was expected to be (dark|lit) within 100 ticks"),
        (task(SCRIPT), build(BULB), r"Case 2 of 3 \(A=0\) .* but was lit"),
        (task(TOGGLE), build(WIRE), "expected to be lit .* but was dark"),
        (task(timeout=4), build(WIRE), "to be dark within 4 ticks"),
        (task(SCRIPT | {"steps": SCRIPT["steps"][:1]}), build(CLOCK), "stay so for .* was"),
        (clock(24), build(CLOCK), "to light every 24 ticks, but lit again after 20"),
        (clock(20), build(WIRE), "to light every 20 ticks, but did not light again"),
        (clock(20), build(FLOOR + "5 1 1 redstone_lamp"), "to light, but stayed dark"),
        (clock(2), build(ROW), "to light by tick 4"),
        (task(PULSE | {"length": 8}), build(EDGE), "to be lit for 8 ticks, but was lit for 6"),
        (task(PULSE | {"max_delay": 2}), build(EDGE), "to light by tick 2"),
        (task(PULSE), build(WIRE), "but stayed lit"),
        (task(PULSE | {"length": 14}), build(CLOCK), "to light once, but lit again"),
        (task(PULSE), build(FLASH), r"switching off 1\) .* to be dark"),
        (
            delays(after_first={"P": 0, "Q": 6}),
            build(ROW, **TWO_LAMPS),
            "to light 6 ticks after P, but lit 4",
        ),
        (
            delays(after_first={"P": 0, "Q": 2}),
            build(CLOCK + "2 0 1 redstone_lamp", P=(2, 0, 1), Q=(5, 1, 1)),
            "to stay lit, but went dark",
        ),
        (task(DOOR, outputs={}), build(PUSHER + "2 1 1 glass"), "to be closed .* was glass"),
        (
            task(DOOR, outputs={}),
            build(PUSHER + "1 1 1 piston[facing=east]"),
            r"opening 1\) .* to be empty .* was stone",
        ),
        (task(ITEMS, outputs={}), build(PIPE + "4 1 1 air"), "dirt, but held nothing"),
        (
            task(ITEMS, outputs={}),
            build(PIPE + '5 1 1 barrel{Items:[{Slot:0b,id:"stone",count:2}]}'),
            r"the start\) .* to hold nothing, but held 2 stone",
        ),
        (task(max_volume=47), build(WIRE), "volume is 48, and may be 47"),
        (task(max_ticks=4), build(WIRE), "ticks is 5, and may be 4"),
        (task(), build(WIRE + "0 2 1 piston[facing=west]"), "put .* at -1 2 1, outside the plot"),
        (
            task(keep_air=[{"corner": [0, 3, 1], "opposite": [0, 3, 1]}]),
            build(WIRE + "0 2 1 piston[facing=up]"),
            "put .* at 0 3 1, which must stay empty",
        ),
        (task(), build(WIRE + "7 1 0 summon minecart{Motion:[1d,0d,0d]}"), "sent minecart outside"),
        (task(), build(WIRE + "5 1 1 sculk_sensor"), "does not model"),
        (task(), build(WIRE + "5 1 1 no_such_block"), "cannot be placed"),
    ],
)
def test_a_build_that_fails_as_it_runs(judged, asked, built, said):
    graded = judged(asked, built)
    assert (graded.verdict, bool(re.search(said, graded.reason))) == ("fail", True), graded.reason


def test_a_lamp_that_lights_for_a_while_after_any_click_fails(judged):
    """It is right at some time within each timeout, so only a long hold shows it up."""
    slow = FLOOR + "1 1 1 observer[facing=west]\n2 1 1 repeater[facing=west,delay=4]\n"
    graded = judged(task(hold=1, timeout=40), build(slow + "3 1 1 redstone_lamp"))
    assert graded.verdict == "fail"
    assert max(it.case.expected.hold for it in plan_of(graded.trial).cases[:-1]) > 40


def test_a_change_in_the_final_hold_fails(judged):
    late = '5 1 0 hopper[facing=west]{TransferCooldown:150,Items:[{Slot:0b,id:"dirt",count:1}]}\n'
    late += "4 1 0 hopper\n3 1 0 comparator[facing=east]\n2 1 0 redstone_lamp"
    idle = {"kind": "script", "steps": TABLE["rows"][:1]}
    assert "(the final hold)" in judged(task(idle, timeout=10), build(FLOOR + late)).reason


def test_a_failed_run_keeps_what_was_expected_and_why_it_was_not_met(judged):
    kept = read_expectations(judged(task(SCRIPT), build(BULB)).run.folder.dir)
    assert [(it.signal, it.value) for it in kept.expected] == [("Q", 1), ("Q", 0)]
    assert "because of switching A on in tick 0" in kept.failure.cause


def test_the_cause_of_a_wrong_rhythm_is_not_taken_from_after_it(judged):
    failure = read_expectations(judged(clock(24), build(CLOCK)).run.folder.dir).failure
    assert f"changed in tick {failure.tick} " in failure.cause


def test_a_trial_whose_file_was_swapped_shows_nothing(judged):
    folder = judged(task(), build(BULB)).run.folder.dir
    (folder / "trial.json").write_bytes(msgspec.json.encode(trial(task(), build(WIRE))))
    assert grade(folder).verdict == "blocked"


def test_a_run_that_made_other_calls_shows_nothing(judged, monkeypatch):
    def with_help(tried):
        plan = plan_of(tried)
        return Plan([("cmd", {"command": "say help"}), *plan.calls], plan.cases)

    monkeypatch.setattr(trying, "plan_of", with_help)
    graded = judged(task(), build(WIRE))
    assert (graded.verdict, "not those that try" in graded.reason) == ("blocked", True)


def test_a_plot_that_was_not_empty_shows_nothing(judged, monkeypatch):
    judged(task(), build(WIRE))
    monkeypatch.setattr(trying, "clear_plot", lambda _: None)
    graded = judged(task(), build(WIRE))
    assert (graded.verdict, "was not empty" in graded.reason) == ("blocked", True)


@pytest.mark.parametrize(
    ("asked", "pinned"),
    [
        (task(), "9c6cac7b7ecd"),
        (task(TABLE), "a242a30f24f7"),
        (task(SCRIPT, fixed_cases=True), "a6cd1034aeeb"),
        (task(TOGGLE), "597b6f7e2be6"),
        (clock(20), "bd2e945d669b"),
        (task(PULSE), "164f673e20b2"),
        (delays(), "83c4b4b85d08"),
        (task(DOOR, outputs={}), "3d70ff78d5f8"),
        (
            task(ITEMS, outputs={}, entities=[{"type": "minecart", "pos": [1, 1, 1]}]),
            "f9684413bd5b",
        ),
    ],
)
def test_the_calls_of_a_stored_trial_never_change(asked, pinned):
    """A stored run is judged by making its plan again. To change one, raise Trial.VERSION."""
    built = replace(build(ROW + "6 1 1 summon minecart", **TWO_LAMPS), prepare=["A"])
    plan = plan_of(trial(asked, built, seed=7))
    expected = [
        repr([it.case.name, it.case.timed, *vars(it.case.expected).values()]) for it in plan.cases
    ]
    assert hash_json([plan.calls, expected])[:12] == pinned


def test_cases_that_no_timeline_can_hold_are_not_the_builds_fault(judged):
    graded = judged(task(timeout=100_000), build(WIRE))
    assert (graded.verdict, "cases cannot be run" in graded.reason) == ("blocked", True)
