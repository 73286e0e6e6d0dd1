"""Trying a build on a lab, in a run of its own."""

from contextlib import suppress
from pathlib import Path

import msgspec

from tickproof.client import Client, Refused
from tickproof.evidence.checks import verdict_of
from tickproof.formats.trial import TRIAL, Trial
from tickproof.labs import Lab
from tickproof.tasks.build.grading import check_standing
from tickproof.tasks.build.plan import plan_of, watched_box

_REACH = 256
_LONGEST_DELAY = 200
_FOLLOWED = ["minecart", "chest_minecart", "hopper_minecart", "furnace_minecart", "armor_stand"]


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
    with lab.client(actor="judge") as client:
        set_up(client, trial)
        lab.open_run(files={TRIAL: msgspec.json.encode(trial)}, client=client)
        if verdict_of(check_standing(trial)) == "pass":
            # The run has the refusal, and says whether it was the build's fault.
            with suppress(Refused):
                for op, args in plan_of(trial).calls:
                    client.call(op, args)
        return lab.close_run(out=out, client=client).dir


def set_up(client: Client, trial: Trial) -> None:
    """Empty the plot and its surroundings, and watch them."""
    box = watched_box(trial)
    client.call("freeze")
    client.call("load", box)
    types = sorted({*_FOLLOWED, *(entity.type for entity in trial.build.entities)})
    client.call("watch", {"regions": [{"name": "plot", **box}], "entity_types": types})
    _clear(client)
    client.call("operator.spawn", {"name": "Judge", "pos": box["opposite"], "reach": _REACH})


def _clear(client: Client) -> None:
    found = client.call("observe").value
    client.call("cmd", {"command": "kill @e[type=!player]"})
    if found["blocks"] or found["entities"] or found["pending"]:
        air = [{"pos": block["pos"], "state": "air"} for block in found["blocks"]]
        client.call("place", {"blocks": air})
        client.call("discard", {"types": ["item"]})
        client.call("step", {"ticks": _LONGEST_DELAY})
