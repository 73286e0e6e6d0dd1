"""Run a random circuit with and without its last click: what that adds must lead back to it."""

import json

import pytest

from tests.contract.circuits import ORIGIN, random_circuit
from tests.support.plot import CORNER, OPERATOR, OPPOSITE, words

AFTERWARDS = 40
BURNOUT = 170
"""Long enough for every scheduled tick to run, and for a torch to forget that it was switched."""


def changes_after_last_click(plot, circuit, *, made):
    """Build and run the circuit. Returns the last click's `seq` and the changes from then on."""
    plot.cmd(f"fill {words(CORNER)} {words(OPPOSITE)} air strict")
    plot.call("step", ticks=BURNOUT)
    plot.call("discard", types=["minecraft:item"])
    plot.call("place", blocks=circuit.blocks, mode="paste")
    if plot.call("step", ticks=100, until="rest")["stopped"] != "rest":
        return None, []
    steps = [{"at": tick, "op": "use", "args": {"pos": pos}} for tick, pos in circuit.clicks]
    if not made:
        steps[-1] |= {"op": "mark", "args": {"label": "no click"}}
    done = plot.client.call("timeline", {"steps": steps, "ticks": steps[-1]["at"] + AFTERWARDS})
    click = done.value["results"][-1]["first_seq"]
    events = plot.events(click, "block_change", "inventory_change")
    return click, [event | {"time": event["time"] - done.receipt.time} for event in events]


def what_and_when(event):
    return event["time"], json.dumps(event["data"], sort_keys=True)


def check(plot, seed):
    """Returns how many outputs were traced to the click."""
    circuit = random_circuit(seed)
    _, control = changes_after_last_click(plot, circuit, made=False)
    click, changes = changes_after_last_click(plot, circuit, made=True)
    anyway = set(map(what_and_when, control))
    firsts = {}
    for change in changes:
        if what_and_when(change) not in anyway:
            firsts.setdefault(tuple(change["data"]["pos"]), change)

    for change in firsts.values():
        chain = plot.call("why", seq=change["seq"])["chain"]
        story = f"seed {seed}: " + "\n".join(f"{it['time']} {it['data']}" for it in chain)
        # An earlier click's signal may still be on its way. If it arrives last, it is the cause.
        if control:
            assert "block_use" in [link["type"] for link in chain], story
        else:
            assert click in [link["seq"] for link in chain], story
    return 0 if control else len(firsts)


@pytest.mark.parametrize(
    "seeds",
    [range(50), *(pytest.param(range(n, n + 500), marks=pytest.mark.slow) for n in (500, 1000))],
    ids=str,
)
def test_the_first_change_that_a_click_adds_leads_to_that_click(plot, seeds):
    plot.call("operator.spawn", **OPERATOR | {"pos": ORIGIN}, reach=12)

    assert sum(check(plot, seed) for seed in seeds) > len(seeds)
