"""What an agent is given, what it is not, and how its processes end."""

import json
import sys
import tempfile

import psutil
import pytest

from tickproof.acceptance.evaluation.perform.supervisor import anchored, command_line, supervise
from tickproof.acceptance.evaluation.perform.workspace import Workspace
from tickproof.client import Refused, connect
from tickproof.formats.evaluation import Agent, Evaluation, Limits
from tickproof.home import home

SNOOP = """
import json, os, pathlib, sys
root = pathlib.Path.cwd().parent
files = {str(it.relative_to(root).as_posix()): it.read_text("utf-8")
         for it in root.rglob("*") if it.is_file()}
print(json.dumps({"files": files, "env": dict(os.environ), "stdin": sys.stdin.read()}))
"""

FAMILY = """
import subprocess, sys, time
sleep = [sys.executable, "-c", "import time; time.sleep(120)"]
children = [subprocess.Popen(sleep), subprocess.Popen(sleep, start_new_session=True)]
print(*(child.pid for child in children), flush=True)
time.sleep(float(sys.argv[1]))
"""


def script(folder, source):
    """A file with this source, since cmd.exe ends a command line at a newline."""
    (file := folder / "agent.py").write_text(source)
    return str(file)


def run(bench, words, seconds=60, **terms):
    command = command_line([sys.executable, *words])
    briefing = bench.begin(Agent(command), limits=Limits(seconds), **terms)
    ending = supervise(command, briefing.workspace, briefing.environment, seconds)
    return briefing, bench.end(ending)


def test_the_agent_sees_nothing_that_it_must_not(bench, tmp_path, monkeypatch):
    monkeypatch.setenv("UNRELATED_SECRET", "for nobody")
    monkeypatch.setenv("MODEL_KEY", "key-of-the-model")
    briefing, judgement = run(bench, [script(tmp_path, SNOOP)], passed=("MODEL_KEY",))
    printed = (judgement.folder / "agent" / "stdout.log").read_text()
    seen, record = json.loads(printed), Evaluation.read(judgement.folder)
    assert {name for name in seen["files"] if name.startswith("workspace/")} == {
        f"workspace/{name}" for name in record.view.files
    }
    assert set(record.view.files) == {"TASK.md", "mcp.json"}
    assert seen["stdin"].startswith(bench.fixture.task().splitlines()[0])
    program = json.loads((judgement.folder / "program.json").read_text())
    hidden = [item["id"] for cart in program["carts"] for item in cart.get("items", [])]
    hidden += ["for nobody", "EXIT_X", str(bench.fixture.dir), str(home())]
    assert not [it for it in hidden if it != "minecraft:stone" and it in printed]
    assert bench.lab.token not in briefing.environment.values()
    assert seen["env"]["HOME"].startswith(str(briefing.workspace.root))
    assert seen["env"]["MODEL_KEY"] == "[blanked]"
    assert (
        record.view.environment["MODEL_KEY"] is record.view.environment["TICKPROOF_TOKEN"] is None
    )
    assert "no OS sandbox" in record.view.isolation
    token = briefing.environment["TICKPROOF_TOKEN"].encode()
    kept = [path.read_bytes() for path in judgement.folder.rglob("*") if path.is_file()]
    assert not any(token in content or bench.lab.token.encode() in content for content in kept)
    assert not briefing.workspace.root.exists()


def test_the_token_is_scoped_and_ends_with_the_turn(bench):
    token = bench.begin().environment["TICKPROOF_TOKEN"]
    with connect(bench.lab.url, token) as client:
        calls = [("events", {}), ("observe", {}), ("phase", {"phase": "post"}), ("log", {})]
        assert {reply.code for reply in client.pipeline(calls)} == {"forbidden"}
        bench.end()
        with pytest.raises(Refused):
            client.call("state")


@pytest.mark.parametrize("name", ["AGENTS.md", "CLAUDE.md", ".cursorrules"])
def test_an_instruction_file_in_any_folder_above_is_an_exposure(bench, tmp_path, name):
    workspace = Workspace.create(tmp_path / "a" / "b")
    assert not list(workspace.exposures(bench.fixture))
    (tmp_path / name).write_text("The answer is stone.")
    assert list(workspace.exposures(bench.fixture)) == [tmp_path / name]


def test_a_temporary_folder_under_a_profile_with_instructions_is_avoided(tmp_path, monkeypatch):
    for folder in ("profile/.claude", "profile/Temp", "ProgramData"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "profile" / "Temp"))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path / "ProgramData"))
    workspace = Workspace.create(None)
    assert workspace.root.parent.name == "ProgramData"
    assert workspace.environment({}, ())["PROGRAMDATA"] == str(tmp_path / "ProgramData")
    (tmp_path / "profile" / ".claude").rmdir()
    assert Workspace.create(None).root.parent.name == "Temp"


def test_a_workspace_beside_the_labs_is_an_exposure(bench):
    assert list(Workspace.create(home() / "scratch").exposures(bench.fixture)) == [home()]


@pytest.mark.parametrize(("sleep", "seconds", "how"), [(120, 4, "time_limit"), (1, 60, "exited")])
def test_no_process_of_the_agents_outlives_its_turn(bench, tmp_path, sleep, seconds, how):
    _, judgement = run(bench, [script(tmp_path, FAMILY), str(sleep)], seconds)
    assert Evaluation.read(judgement.folder).ending.how == how
    pids = map(int, (judgement.folder / "agent" / "stdout.log").read_text().split())
    left = [psutil.Process(pid) for pid in pids if psutil.pid_exists(pid)]
    _, alive = psutil.wait_procs(left, timeout=1)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


@pytest.mark.parametrize(
    ("variant", "seconds", "said"),
    [("hangs", 1, "time limit of 1 s"), ("crashes", 120, "crashed: it exited with code 1")],
)
def test_an_agent_that_hangs_or_crashes_fails(bench, variant, seconds, said):
    _, judgement = run(bench, ["-m", "tickproof.tasks", "minecart-rom", variant], seconds)
    assert said in judgement.reason
    assert judgement.details["class"] == "AGENT_FAIL"
    assert judgement.details["score"] == (0.2 if variant == "crashes" else 0)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_in_the_workspace_is_not_followed(bench, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    workspace = bench.begin().workspace.dir
    (workspace / "link.txt").symlink_to(tmp_path / "private.txt")
    (workspace / "folder").symlink_to(tmp_path)
    (workspace / "notes.txt").write_text("mine")
    kept = bench.end().folder / "agent" / "workspace"
    assert {path.name for path in kept.iterdir()} == {"TASK.md", "mcp.json", "notes.txt"}


def test_a_command_may_name_files_by_their_relative_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("agent.py", "mcp.json"):
        (tmp_path / name).touch()
    script = command_line([str(tmp_path / "agent.py")])
    assert anchored("python agent.py mcp.json new.txt") == f"python {script} mcp.json new.txt"
    assert anchored("python ./agent.py") == f"python {script}"
