"""The tools work end to end on this fixture, in the versions that are on record."""

import json

from tickproof.acceptance.assertions import press_behind, require_restored
from tickproof.acceptance.gate.framework import Gate, GateCheck, receipted
from tickproof.evidence.rules import require
from tickproof.formats.bundle import BEFORE, SERVER_LOG, Provenance, evidence_files
from tickproof.formats.gate import ROLES, SOURCE
from tickproof.tasks.run import TaskRun

CHECK = GateCheck(
    "smoke_fixture_validity", "Five smoke tests pass, in the versions that are on record."
)


def calibrate(run: TaskRun) -> dict[str, list[int]]:
    """For each of the fixture's outputs, list the ticks from each cause to its occurrence."""
    ticks: dict[str, list[int]] = {}
    for output in run.outputs():
        ticks.setdefault(output.name, []).append(output.event.time - output.origin.root.time)
    return ticks


@CHECK.part
def smoke_offline(gate: Gate) -> None:
    """`verify` passes a run with no server and no Java on the path."""
    said = gate.printed("smoke_offline")
    require(said["verdict"] == "pass", f"`verify` said {said['verdict']}.")
    require(said["digest"] == gate.passing("run").log.digest, "It verified another run.")


@CHECK.part
def lab_boot(gate: Gate) -> None:
    """Every server came up, and one answers over RCON."""
    for role in ROLES:
        require("Done (" in gate.text(f"/labs/{role}/{SERVER_LOG}"), f"The {role} lab did not.")
    receipted(gate.run_in(SOURCE, "setup"), gate.printed("lab_boot"))


@CHECK.part
def fake_player_mcp(gate: Gate) -> None:
    """The operator presses an input through MCP."""
    run, said = gate.intact("setup"), gate.printed("fake_player_mcp")
    receipted(run, said)
    uses = (use for use in run.events("block_use") if use.during == said["receipt"]["call"])
    require(any(press_behind(run, run.origin(use.seq)) for use in uses), "It pressed no input.")


@CHECK.part
def snapshot_restore(gate: Gate) -> None:
    """The command line takes a snapshot and restores it."""
    taken = gate.snapshot("ready.jsonl")
    require(gate.printed("snapshot")["sha256"] == taken.sha256, "Another snapshot was taken.")
    gate.printed("restore")
    require_restored(gate.intact("setup"), taken)


@CHECK.part
def test_mod_load(gate: Gate) -> None:
    """The server says that its audit is on."""
    audit = receipted(gate.intact("setup"), gate.printed("lab_boot"))["audit"]
    require(audit == "on", f"The audit is {audit}.")


@CHECK.part
def calibration(gate: Gate) -> str:
    """The ticks from a press to each output are recorded, and are those of the log."""
    measured = calibrate(gate.passing("run"))
    require(measured, "The run has no output to measure.")
    require(gate.printed("calibration") == measured, "The record differs from the log.")
    return f"Ticks from press to output: {json.dumps(measured)}."


@CHECK.part
def version_lock(gate: Gate) -> str:
    """Each lab ran the recorded jars, and the server reports the recorded versions."""
    lock = gate.read(f"/{BEFORE}", Provenance)
    for role in ROLES:
        jars = gate.lab(role).jars
        require(locked := jars.keys() & lock.jars.keys(), f"The {role} lab has no recorded jar.")
        for name in sorted(locked):
            require(jars[name] == lock.jars[name], f"The {role} lab ran another {name}.")
    server = receipted(gate.intact("setup"), gate.printed("lab_boot"))
    for key, wanted in (("version", lock.code["version"]), ("minecraft", lock.minecraft)):
        require(server[key] == wanted, f"The server's {key} is {server[key]}, not {wanted}.")
    return f"Tickproof {server['version']} for Minecraft {server['minecraft']}, in every lab."


@CHECK.part
def all_indexed(gate: Gate) -> None:
    """The index hashes every file of these tests."""
    gate.printed("calibration")
    for name in evidence_files(gate.folder / gate.full_name("")):
        require(gate.has(name), f"{gate.full_name(name)} is not in the index.")
