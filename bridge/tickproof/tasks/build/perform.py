"""Setting an agent the task of building or repairing a machine."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from tickproof.errors import BadInput, TickproofError
from tickproof.evidence.analysis import Analysis
from tickproof.files import remove
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.initialise import FixtureInvalid
from tickproof.fixtures.spare import spare_lab
from tickproof.formats.program import Program
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.spec.plot import plot_box
from tickproof.labs import Lab
from tickproof.tasks.build.agents import SCRIPTED_AGENTS, SOLUTION, Solution
from tickproof.tasks.build.briefing import brief_agent, free_pins
from tickproof.tasks.build.drawing import DrawnFixture, drawn, levels_of
from tickproof.tasks.build.judge import TRIAL_RUN
from tickproof.tasks.build.plan import switching_off
from tickproof.tasks.build.public_try import calls_per_try
from tickproof.tasks.build.repair import break_machine
from tickproof.tasks.build.taking import handed_in, last_answer, levers_of
from tickproof.tasks.build.trying import run_trials
from tickproof.tasks.perform import Caller, TaskPerformer

_OPERATIONS = (
    *("state", "blocks", "entities", "containers", "observe", "events", "why"),
    *("place", "spawn", "discard", "cmd", "use", "operator.aim", "step", "timeline", "batch"),
    *("answer", "build.try", "mark", "resolve", "rpc.discover"),
)


class BuildPerformer(TaskPerformer):
    """The agent gets a plot, and what it leaves there is tried on a fresh lab."""

    scripted_agents = SCRIPTED_AGENTS

    def check_fixture(self, *, scripted: bool) -> None:
        if isinstance(self.fixture.spec.build, str):
            return
        if drawn(self.fixture, 1, 0).solution is None and scripted:
            fix = "Set `machine` in its spec to the file of a build that passes."
            raise BadInput(f"{self.fixture.name} has no build for a scripted agent.", fix=fix)

    def levels(self) -> Sequence[int]:
        return levels_of(self.fixture)

    def draw(self, lab: Lab, level: int, seed: int) -> Fixture:
        fixture = drawn(self.fixture, level, seed)
        if not fixture.build_task.faults:
            return fixture
        # The agent can read its own lab's log, which must not show the intact machine.
        with (
            TemporaryDirectory(prefix="tickproof-") as scratch,
            spare_lab(lab, fixture, "judge", Path(scratch)) as spare,
        ):
            return with_faults(spare, fixture, seed)

    def files_for_scripts(self) -> Mapping[str, bytes]:
        if not isinstance(fixture := self.fixture, DrawnFixture) or fixture.solution is None:
            return {}
        return {SOLUTION: msgspec.json.encode(Solution(fixture.build_task, fixture.solution))}

    def program(self, seed: int) -> Program:  # noqa: ARG002 (the seed has drawn the task)
        return Program()

    def token_scope(self) -> Mapping[str, Any]:
        if not isinstance(task := self.fixture.spec.build, BuildTask):
            return {"operations": _OPERATIONS}  # Only the preflight comes before the drawing.
        plot = msgspec.to_builtins(plot_box(task.origin, task.size)) | {
            "task": msgspec.to_builtins(task),
            "tries": task.tries,
            "calls_per_try": calls_per_try(task),
        }
        return {"operations": _OPERATIONS, "plot": plot, "answer_form": _answer_form(task)}

    def briefing(self, lab: Lab, seed: int) -> str:  # noqa: ARG002 (the seed has drawn the task)
        return brief_agent(self._task(), self.fixture.task())

    def wind_down(self, lab: Lab, call: Caller) -> None:
        answer = last_answer(Analysis.read(lab.copy_log()))
        for op, args in switching_off(levers_of(self._task(), answer)):
            call(op, **args)

    def follow_up(self, lab: Lab, seed: int, out: Path) -> None:
        if (trial := handed_in(Analysis.read(lab.copy_log()), self._task(), seed)) is None:
            raise TickproofError("The run has no closing keyframe.")
        remove(out)  # An attempt that was interrupted may have left some.
        with spare_lab(lab, self.fixture, "judge", out / TRIAL_RUN) as spare:
            try:
                run_trials(spare, trial)
            except TickproofError:
                # If the build has stopped this server, the judge reads that in the unsigned run.
                if spare.run_dir is None:
                    raise

    def _task(self) -> BuildTask:
        if not isinstance(task := self.fixture.spec.build, BuildTask):
            raise BadInput(f"The task of {self.fixture.name} has not been drawn.")
        return task


def with_faults(lab: Lab, fixture: DrawnFixture, seed: int) -> DrawnFixture:
    """Break the machine of a repair task, on a lab that no agent sees. Others stay as they are.

    Raises:
        FixtureInvalid: The intact machine fails, or too few of its parts matter.
    """
    if not fixture.build_task.faults or fixture.solution is None:
        return fixture
    try:
        task = break_machine(lab, fixture.build_task, fixture.solution, seed)
    except BadInput as error:
        raise FixtureInvalid("No repair task was made", [error.message], error.fix or "") from error
    return DrawnFixture.of(fixture, task, fixture.solution)


def _answer_form(task: BuildTask) -> dict[str, Any] | None:
    position = {"types": ["array"], "each": {"types": ["integer"]}}
    fields = {
        sort: {
            "types": ["object"],
            "required": names,
            "choices": [*getattr(task, sort)],
            "each": position,
        }
        for sort, names in free_pins(task).items()
    }
    return {"types": ["object"], "required": [*fields], "fields": fields} if fields else None


PERFORMER = BuildPerformer
