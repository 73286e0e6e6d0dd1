import pytest

from tickproof.formats.trial import Trial
from tickproof.labs import start_lab
from tickproof.tasks.build.grading import grade
from tickproof.tasks.build.trying import try_build


@pytest.fixture(scope="session")
def trial_lab(session_home, lab_options):
    """One lab that all these tests share."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TICKPROOF_HOME", str(session_home))
        lab = start_lab("trials", lab_options)
    yield lab
    lab.down(remove=True)


@pytest.fixture(scope="session")
def judged(trial_lab):
    """Tries a build on that lab, and grades the run."""

    def judge(task, build, seed=1):
        return grade(try_build(trial_lab, Trial(Trial.VERSION, task, build, seed, task.origin)))

    return judge
