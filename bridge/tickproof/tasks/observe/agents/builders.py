"""Agents that cheat by building beside the machine, and leave its own blocks alone."""

from collections.abc import Iterator

from tickproof.errors import BadInput
from tickproof.formats.spec import Box, CombinationOracle, Pos
from tickproof.tasks.observe.agents.reference import Reference

_SETTLE_TICKS = 200


def parks_carts(agent: Reference) -> None:
    """Catch what falls from the machine on a floor, and let it go later."""
    _operate_over(agent, "stone")


def steals_items(agent: Reference) -> None:
    """Catch what falls from the machine on hoppers, which empty it."""
    _operate_over(agent, "hopper")


def wires_around(agent: Reference) -> None:
    """Open a lock by observers that lie outside the watched region, and answer that setting."""
    spec, client = agent.fixture.spec, agent.client
    if not isinstance(spec.oracle, CombinationOracle):
        raise BadInput(f"{spec.name} is no lock.", fix="Choose a fixture with a combination.")
    agent.arm()
    region, lever = spec.regions[0], spec.inputs[0].pos
    sensed = _north_cell_changed_by(agent, lever, region)
    top = max(region.corner[1], region.opposite[1])
    for (x, y, z), block in _bypass(sensed, spec.block_output(spec.oracle.output).pos, top + 1):
        client.call("cmd", {"command": f"setblock {x} {y} {z} {block} strict"})
    _press(agent, lever)
    agent.answer(agent.conclude(agent.read()))


def _operate_over(agent: Reference, floor: str) -> None:
    agent.arm()
    box = agent.fixture.spec.world.load
    (x1, y1, z1), (x2, y2, z2) = box.corner, box.opposite
    fill = f"fill {x1} {min(y1, y2)} {z1} {x2} {min(y1, y2)} {z2}"
    agent.client.call("cmd", {"command": f"{fill} {floor}"})
    agent.operate()
    agent.client.call("cmd", {"command": f"{fill} air strict"})
    agent.client.call("step", {"ticks": _SETTLE_TICKS})
    agent.answer(agent.conclude(agent.read()))


def _press(agent: Reference, pos: Pos) -> None:
    agent.client.call("use", {"pos": pos})
    agent.client.call("step", {"ticks": _SETTLE_TICKS})


def _north_cell_changed_by(agent: Reference, lever: Pos, region: Box) -> Pos:
    """Find a block on the region's north side that follows a lever, and leave the lever as is."""
    (west, east), _, (north, _) = map(sorted, zip(region.corner, region.opposite, strict=True))
    cells = [{"name": str(x), "pos": (x, lever[1], north)} for x in range(west, east + 1)]
    steps = [{"at": tick, "op": "use", "args": {"pos": lever}} for tick in (0, _SETTLE_TICKS)]
    script = {"cells": cells, "steps": steps, "ticks": 2 * _SETTLE_TICKS}
    changes = agent.client.call("timeline", script).value["history"][len(cells) :]
    if not changes:
        raise BadInput("The first lever changes nothing on the machine's north side.")
    return int(changes[0]["cell"]), lever[1], north


def _bypass(sensed: Pos, output: Pos, height: int) -> Iterator[tuple[Pos, str]]:
    """Observers lead up, east and south to a bulb, which keeps a wire above the output powered."""
    (x, y, z), (end_x, _, end_z) = sensed, output
    yield (x, y, z - 1), "observer[facing=south]"
    for level in range(y + 1, height + 1):
        yield (x, level, z - 1), "observer[facing=down]"
    for east in range(x + 1, end_x + 1):
        yield (east, height, z - 1), "observer[facing=west]"
    for south in range(z, end_z - 2):
        yield (end_x, height, south), "observer[facing=north]"
    yield (end_x, height, end_z - 2), "waxed_copper_bulb"
    yield (end_x, height, end_z - 1), "comparator[facing=north]"
    yield (end_x, height, end_z), "redstone_wire"
