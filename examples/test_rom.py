"""Tests of a machine. Run them with `pytest examples/test_rom.py`."""

import pytest

pytestmark = pytest.mark.tickproof("minecart-rom")

DIAMONDS = [{"slot": 0, "id": "minecraft:diamond", "count": 3}]


@pytest.mark.tickproof(program={"carts": [{"items": DIAMONDS}]})
def test_a_press_pops_the_cart(tickproof_lab):
    """The cart leaves with its contents, and the game names the press as the cause."""
    press = tickproof_lab.use(11, -54, -23)
    popped = tickproof_lab.step(40, until="entity_exit")["event"]

    assert popped["data"]["items"] == DIAMONDS
    assert tickproof_lab.why(popped["seq"])["call"] == press.receipt.call


def test_nothing_pops_by_itself(tickproof_lab):
    """With no program named, the fixture's first public one is loaded."""
    assert tickproof_lab.step(200, until="entity_exit")["stopped"] == "ticks"
