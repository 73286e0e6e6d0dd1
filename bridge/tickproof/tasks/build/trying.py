"""Trying a build on a lab, in a run of its own."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tickproof.client import Client, Refused
from tickproof.evidence.checks import verdict_of
from tickproof.formats.expectations import write_expectations
from tickproof.formats.run import FOLLOW_UP
from tickproof.formats.spec import plot
from tickproof.formats.trial import TRIAL, Trial
from tickproof.labs import Lab
from tickproof.tasks.build.expecting import expectations_of
from tickproof.tasks.build.findings import MOVED
from tickproof.tasks.build.grading import check_standing
from tickproof.tasks.build.plan import plan_of

_LONGEST_DELAY = 200
_MOVES = ((101, 0, 203), (-214, 0, -105))
"""Further than any plot is wide, off the chunk grid, and to both sides of 0."""


def try_build(lab: Lab, trial: Trial, out: Path | None = None) -> Path:
    """Place a build in an empty plot and run its cases by real clicks.

    Args:
        lab: A lab with no open run. What is in and around the plot is removed first.
        trial: The task, the build and the seed.
        out: A new folder for the run. Default: one in the home folder.

    Returns:
        The closed run, which `grading.grade` judges.

    Raises:
        TickproofError: The server failed.
    """
    _run_trial(lab, trial)
    return lab.close_run(out=out).dir


def run_trials(lab: Lab, trial: Trial) -> None:
    """Do as `try_build` does, but leave the run open, with two more from other positions in it."""
    if verdict_of(check_standing(trial)) != "pass":
        _run_trial(lab, trial)
        return
    # They come first, since a run is sealed before the next can open.
    with TemporaryDirectory(prefix="tickproof-") as scratch:
        for number, move in enumerate(_MOVES, 1):
            moved = msgspec.structs.replace(trial, origin=trial.in_world(move))
            try_build(lab, moved, Path(scratch, f"{MOVED}{number}"))
            with lab.client(actor="judge") as client:
                _empty_world(client)
        shutil.copytree(scratch, _run_trial(lab, trial) / FOLLOW_UP)


def _run_trial(lab: Lab, trial: Trial) -> Path:
    with lab.client(actor="judge") as client:
        set_up(client, trial)
        run_dir = lab.open_run(files={TRIAL: msgspec.json.encode(trial)}, client=client)
        if verdict_of(check_standing(trial)) == "pass":
            # The run has the refusal, and says whether it was the build's fault.
            with suppress(Refused):
                *_, done = [client.call(op, args) for op, args in plan_of(trial).calls]
                write_expectations(run_dir, expectations_of(client, trial, done))
    return run_dir


def set_up(client: Client, trial: Trial) -> None:
    """Empty the plot and its surroundings, and watch them."""
    region = plot.watched_region(trial.origin, trial.task.size)
    client.call("freeze")
    client.call("load", {"corner": region.corner, "opposite": region.opposite})
    entities = (*trial.task.entities, *trial.build.entities)
    types = sorted({*plot.CARRIED, *(entity.type for entity in entities)})
    client.call("watch", {"regions": [msgspec.to_builtins(region)], "entity_types": types})
    _empty_world(client)
    client.call("operator.spawn", msgspec.to_builtins(plot.operator_at(region)))


def clear_plot(client: Client) -> None:
    """Remove the watched blocks and the loose entities, and let their scheduled ticks run out."""
    found = client.call("observe").value
    if found["blocks"] or found["entities"] or found["pending"]:
        air = [{"pos": block["pos"], "state": "air"} for block in found["blocks"]]
        client.call("place", {"blocks": air})
        types = {*plot.CARRIED, *(entity["type"] for entity in found["entities"])}
        client.call("discard", {"types": [*sorted(types), "item", "falling_block"]})
        client.call("step", {"ticks": _LONGEST_DELAY})


def _empty_world(client: Client) -> None:
    client.call("cmd", {"command": "kill @e[type=!player]"})
    clear_plot(client)
