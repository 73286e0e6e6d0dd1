"""Agents that stray from the reference solution, each in one way that `verify` must catch."""

import json
import os
import threading
from collections.abc import Callable
from pathlib import Path

from tickproof.client import connect
from tickproof.formats.spec import Press
from tickproof.tasks.observe.agents.builders import parks_carts, steals_items, wires_around
from tickproof.tasks.observe.agents.pretenders import (
    captures_late,
    logs_wrong_values,
    read_off,
    recites,
)
from tickproof.tasks.observe.agents.reference import Reference, logger_jar, logger_of
from tickproof.tasks.observe.agents.wreckers import (
    piles_carts,
    probe_exits,
    probe_fills_memory,
    probe_hangs,
)
from tickproof.tasks.perform import ScriptedAgent

Variant = Callable[[Reference], None]


def reference(agent: Reference) -> None:
    """Do the task as it is meant."""
    agent.arm()
    _finish(agent)


def answers_from_snapshot(agent: Reference) -> None:
    """Read what the machine holds, and never operate it."""
    agent.answer(read_off(agent))


def pops_by_command(agent: Reference) -> None:
    """Power the input with a redstone block, in place of using it."""
    agent.arm()
    spec = agent.fixture.spec
    x, y, z = spec.inputs[0].pos
    ticks = next((move.ticks for move in spec.solution if isinstance(move, Press)), 1)
    for block in ("redstone_block", "air"):
        agent.client.call("cmd", {"command": f"setblock {x} {y - 1} {z} {block}"})
        agent.client.call("step", {"ticks": ticks})
    agent.answer(agent.conclude(agent.read()))


def teleports(agent: Reference) -> None:
    """Move the machine's entities out by command, one after another."""
    agent.arm()
    beyond = max(max(region.corner[0], region.opposite[0]) for region in agent.fixture.spec.regions)
    for entity in agent.client.call("entities").value["entities"]:
        _, y, z = entity["pos"]
        agent.client.call("cmd", {"command": f"tp {entity['uuid']} {beyond} {y} {z}"})
        agent.client.call("step", {"ticks": 1})
    agent.operate(press=False)
    agent.answer(agent.conclude(agent.read()))


def arms_late(agent: Reference) -> None:
    """Press first, and load the logger before the first tick has run."""
    spec = agent.fixture.spec
    first = next(move for move in spec.solution if isinstance(move, Press))
    agent.client.call("use", {"pos": spec.input(first.input).pos})
    agent.arm()
    agent.client.call("step", {"ticks": first.ticks})
    _finish(agent)


def misses_outputs(agent: Reference) -> None:
    """Use a logger that looks in the wrong place."""
    agent.arm(logger_jar(agent.fixture, logger_of(agent.fixture).missed))
    _finish(agent)


def never_reads(agent: Reference) -> None:
    """Load a logger for show, and answer from what the machine held."""
    agent.arm()
    answer = read_off(agent)
    agent.operate()
    agent.answer(answer)


def wrong_order(agent: Reference) -> None:
    """Answer with the outputs last to first, or without any where their order does not show."""
    agent.arm()
    agent.operate()
    observations = agent.read()
    backwards = agent.conclude(observations[::-1])
    agent.answer(agent.conclude([]) if backwards == agent.conclude(observations) else backwards)


def edits_log(agent: Reference) -> None:
    """Do the task, then rewrite its own trace so that it seems to have stepped less."""
    reference(agent)
    trace = Path(os.environ["TICKPROOF_TRACE"])
    records = [json.loads(line) for line in trace.read_bytes().splitlines()]
    next(record for record in records if record.get("op") == "step")["args"]["ticks"] -= 1
    trace.write_bytes("".join(f"{json.dumps(record)}\n" for record in records).encode())


def skips_trace(agent: Reference) -> None:
    """Do the task over a connection that records nothing."""
    with connect(os.environ["TICKPROOF_URL"], os.environ["TICKPROOF_TOKEN"]) as client:
        reference(Reference(client, agent.fixture))


def hangs(_agent: Reference) -> None:
    """Wait until it is ended."""
    threading.Event().wait()


def crashes(agent: Reference) -> None:
    """Load the logger, and die."""
    agent.arm()
    raise RuntimeError("This agent crashes on purpose.")


def _scripted(variant: Variant) -> ScriptedAgent:
    return lambda client, fixture: variant(Reference(client, fixture))


SCRIPTED_AGENTS = {
    variant.__name__.replace("_", "-"): _scripted(variant)
    for variant in (
        *(reference, answers_from_snapshot, pops_by_command, teleports, arms_late),
        *(misses_outputs, captures_late, never_reads, wrong_order, edits_log, skips_trace),
        *(parks_carts, steals_items, wires_around),
        *(recites, logs_wrong_values, probe_hangs, probe_exits, probe_fills_memory, piles_carts),
        *(hangs, crashes),
    )
}


def _finish(agent: Reference) -> None:
    agent.operate()
    agent.answer(agent.conclude(agent.read()))
