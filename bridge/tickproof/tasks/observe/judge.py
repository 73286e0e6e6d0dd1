"""Judging an agent that had to operate a machine, log its outputs and report them."""

from dataclasses import replace

from tickproof.formats.evaluation import AGENT
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.judge import Grading, TaskJudge
from tickproof.tasks.observe.control.judge import check_controls
from tickproof.tasks.observe.flags import FLAGS, read_flags
from tickproof.tasks.run import TaskRun


class ObserveJudge(TaskJudge):
    """Five flags, and one rule: only its inputs changed the machine, as a control run confirms."""

    flag_names = FLAGS
    pass_reason = "All five flags pass."

    def grade(self, run: TaskRun) -> Grading:
        actions = AgentActions(run, AGENT)
        interference, controlled = actions.interference, check_controls(actions)
        if controlled.rule and controlled.rule.status == "fail":
            interference = replace(controlled.rule, name=interference.name)
        rules = [check for check in (interference, controlled.rule) if check]
        evidence = [controlled.evidence] if controlled.evidence else []
        return Grading(read_flags(run, AGENT), rules, evidence)


JUDGE = ObserveJudge
