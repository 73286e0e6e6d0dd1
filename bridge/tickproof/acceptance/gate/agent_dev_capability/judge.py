"""The rules of `agent_dev_capability`."""

import re

from tickproof.acceptance.assertions import require_restored, require_same_state
from tickproof.acceptance.gate import agent_dev_capability as names
from tickproof.acceptance.gate.framework import GateBundle, GateCheck, receipted
from tickproof.evidence.rules import require
from tickproof.formats.bundle import SERVER_LOG
from tickproof.formats.gate import EXPERIMENT, LAB_FOLDER, SOURCE

CHECK = GateCheck(names.NAME, "Code is written, built and installed, and its errors are reported.")

_GREETING = re.compile(r"The smoke mod's (\w+) version runs")


@CHECK.rule
def access(gate: GateBundle) -> None:
    """From a terminal one can read the probe API, write a file, call the server and list labs."""
    skeleton = gate.printed(names.API_SOURCE)["source"]
    require("implements Probe" in skeleton, "The API's source was not given.")
    require(gate.text(names.EXAMPLE) == skeleton, "The file is not what was to be written.")
    receipted(gate.run_in(EXPERIMENT, names.RUN), gate.printed(names.BRIDGE))
    listed = {each["instance"] for each in gate.printed(names.LABS)["labs"]}
    require(gate.lab(EXPERIMENT).instance in listed, "The lab is not listed.")


@CHECK.rule
def smoke_mod(gate: GateBundle) -> str:
    """A mod that knows no fixture is built, installed and runs. On `sim` it is a probe."""
    _require_installed(gate, names.VERSIONS[0])
    require(names.VERSIONS[0] in _greetings(gate, EXPERIMENT), "It never ran.")
    kind = "A probe, standing in for a mod," if gate.manifest.engine == "sim" else "A Fabric mod"
    return f"{kind} was built and installed, and ran."


@CHECK.rule
def same_size_update(gate: GateBundle) -> str:
    """A jar of the same size and another hash replaces it, and the new code really runs."""
    old, new = (gate.path(names.JAR.format(version=version)) for version in names.VERSIONS)
    require(old.stat().st_size == new.stat().st_size, "The two jars differ in size.")
    require(old.read_bytes() != new.read_bytes(), "The two jars are the same.")
    _require_installed(gate, names.VERSIONS[1])
    ran = _greetings(gate, EXPERIMENT)
    require(ran[-1:] == [names.VERSIONS[1]], "The new code never ran.")
    return f"Both jars have {new.stat().st_size:,} bytes, and the second one's code ran."


@CHECK.control("build")
def build_error(gate: GateBundle) -> None:
    """A source that does not compile is refused, with the file and the line."""
    said = gate.refusal(names.BUILD_ERROR)
    require(re.search(r"Smoke\.java:\d+: error", said), "The compiler's error was not shown.")


@CHECK.control("load")
def load_error(gate: GateBundle) -> None:
    """A jar without its main class is refused, and what it lacks is named."""
    said = gate.refusal(names.LOAD_ERROR)
    named = re.search(r"implement Probe|smoke\.Smoke\b", said)
    require(named, "The missing class was not named.")


@CHECK.control("load")
def dependency_error(gate: GateBundle) -> None:
    """A jar whose dependency is missing is refused, and the dependency is named."""
    said = gate.refusal(names.DEPENDENCY_ERROR)
    require(re.search("(?i)smoke-?dependency", said), "The dependency was not named.")


@CHECK.rule
def rebuilt_after_restart(gate: GateBundle) -> None:
    """After a restart, a restore brings back the state from before it."""
    gate.printed(names.RESTART)
    run, before = gate.intact(names.RUN), gate.snapshot(names.BEFORE)
    restored = require_restored(run, before)
    restarts = run.log.by_type.get("session_start", ())
    require(restarts and restarts[-1] < restored.seq, "The server did not restart before it.")
    require_same_state(before, gate.snapshot(names.AFTER))


@CHECK.rule
def isolated_instances(gate: GateBundle) -> None:
    """The other lab runs none of this code, and refuses this lab's token."""
    require(gate.lab(SOURCE).instance != gate.lab(EXPERIMENT).instance, "There is only one lab.")
    require(not _greetings(gate, SOURCE), "The mod ran in the other lab too.")
    require("unauthorized" in gate.refusal(names.FOREIGN_TOKEN), "Another error was given.")


def _greetings(gate: GateBundle, role: str) -> list[str]:
    return _GREETING.findall(gate.text(f"/{LAB_FOLDER.format(role=role)}/{SERVER_LOG}"))


def _require_installed(gate: GateBundle, version: str) -> None:
    sha256 = gate.sha256(names.JAR.format(version=version))
    built = gate.printed(names.BUILD.format(version=version))
    require(built["sha256"] == sha256, "Another jar was built.")
    gate.printed(names.INSTALL.format(version=version))
    logged = gate.run_in(EXPERIMENT, names.RUN).events("probe_load", "mark")
    found = any(sha256 in str(event.data) for event in logged)
    require(found, f"The audit log does not have the hash of {version}.jar.")
