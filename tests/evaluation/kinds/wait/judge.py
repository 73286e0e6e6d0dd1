from tickproof.evidence import Check
from tickproof.formats.evaluation import AGENT
from tickproof.formats.run import FOLLOW_UP
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.judge import Flag, Grading, TaskJudge


class WaitJudge(TaskJudge):
    flag_names = ("waited",)

    def grade(self, run):
        wanted = int((run.folder.dir / FOLLOW_UP / "wanted.txt").read_text())
        first, *_, last = AgentActions(run, AGENT).events("call", "result")
        waited = last.time - first.time
        said = f"It waited {waited} ticks."
        flag = Flag("waited", "pass" if waited >= wanted else "fail", said, partly=waited / wanted)
        rule = Check("no_longer", "pass" if waited <= wanted else "fail", said)
        return Grading([flag], [rule], details={"waited": waited})


JUDGE = WaitJudge
