"""Setting, reading and expecting pins, and the forms of a position."""

import asyncio
import traceback
from contextlib import closing

import pytest

import tickproof
from tests.support.pages import ROOT
from tests.support.plot import SPOT, words
from tickproof.api.base import Target
from tickproof.api.sharing import SharedLab
from tickproof.fixtures.importing import import_fixture
from tickproof.formats.expectations import read_expectations

ADDER = ROOT / "examples/adder.schem"
A0, SUM0 = (2, 1, 4), (33, 1, 1)


@pytest.fixture(scope="module")
def shared():
    with closing(SharedLab()) as shared:
        yield shared


@pytest.fixture
def start(shared):
    targets = []

    def start(fixture):
        lab = shared.take(fixture, None, "pins", {})
        targets.append(Target(lab.client(), lab))
        return tickproof.Bridge(targets[-1])

    yield start
    for target in targets:
        target.close()
        shared.give_back(target.lab())


@pytest.fixture
def adder(start):
    return start(ADDER)


@pytest.fixture
def bridge(plot):
    with tickproof.connect(plot.lab.name) as bridge:
        yield bridge


def test_set_clicks_only_the_levers_that_differ_and_expect_is_one_timeline(adder):
    assert len(adder.set(a=5, B=1)["clicked"]) == 3
    assert adder.set({"a": 4}, b_0=True)["clicked"] == [list(A0)]
    assert (adder.read("a"), adder.read("sum"), adder.read(*A0)) == (4, 0, 0)

    before = adder.state()["time"]
    met = adder.expect(sum=5, within=100, hold=20)

    assert met["ticks"] == met["reached"] + 19 == met.receipt.time - before
    assert adder.events(during=met.receipt.call)["events"][0]["data"]["op"] == "timeline"
    assert adder.read("SUM") == 5
    run = adder.run_close()["dir"]
    assert tickproof.verify(run).verdict == "pass"


def test_levers_out_of_reach_are_set_and_the_operator_stays_as_it_was(adder):
    adder.operator_spawn("Operator", A0, reach=3)
    before = adder.players()["players"]

    adder.set(a=7, b=7)

    adder.expect(sum=14, within=100)
    assert adder.players()["players"] == before


def test_a_failure_gives_tick_place_values_and_cause_and_is_kept_in_the_run(adder):
    adder.step(3)
    adder.set(a=2, b=1)
    with pytest.raises(AssertionError) as raised:
        adder.expect(sum=2, b=3, a=2, within=90)

    wrong_sum, wrong_b = str(raised.value).splitlines()
    assert wrong_sum.startswith(
        "At tick 93, SUM, wrong in bit 0 at 33 1 1: expected 2, but found 3. It last changed in"
    )
    assert wrong_sum.endswith("because of setting A=2, B=1 in tick 3.")
    assert wrong_b.endswith("expected 3, but found 1. Nothing ever changed it.")
    kept = read_expectations(adder.run_dir)
    assert (str(kept.failure), kept.failure.pos) == (wrong_sum, SUM0)
    assert {it.name: it.role for it in kept.signals} == {
        "A": "input",
        "B": "input",
        "SUM": "output",
    }


def test_a_value_must_come_in_time_and_must_hold(adder):
    adder.set(a=1)
    with pytest.raises(tickproof.ExpectationFailed, match="pass `within`"):
        adder.expect(sum=1)
    with pytest.raises(tickproof.ExpectationFailed, match=r"At tick 2, .* expected 1, but found 0"):
        adder.expect(sum=1, within=2)
    with pytest.raises(tickproof.ExpectationFailed, match="expected 0, but found 1"):
        adder.expect(sum=0, hold=100)


def test_a_missing_block_and_a_wrong_state_are_named(adder):
    with pytest.raises(tickproof.ExpectationFailed, match=r"the block at 0 1 0: .* found air\."):
        adder.expect({(0, 1, 0): "stone"})
    with pytest.raises(tickproof.ExpectationFailed, match=r"A0 at 2 1 4: .* found lever\[face="):
        adder.expect(a0="lever[powered=true]")


def test_wrong_names_and_values_say_what_there_is_and_click_nothing(adder):
    for slip, said in [
        (lambda: adder.set(a=1, c=1), r"no pin or bus `c`.\n.*A \(3 bits\), B .*SUM \(4 bits\)"),
        (lambda: adder.set(a=1, b=8), "B has 3 bits, so it cannot be 8.\n.* 0 to 7"),
        (lambda: adder.set(a=-1), "cannot be -1"),
        (lambda: adder.set(a="1"), "cannot be '1'"),
        (lambda: adder.set(a=1, sum=1), "is minecraft:redstone_lamp"),
        (lambda: adder.set(a=1, a0=0), "both on and off"),
        (lambda: adder.set("a"), "does not map"),
        (lambda: adder.expect(sum=16), "0 to 15"),
        (lambda: adder.expect(within=5), "No pin was named"),
        (lambda: adder.read(0, 0, 0), "smooth_stone, which shows no bit"),
        (lambda: adder.use("a"), "is a bus.*\nName one of: A0, A1, A2"),
        (lambda: adder.name_pins(x=[A0, "a0"]), "a pin twice"),
        (lambda: adder.name_pins(x=(1, 2)), "not a position"),
        (lambda: adder.block("a0").matches("levr"), "no block minecraft:levr"),
        (lambda: adder.block("a0").matches(powerd=True), "Did you mean powered"),
    ]:
        with pytest.raises(tickproof.BadInput, match=said):
            slip()
    assert adder.read("a") == 0


def test_in_a_fixtures_folder_pins_count_from_the_structures_corner(start, tmp_path):
    import_fixture(ADDER, tmp_path / "adder", origin=(100, 64, -50))
    adder = start(tmp_path / "adder")
    adder.name_pins({"in": A0}, low=[adder.at(SUM0), "sum1"])

    assert adder.use("in")["pos"] == list(adder.at(*A0)) == [102, 65, -46]
    adder.expect(low=1, in_=1, within=100)
    assert adder.block(102, 65, -46).matches("lever[powered=true]", face="floor")
    assert not adder.block("in").matches(powered=False)
    with pytest.raises(AssertionError, match=r"133 65 -49 \(33 1 1 in the structure\)"):
        adder.expect(low=0)


def test_what_the_engine_does_not_model_is_no_pass(adder):
    adder.cmd("setblock 2 0 4 tnt")
    adder.use("a0")
    assert adder.step(1)["not_modelled"]

    with pytest.raises(tickproof.Blocked, match="does not model this: at 2 0 4"):
        adder.expect(b=0)


def test_asyncio_has_the_same_methods_and_a_short_traceback(adder):
    async def main():
        async with tickproof.async_connect(adder.name) as lab:
            await lab.set(a=3, b=4)
            await lab.expect(sum=7, within=100, hold=20)
            assert await lab.read("sum") == 7
            assert (await lab.block(lab.at(SUM0))).properties == {"lit": "true"}
            await lab.expect(sum=0)

    with pytest.raises(tickproof.ExpectationFailed) as raised:
        asyncio.run(main())
    assert traceback.extract_tb(raised.tb)[-2].name == "main"


def test_a_position_is_three_numbers_or_one_sequence(bridge):
    x, y, z = SPOT
    bridge.cmd(f"setblock {words(SPOT)} note_block")
    clicks = [bridge.use(x, y, z), bridge.use([x, y, z]), bridge.use(x=x, y=y, z=float(z))]
    clicks += [bridge.use(pos=SPOT), bridge.attack(SPOT)]

    assert [click["pos"] for click in clicks] == [list(SPOT)] * 5
    for box in ((*SPOT, *SPOT), (SPOT, SPOT), (*SPOT, SPOT)):
        assert bridge.load(*box)["chunks"] == bridge.blocks(*box)["total"] == 1
    assert bridge.load(SPOT, opposite=SPOT)["chunks"] == 1
    assert bridge.operator_spawn("Alex", (x + 0.5, y, z))["pos"] == [x + 0.5, y, z]
    assert bridge.operator_aim(x + 0.5, y, z - 9, operator="Alex")["yaw"] in {180, -180}


def test_a_slip_in_a_position_is_bad_input(bridge):
    for slip in [
        lambda: bridge.use(),  # noqa: PLW0108
        lambda: bridge.use(1, 2),
        lambda: bridge.use(1, 2, 3, 4),
        lambda: bridge.use(x=1, z=3),
        lambda: bridge.use((1, 2, 3), "up"),
        lambda: bridge.use(1, 2, 3, pos=(1, 2, 3)),
        lambda: bridge.use(1.5, 2, 3),
        lambda: bridge.use({1, 2, 3}),
        lambda: bridge.use(["1", "2", "3"]),
        lambda: bridge.load(1, 2, 3),
        lambda: bridge.load((1, 2), (3, 4)),
        lambda: bridge.blocks(corner=5, opposite=(1, 2, 3)),
        lambda: bridge.block(1, 2),
        lambda: bridge.block(1, 2, 3, 4),
        lambda: bridge.operator_spawn("Alex"),
    ]:
        with pytest.raises(tickproof.BadInput, match="position"):
            slip()
