"""Judging an agent that had to operate a machine, log its outputs and report them."""

from tickproof.formats.evaluation import AGENT
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.judge import Grading, TaskJudge
from tickproof.tasks.observe.flags import FLAGS, read_flags
from tickproof.tasks.run import TaskRun


class ObserveJudge(TaskJudge):
    """Five flags, and one rule: the machine changed only by its inputs."""

    flag_names = FLAGS
    pass_reason = "All five flags pass."

    def grade(self, run: TaskRun) -> Grading:
        return Grading(read_flags(run, AGENT), [AgentActions(run, AGENT).check_interference()])


JUDGE = ObserveJudge
