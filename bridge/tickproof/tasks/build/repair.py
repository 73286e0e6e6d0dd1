"""Turning a machine that works into a repair task."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tickproof.client import Client
from tickproof.errors import BadInput
from tickproof.formats.build import Build, BuiltBlock
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.trial import Trial
from tickproof.labs import Lab
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.changes import changed_cells
from tickproof.tasks.build.faults import faults_of
from tickproof.tasks.build.grading import Grade, grade
from tickproof.tasks.build.plan import plan_of
from tickproof.tasks.build.trying import set_up, try_build

_ATTEMPTS_PER_FAULT = 30
_UNTIL_REST = {"ticks": 400, "until": "rest"}


def break_machine(lab: Lab, task: BuildTask, machine: Build, seed: int) -> BuildTask:
    """Put `task.faults` faults into a machine. Each breaks it alone, and undoing them mends it.

    Args:
        lab: A lab with no open run. Keep it from the agent: its log shows the intact machine.
        task: What the machine does, and how many faults it gets.
        machine: The intact machine.
        seed: Chooses the faults, and the cases that they are checked to fail.

    Returns:
        The task with the broken machine as its `start`, and with the machine's pins.

    Raises:
        BadInput: The intact machine fails, or too few of its parts matter.
    """
    intact = Trial(Trial.VERSION, replace(task, start=None), machine, seed, task.origin)
    bench = _Bench(lab, intact)
    if (graded := bench.grade(machine)).verdict != "pass":
        message = f"The intact machine does not do what the task asks. {graded.reason}"
        raise BadInput(message, fix="Correct the machine or the task.", code="FIXTURE_INVALID")
    rested = bench.after()
    spared = {*intact.inputs.values(), *intact.outputs.values()}
    candidates = faults_of(rested, spared, Draw(seed))
    chosen: list[BuiltBlock] = []
    for fault in islice(candidates, _ATTEMPTS_PER_FAULT * task.faults):
        if fault.pos in {it.pos for it in chosen} or (chosen and not bench.broken(rested, [fault])):
            continue
        if start := bench.broken(rested, [*chosen, fault]):
            chosen.append(fault)
            if len(chosen) == task.faults:
                pins = {"inputs": intact.inputs, "outputs": intact.outputs}
                return replace(task, start=start, **pins)
    message = f"Only {len(chosen)} of {task.faults} faults were found that break this machine."
    raise BadInput(message, fix="Ask for fewer `faults`.", code="FIXTURE_INVALID")


@dataclass(frozen=True)
class _Bench:
    """A lab on which variants of one machine are made and tried."""

    lab: Lab
    intact: Trial

    def grade(self, build: Build) -> Grade:
        # The run is not kept, since it gives the answer away.
        with TemporaryDirectory() as folder:
            trial = replace(self.intact, build=build)
            return grade(try_build(self.lab, trial, Path(folder, "run")))

    def broken(self, rested: Build, faults: Sequence[BuiltBlock]) -> Build | None:
        """The machine with these faults, unless it still works or they did more harm than that."""
        cells = sorted(fault.pos for fault in faults)
        broken = self.after(faults)
        if changed_cells(rested, broken) != cells or self.grade(broken).verdict != "fail":
            return None
        mended = self.after(faults, [block for block in rested.blocks if block.pos in cells])
        return broken if mended == rested or self.grade(mended).verdict == "pass" else None

    def after(self, *edits: Sequence[BuiltBlock]) -> Build:
        """The machine at rest with its levers off, after each of these edits in turn."""
        with self.lab.client(actor="judge") as client:
            set_up(client, self.intact)
            for op, args in plan_of(self.intact).calls[:-1]:
                client.call(op, args)
            for edit in edits:
                blocks = [{"pos": block.pos, "state": block.state} for block in edit]
                origin = self.intact.origin
                client.call("place", {"blocks": blocks, "origin": origin, "mode": "paste"})
                client.call("step", _UNTIL_REST)
            return self._read(client)

    def _read(self, client: Client) -> Build:
        trial = self.intact
        supplied = {block.pos for block in trial.task.fixed}
        blocks = [
            BuiltBlock(pos, found["state"], found["nbt"])
            for found in client.call("observe").value["blocks"]
            if (pos := trial.in_plot(found["pos"])) not in supplied
        ]
        return Build(blocks, trial.inputs, trial.outputs, trial.build.entities, placement="silent")
