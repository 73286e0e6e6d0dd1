"""The rules of `evidence_integrity`."""

from pathlib import Path

from tickproof.acceptance import integrity
from tickproof.acceptance.gate.framework import GateBundle, GateCheck
from tickproof.evidence.rules import Missing, NotApplicable, require
from tickproof.files import sha256_tree
from tickproof.formats.bundle import BEFORE, FIXTURE, SOURCE_WORLD, Provenance
from tickproof.formats.events import read_events
from tickproof.formats.gate import EXPERIMENT, LAB_FOLDER, ROLES, SOURCE
from tickproof.formats.run import AUDIT, SPEC

CHECK = GateCheck(
    "evidence_integrity", "The bundle is whole and its labs' own, and the inputs are untouched."
)


@CHECK.rule
def live_origin(gate: GateBundle) -> None:
    """The manifest fits its schema, and the evidence comes from live servers."""
    integrity.require_live(gate.manifest)


CHECK.rule(integrity.hashes)
CHECK.rule(integrity.no_secrets)


@CHECK.rule
def both_roles(gate: GateBundle) -> None:
    """The source and the experiment are servers of their own, each with a log from start to end."""
    require(len({gate.lab(role).instance for role in ROLES}) == len(ROLES), "Two labs are one.")
    for role in (SOURCE, EXPERIMENT):
        first, *_, last = read_events(*_audit_files(gate, role))
        started = first.type == "session_start" and first.data["instance"]
        require(started == gate.lab(role).instance, f"The {role} lab's log is not its own.")
        if last.type != "session_end":
            raise Missing(f"The {role} lab's log has no signed end.")


@CHECK.rule
def unique_ports(gate: GateBundle) -> str:
    """Every port is in the declared range, and belongs to one lab."""
    low, high = gate.manifest.port_range
    ports = [port for role in ROLES for port in gate.lab(role).ports]
    require(ports and len(set(ports)) == len(ports), "A port is used twice.")
    for port in ports:
        require(low <= port <= high, f"Port {port} is outside {low}-{high}.")
    return f"{len(ports)} different ports within {low}-{high}."


@CHECK.rule
def event_provenance(gate: GateBundle) -> str:
    """Every run is a piece of one lab's log, on this fixture, and a script drove it."""
    logs = {
        gate.lab(role).instance: b"".join(path.read_bytes() for path in _audit_files(gate, role))
        for role in (SOURCE, EXPERIMENT)
    }
    runs = gate.runs("/")
    for name in runs:
        run = gate.run(name).analysis
        whole = logs.get(run.info.instance if run.info else "", b"")
        for path in run.folder.audit_files():
            require(path.read_bytes() in whole, f"{name[1:]} is in no lab's log.")
        require(run.driver and run.driver.kind == "scripted", f"No script drove {name[1:]}.")
        if gate.has(f"{name}/{SPEC}"):
            same = gate.index[f"{name[1:]}/{SPEC}"] == gate.sha256(f"/{FIXTURE}/{SPEC}")
            require(same, f"{name[1:]} is of another fixture.")
    return f"{len(runs)} runs are pieces of the labs' logs. None needed a model."


CHECK.rule(integrity.inputs_unchanged)


@CHECK.rule
def source_world(gate: GateBundle) -> str:
    """The user's save has the same hash now as before and after the gate."""
    recorded = gate.read(f"/{BEFORE}", Provenance).inputs.get(SOURCE_WORLD)
    given = gate.source_world or gate.manifest.source_world
    if given is None and recorded is None:
        raise NotApplicable("No save was given. The fixture's world is among the inputs.")
    if given is None or recorded is None:
        raise Missing("The save was not hashed when the gate ran.")
    if not Path(given).is_dir():
        raise Missing(f"{given} cannot be hashed again. Name the save with --source-world.")
    require(sha256_tree(Path(given)) == recorded, f"{given} has changed since the gate began.")
    return f"{given} still has the hash {recorded}."


def _audit_files(gate: GateBundle, role: str) -> list[Path]:
    if not (files := gate.names(f"/{LAB_FOLDER.format(role=role)}/{AUDIT}")):
        raise Missing(f"The {role} lab's audit log was not kept.")
    return [gate.path(name) for name in sorted(files)]
