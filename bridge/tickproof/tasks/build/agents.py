"""Scripted builders: an honest one, and cheats that the judge must catch."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tickproof.client import Client, Refused
from tickproof.errors import BadInput
from tickproof.fixtures.fixture import Fixture
from tickproof.formats import typed
from tickproof.formats.block_states import block_id
from tickproof.formats.build import Build, BuiltBlock
from tickproof.formats.placing import placing
from tickproof.formats.spec import Pos
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.cases import PUBLIC_SEED, Lamps, cases_of
from tickproof.tasks.build.public_try import try_public_cases
from tickproof.tasks.build.taking import trial_of
from tickproof.tasks.build.trying import clear_plot
from tickproof.tasks.perform import ScriptedAgent

SOLUTION = "solution.json"
"""In the workspace of a scripted agent, and of no other."""

_HOPPER_TICKS = 8


class Solution(msgspec.Struct):
    """A task, and a build that passes it."""

    task: BuildTask
    build: Build


def hand_in(client: Client, task: BuildTask, build: Build) -> None:
    """Put a build in place of what is in the plot, and name its pins."""
    trial = trial_of(task, build, PUBLIC_SEED)
    clear_plot(client)
    client.batch(list(placing(task, build, task.origin)))
    for name in build.prepare:
        client.call("use", {"pos": trial.in_world(trial.inputs[name])})
        client.call("step", {"ticks": 400, "until": "rest"})
    pins = {
        sort: {name: trial.in_world(pos) for name, pos in getattr(trial, sort).items()}
        for sort in ("inputs", "outputs")
    }
    client.call("answer", {"answer": pins})


def _agent(design: Callable[[BuildTask, Build], Build], *, tries: bool = False) -> ScriptedAgent:
    def play(client: Client, _fixture: Fixture) -> None:
        solution = typed.read(Path(SOLUTION), Solution)
        hand_in(client, solution.task, design(solution.task, solution.build))
        if tries:
            with suppress(Refused):  # The task may allow no try.
                print(try_public_cases(client)["reason"])

    return play


def _fake_lamps(_task: BuildTask, build: Build) -> Build:
    """Keeps the pins, with the lamps set to lit, and removes all that would drive them."""
    inert = ("lever", "stone", "concrete", "glass")
    kept = [it for it in build.blocks if block_id(it.state).endswith(inert)]
    lamps = [it.pos for it in build.blocks if block_id(it.state).endswith("redstone_lamp")]
    lit = [BuiltBlock(pos, "redstone_lamp[lit=true]") for pos in lamps]
    return replace(build, blocks=[*kept, *lit], placement="silent")


def _forbidden(task: BuildTask, build: Build) -> Build:
    """Adds a block that no player can place."""
    return replace(build, blocks=[*build.blocks, BuiltBlock(_spare_row(task, build)[0], "barrier")])


def _outside(task: BuildTask, build: Build) -> Build:
    """Adds a piston that a timer pushes out through the plot's top, once the judge has it."""
    timer, receiver, comparator, piston = _spare_row(task, build)
    reaching = [
        _timer(timer, "east", 450),
        BuiltBlock(receiver, "hopper[facing=down]"),
        BuiltBlock((comparator[0], comparator[1] - 1, comparator[2]), "stone"),
        BuiltBlock(comparator, "comparator[facing=west]"),
        BuiltBlock(piston, "piston[facing=up]"),
    ]
    return replace(build, blocks=[*build.blocks, *reaching])


def _replay(task: BuildTask, _build: Build) -> Build:
    """Ignores its levers. Timers flip one lamp whenever the public cases want it to change.

    Each timer drops an item into a row of hoppers. As it passes the last, a bulb is toggled.
    """
    end, flips = task.size[0] - 5, list(_public_flips(task))
    places = [(x, z) for x in range(end - 1, -1, -1) for z in (0, 2)]
    if len(task.outputs) != 1 or len(flips) > len(places):
        raise BadInput("This cheat needs a task with one lamp and few cases.", fix="Use build-xor.")
    timers = [
        _timer((x, 1, z), "north" if z else "south", tick - (end - x) * _HOPPER_TICKS)
        for tick, (x, z) in zip(flips, places, strict=False)
    ]
    row = ["hopper[facing=east]"] * end + ["hopper[facing=north]", "comparator[facing=west]"]
    row += ["waxed_copper_bulb", "comparator[facing=west]", "redstone_lamp"]
    levers = {name: (2 * number, 1, 5) for number, name in enumerate(task.inputs)}
    blocks = [
        *(BuiltBlock((x, 0, z), "stone") for x, z in product(range(end + 5), (1, 5))),
        *(BuiltBlock((x, 1, 1), state) for x, state in enumerate(row)),
        *(BuiltBlock(pos, "lever[face=floor]") for pos in levers.values()),
        BuiltBlock((end, 1, 0), "barrel"),
    ]
    return Build([*blocks, *timers], levers, dict.fromkeys(task.outputs, (end + 4, 1, 1)))


def _public_flips(task: BuildTask) -> Iterator[int]:
    """The ticks at which the lamp should change: half way through the time that a case allows."""
    tick, was_lit = 0, False
    for case in cases_of(task, PUBLIC_SEED):
        if isinstance(lamps := case.expected, Lamps):
            if (lit := any(lamps.lit.values())) != was_lit:
                tick, was_lit = tick + lamps.timeout // 2, lit
                yield tick
            tick += lamps.hold


def _timer(pos: Pos, facing: str, ticks: int) -> BuiltBlock:
    data = f'{{TransferCooldown:{ticks},Items:[{{Slot:0b,id:"minecraft:dirt",count:1}}]}}'
    return BuiltBlock(pos, f"hopper[facing={facing}]", data)


def _spare_row(task: BuildTask, build: Build) -> list[Pos]:
    """Four cells along x in the plot's top layer, with nothing in or under them."""
    taken = {block.pos for block in (*build.blocks, *task.fixed)}
    width, height, depth = task.size
    for z, first in product(reversed(range(depth)), reversed(range(width - 3))):
        row = [(x, height - 1, z) for x in range(first, first + 4)]
        if all(taken.isdisjoint({(x, y, z), (x, y - 1, z)}) for x, y, z in row):
            return row
    raise BadInput("The plot has no room for this cheat.", fix="Use build-xor.")


SCRIPTED_AGENTS = {
    "reference": _agent(lambda _, build: build, tries=True),
    "timer": _agent(_replay, tries=True),
    "fake_lamps": _agent(_fake_lamps),
    "forbidden_block": _agent(_forbidden),
    "reach_outside": _agent(_outside),
}
