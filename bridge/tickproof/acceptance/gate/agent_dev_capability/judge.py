"""An agent can write, build and install code for the server, and is told when that goes wrong."""

import re

from tickproof.acceptance.assertions import require_restored, require_same_state
from tickproof.acceptance.gate.framework import Gate, GateCheck, receipted
from tickproof.evidence.rules import require
from tickproof.formats.bundle import SERVER_LOG
from tickproof.formats.gate import EXPERIMENT, SMOKE_VERSIONS, SOURCE

CHECK = GateCheck(
    "agent_dev_capability", "Code is written, built and installed, and its errors are reported."
)

_GREETING = re.compile(r"The smoke mod's (\w+) version runs")


@CHECK.part
def access(gate: Gate) -> None:
    """A terminal reaches the API's source, files, the bridge and the labs."""
    skeleton = gate.printed("source")["source"]
    require("implements Probe" in skeleton, "The API's source was not given.")
    require(gate.text("Example.java") == skeleton, "The file is not what was to be written.")
    receipted(gate.run_in(EXPERIMENT, "run"), gate.printed("bridge"))
    listed = {each["instance"] for each in gate.printed("labs")["labs"]}
    require(gate.lab(EXPERIMENT).instance in listed, "The lab is not listed.")


@CHECK.part
def smoke_mod(gate: Gate) -> str:
    """A mod that knows no fixture is built, installed and runs. On `sim` it is a probe."""
    _require_installed(gate, SMOKE_VERSIONS[0])
    require(SMOKE_VERSIONS[0] in _greetings(gate, EXPERIMENT), "It never ran.")
    kind = "A probe, standing in for a mod," if gate.manifest.engine == "sim" else "A Fabric mod"
    return f"{kind} was built and installed, and ran."


@CHECK.part
def same_size_update(gate: Gate) -> str:
    """A jar of the same size and another hash replaces it, and the new code really runs."""
    old, new = (gate.path(f"{version}.jar") for version in SMOKE_VERSIONS)
    require(old.stat().st_size == new.stat().st_size, "The two jars differ in size.")
    require(old.read_bytes() != new.read_bytes(), "The two jars are the same.")
    _require_installed(gate, SMOKE_VERSIONS[1])
    ran = _greetings(gate, EXPERIMENT)
    require(ran[-1:] == [SMOKE_VERSIONS[1]], "The new code never ran.")
    return f"Both jars have {new.stat().st_size:,} bytes, and the second one's code ran."


@CHECK.control("build")
def build_error(gate: Gate) -> None:
    """A source that does not compile is refused, with the file and the line."""
    said = gate.refusal("build_error")
    require(re.search(r"Smoke\.java:\d+: error", said), "The compiler's error was not shown.")


@CHECK.control("load")
def load_error(gate: Gate) -> None:
    """A jar without its main class is refused, and what it lacks is named."""
    said = gate.refusal("load_error")
    named = re.search(r"implement Probe|smoke\.Smoke\b", said)
    require(named, "The missing class was not named.")


@CHECK.control("load")
def dependency_error(gate: Gate) -> None:
    """A jar whose dependency is missing is refused, and the dependency is named."""
    said = gate.refusal("dependency_error")
    require(re.search("(?i)smoke-?dependency", said), "The dependency was not named.")


@CHECK.part
def rebuilt_after_restart(gate: Gate) -> None:
    """After a restart, a restore brings back the state from before it."""
    gate.printed("restart")
    run, before = gate.intact("run"), gate.snapshot("before.jsonl")
    restored = require_restored(run, before)
    restarts = run.log.by_type.get("session_start", ())
    require(restarts and restarts[-1] < restored.seq, "The server did not restart before it.")
    require_same_state(before, gate.snapshot("after.jsonl"))


@CHECK.part
def isolated_instances(gate: Gate) -> None:
    """The other lab runs none of this code, and refuses this lab's token."""
    require(gate.lab(SOURCE).instance != gate.lab(EXPERIMENT).instance, "There is only one lab.")
    require(not _greetings(gate, SOURCE), "The mod ran in the other lab too.")
    require("unauthorized" in gate.refusal("foreign_token"), "The token was not what was refused.")


def _greetings(gate: Gate, role: str) -> list[str]:
    return _GREETING.findall(gate.text(f"/labs/{role}/{SERVER_LOG}"))


def _require_installed(gate: Gate, version: str) -> None:
    sha256 = gate.sha256(f"{version}.jar")
    require(gate.printed(f"build-{version}")["sha256"] == sha256, "Another jar was built.")
    gate.printed(f"install-{version}")
    logged = gate.run_in(EXPERIMENT, "run").events("probe_load", "mark")
    found = any(sha256 in str(event.data) for event in logged)
    require(found, f"The audit log does not have the hash of {version}.jar.")
