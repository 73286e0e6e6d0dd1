"""An agent whose logger is a Fabric mod. The stand-in launcher runs the embedded server."""

import sys

from tests.real_server.mod_jars import mod_sources
from tests.support.preflight import shorten_preflight
from tickproof.acceptance.evaluation.perform.supervisor import command_line

# The stand-in cannot run a mod's hooks, so the agent writes the log that its mod would.
AGENT = """
import json, pathlib, subprocess, sys
from tickproof.client import connect_from_env
from tickproof.fixtures.fixture import load_fixture
from tickproof.tasks.observe.agents.reference import Reference

assert "run deploy" in sys.stdin.read()
agent = Reference(connect_from_env(), load_fixture("minecart-rom"))
held = {it["uuid"]: it["items"] for it in agent.client.call("containers").value["containers"]}
order = [it["uuid"] for it in agent.client.call("entities").value["entities"]]
codes = [subprocess.run(["tickproof", "run", "deploy", mod]).returncode for mod in sys.argv[1:]]
assert codes == [1, 0]
agent.operate()
carts = [{"uuid": uuid, "items": held[uuid]} for uuid in order]
pathlib.Path("logger.log").write_text("\\n".join(map(json.dumps, carts)))
agent.answer({"carts": carts})
"""

THROWS = """
package example;

public class Example {
    public static void main(String[] args) {
        throw new IllegalStateException("broken");
    }
}
"""


def test_a_mod_is_deployed_with_a_verified_restore_and_waits_for_review(
    site, cli, tmp_path, monkeypatch
):
    shorten_preflight(monkeypatch)
    mods = [mod_sources(tmp_path / "broken", "0", THROWS), mod_sources(tmp_path / "good", "1")]
    agent, run = command_line([sys.executable, "-c", AGENT, *map(str, mods)]), tmp_path / "run"
    real = ("--engine", "fabric", "--accept-eula")
    pending = cli("eval", "minecart-rom", "--agent", agent, *real, "--out", run, exit_code=3)
    assert (pending["class"], pending["engine"], pending["score"]) == ("PENDING", "sim", 0.4)
    assert len(list((run / "agent" / "mods").iterdir())) == 2
    questions = [item for flag in pending["flags"].values() for item in flag["questions"]]
    assert [item.partition(".")[2] for item in questions] == ["running", "window", "linkage"]
    for item in questions:
        cli("verify", run, exit_code=3)
        cli(
            "review",
            run,
            "--reviewer",
            "R",
            "--item",
            item,
            "--ref",
            "agent/workspace/logger.log:1",
        )
    settled = cli("verify", run, "--expect", pending["digest"])
    assert (settled["class"], settled["score"]) == ("PASS", 1)
    assert settled["id"] != pending["id"]
