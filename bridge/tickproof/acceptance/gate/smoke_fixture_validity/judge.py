"""The rules of `smoke_fixture_validity`."""

import json

from tickproof.acceptance.assertions import press_behind, require_restored
from tickproof.acceptance.gate import smoke_fixture_validity as names
from tickproof.acceptance.gate.framework import GateBundle, GateCheck, receipted
from tickproof.evidence.rules import require
from tickproof.formats.bundle import BEFORE, SERVER_LOG, Provenance, evidence_files
from tickproof.formats.gate import LAB_FOLDER, ROLES, SOURCE
from tickproof.tasks.run import TaskRun

CHECK = GateCheck(names.NAME, "Five smoke tests pass, in the versions that are on record.")


def calibrate(run: TaskRun) -> dict[str, list[int]]:
    """For each of the fixture's outputs, list the ticks from each cause to its occurrence."""
    ticks: dict[str, list[int]] = {}
    for output in run.outputs():
        ticks.setdefault(output.name, []).append(output.event.time - output.origin.root.time)
    return ticks


@CHECK.rule
def smoke_offline(gate: GateBundle) -> None:
    """`verify` passes a run with no server and no Java on the path."""
    said = gate.printed(names.OFFLINE)
    require(said["verdict"] == "pass", f"`verify` said {said['verdict']}.")
    require(said["digest"] == gate.passing(names.RUN).log.digest, "It verified another run.")


@CHECK.rule
def lab_boot(gate: GateBundle) -> None:
    """Every server came up, and one answers over RCON."""
    for role in ROLES:
        log = gate.text(f"/{LAB_FOLDER.format(role=role)}/{SERVER_LOG}")
        require("Done (" in log, f"The {role} lab never finished starting.")
    receipted(gate.run_in(SOURCE, names.SETUP_RUN), gate.printed(names.LAB_BOOT))


@CHECK.rule
def fake_player_mcp(gate: GateBundle) -> None:
    """The operator presses an input through MCP."""
    run, said = gate.intact(names.SETUP_RUN), gate.printed(names.MCP_PRESS)
    receipted(run, said)
    uses = (use for use in run.events("block_use") if use.during == said["receipt"]["call"])
    require(any(press_behind(run, run.origin(use.seq)) for use in uses), "It pressed no input.")


@CHECK.rule
def snapshot_restore(gate: GateBundle) -> None:
    """The command line takes a snapshot and restores it."""
    taken = gate.snapshot(names.READY)
    require(gate.printed(names.SNAPSHOT)["sha256"] == taken.sha256, "Another snapshot was taken.")
    gate.printed(names.RESTORE)
    require_restored(gate.intact(names.SETUP_RUN), taken)


@CHECK.rule
def test_mod_load(gate: GateBundle) -> None:
    """The server says that its audit is on."""
    audit = receipted(gate.intact(names.SETUP_RUN), gate.printed(names.LAB_BOOT))["audit"]
    require(audit == "on", f"The audit is {audit}.")


@CHECK.rule
def calibration(gate: GateBundle) -> str:
    """The ticks from a press to each output are recorded, and are those of the log."""
    measured = calibrate(gate.passing(names.RUN))
    require(measured, "The run has no output to measure.")
    require(gate.printed(names.CALIBRATION) == measured, "The record differs from the log.")
    return f"Ticks from press to output: {json.dumps(measured)}."


@CHECK.rule
def version_lock(gate: GateBundle) -> str:
    """Each lab ran the recorded jars, and the server reports the recorded versions."""
    lock = gate.read(f"/{BEFORE}", Provenance)
    for role in ROLES:
        jars = gate.lab(role).jars
        require(locked := jars.keys() & lock.jars.keys(), f"The {role} lab has no recorded jar.")
        for name in sorted(locked):
            require(jars[name] == lock.jars[name], f"The {role} lab ran another {name}.")
    server = receipted(gate.intact(names.SETUP_RUN), gate.printed(names.LAB_BOOT))
    for key, wanted in (("version", lock.code["version"]), ("minecraft", lock.minecraft)):
        require(server[key] == wanted, f"The server's {key} is {server[key]}, not {wanted}.")
    return f"Tickproof {server['version']} for Minecraft {server['minecraft']}, in every lab."


@CHECK.rule
def all_indexed(gate: GateBundle) -> None:
    """The index hashes every file of these tests."""
    gate.printed(names.CALIBRATION)
    for name in evidence_files(gate.folder / gate.full_name("")):
        require(gate.has(name), f"{gate.full_name(name)} is not in the index.")
