"""Captures a machine in a lab, and what it does, as a new case."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from tickproof import nbt
from tickproof.client import Client
from tickproof.conformance.playing import play, values_of
from tickproof.conformance.window import (
    MAX_CELLS,
    Call,
    Value,
    Window,
    entities_inside,
    shifted,
)
from tickproof.errors import BadInput
from tickproof.files import write_atomic
from tickproof.formats import typed
from tickproof.formats.conformance import VERSION, Action, Case, CaseManifest, Recording
from tickproof.nbt.box import Box
from tickproof.testing.clearing import box_args

_DATA_VERSION = 4903  # Minecraft 26.2
_TOLERANCE = 1e-6
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_ACTION = re.compile(
    r"(?P<tick>\d{1,9}) (?:use|(?P<set>set)) (?P<pos>(?:-?\d{1,9} ){2}-?\d{1,9})"
    r"(?(set) (?P<state>\S.*))"
)


@dataclass(frozen=True)
class RecordRequest:
    """What to record. Positions are in world coordinates."""

    name: str
    box: Box
    ticks: int
    actions: Sequence[str]
    entities: bool


@dataclass(frozen=True)
class Recorded:
    """A case that has been written."""

    name: str
    engine: str
    manifest: Path
    ticks: int
    events: int
    blocks_left_out: int
    """Blocks close around the box. The case replays without them."""


def record_case(client: Client, request: RecordRequest, manifest: Path) -> Recorded:
    """Freeze the lab, run the request there, and add the case to a manifest."""
    case = _case(request)
    window = Window(case.origin, request.box.size, entities=case.entities)
    if (cells := math.prod(window.box.size)) > MAX_CELLS:
        problem = f"The box and its margin have {cells:,} cells, and {MAX_CELLS:,} are the most."
        raise BadInput(problem, fix="Record a smaller part.")
    document = _open_manifest(case, manifest)
    client.call("load", box_args(window.box))
    _, state = values_of(client, [("freeze", {}), ("state", {})])
    _require_rest(client, state, request.box)

    reads = [("blocks", box_args(window.box) | {"nbt": True, "limit": MAX_CELLS})]
    blocks, *listings = values_of(client, reads + window.entity_reads(nbt=True))
    entities = [entity for entity in entities_inside(*listings) if not entity["vehicle"]]
    for entity in entities:
        window.number(entity["uuid"])
    case.first_id = entities[0]["id"] if entities else 1
    structure = nbt.Structure(
        request.box.size,
        _blocks(blocks, request.box),
        tuple(_entity(entity, window) for entity in entities),
        _DATA_VERSION,
    )

    ticks = [tick for tick in play(client, case, window) if tick.events]
    recording = Recording(
        format_version=VERSION, mc_version=state["minecraft"], engine=state["engine"], ticks=ticks
    )
    nbt.save_structure(structure, manifest.parent / case.structure)
    write_atomic(manifest.parent / case.trace, recording.encode())
    document["cases"].append(msgspec.to_builtins(case))
    write_atomic(manifest, json.dumps(document, indent=2) + "\n")
    events = sum(len(tick.events) for tick in ticks)
    left_out = len(blocks["blocks"]) - len(structure.blocks)
    return Recorded(case.name, recording.engine, manifest, case.ticks, events, left_out)


def _case(request: RecordRequest) -> Case:
    if not _NAME.fullmatch(request.name):
        fix = "Use up to 64 letters, digits, _ and -."
        raise BadInput(f"`{request.name}` cannot name a case and its files.", fix=fix)
    try:
        return Case(
            name=request.name,
            structure=f"structures/{request.name}.snbt",
            trace=f"traces/{request.name}.json.gz",
            placement="in-world",
            origin=request.box.low,
            ticks=request.ticks,
            actions=[_action(text, request.box) for text in request.actions],
            entities=request.entities,
            tolerance=_TOLERANCE,
        )
    except typed.Mistake as mistake:
        raise BadInput(f"Cannot record this: {mistake}.", fix=mistake.fix) from mistake


def _action(text: str, box: Box) -> Action:
    match = _ACTION.fullmatch(" ".join(text.split()))
    if not match:
        raise typed.Mistake(
            f"`{text}` is not an action", 'Write "TICK use X Y Z" or "TICK set X Y Z STATE".'
        )
    x, y, z = map(int, match["pos"].split())
    if not box.contains((x, y, z)):
        raise typed.Mistake(f"`{text}` is outside the box", "Use world coordinates inside it.")
    tick, cell = int(match["tick"]), shifted((x, y, z), box.low, -1)
    return Action(tick, set=cell, state=match["state"]) if match["set"] else Action(tick, use=cell)


def _open_manifest(case: Case, path: Path) -> Value:
    """Read the manifest as plain JSON, which keeps unknown keys. Refuse a name that is taken."""
    document: Value = {"version": VERSION, "cases": []}
    if path.exists():
        document = typed.parse_json(typed.read_bytes(path), path)
    names = [each.name for each in typed.convert(document, CaseManifest, path).cases]
    files = [path.parent / case.structure, path.parent / case.trace]
    if case.name in names or any(file.exists() for file in files):
        raise BadInput(f"{path} already has a case {case.name}.", fix="Choose another name.")
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
    return document


def _require_rest(client: Client, state: Value, box: Box) -> None:
    """Refuse pending updates, which a structure cannot hold. Only watched regions show them."""
    calls: list[Call] = [("observe", {})]
    if not state["watch"]["regions"] and not state["run"]:
        watch = {"regions": [{"name": "case", **box_args(box)}]}
        calls += [("watch", watch), ("observe", {}), ("watch", {"regions": []})]
    for value in values_of(client, calls):
        for update in value.get("pending", ()):
            if box.contains(update["pos"]):
                raise BadInput(
                    "The machine is not at rest: an update is pending at {} {} {}.".format(
                        *update["pos"]
                    ),
                    fix="Let it settle with `tickproof step`, and set it off with --action.",
                    code="wrong_state",
                )


def _blocks(listing: Value, box: Box) -> tuple[nbt.Block, ...]:
    return tuple(
        nbt.Block(
            shifted((x, y, z), box.low, -1),
            listing["palette"][index],
            _without(data[0], "x", "y", "z") if data else None,
        )
        for x, y, z, index, *data in listing["blocks"]
        if box.contains((x, y, z))
    )


def _entity(entity: Value, window: Window) -> nbt.Entity:
    data = _without(entity["nbt"], "Pos", "UUID")
    data["id"] = nbt.String(entity["type"])
    x, y, z = pos = window.relative(entity["pos"])
    return nbt.Entity(pos, (math.floor(x), math.floor(y), math.floor(z)), data)


def _without(snbt: str, *keys: str) -> nbt.Compound:
    data = nbt.parse_compound(snbt)
    return nbt.Compound({key: value for key, value in data.items() if key not in keys})
