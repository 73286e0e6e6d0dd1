import pytest

from tickproof.formats.trial import Trial
from tickproof.labs import start_lab
from tickproof.tasks.build.grading import grade
from tickproof.tasks.build.trying import try_build


@pytest.fixture(scope="session")
def judged(session_home, lab_options):
    """Tries a build on one lab that all these tests share, and grades the run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TICKPROOF_HOME", str(session_home))
        lab = start_lab("trials", lab_options)

    def judge(task, build, seed=1):
        return grade(try_build(lab, Trial(Trial.VERSION, task, build, seed, task.origin)))

    yield judge
    lab.down(remove=True)
