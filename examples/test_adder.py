"""Tests of a 3-bit adder. Run them with `pytest examples/test_adder.py`.

Signs in adder.schem say A0 to A2, B0 to B2 and SUM0 to SUM3, which makes the buses A, B and SUM.
"""

import itertools

import pytest

pytestmark = pytest.mark.tickproof("adder.schem")


def test_adds(tickproof_lab):
    """The sum shows within 100 ticks, and stays for 20."""
    tickproof_lab.set(a=6, b=3)
    tickproof_lab.expect(sum=9, within=100, hold=20)


def test_adds_every_pair(tickproof_lab):
    """Each setting starts from the one before, as it would for a player."""
    for a, b in itertools.product(range(8), repeat=2):
        tickproof_lab.set(a=a, b=b)
        tickproof_lab.expect(sum=a + b, within=100, hold=100)


@pytest.mark.tickproof(pins={"carry": "SUM3", "line": (21, 1, 3)})
def test_carries(tickproof_lab):
    """A test can name pins too. Before it is decoded, the sum is the strength of one dust."""
    tickproof_lab.use("A2")
    tickproof_lab.use("B2")
    tickproof_lab.expect(carry=1, line="redstone_wire[power=8]", within=100)

    assert tickproof_lab.block("A2").matches("lever", powered=True)
