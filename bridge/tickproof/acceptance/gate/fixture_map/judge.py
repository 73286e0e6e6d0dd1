"""The rules of `fixture_map`."""

import re

from tickproof.acceptance import integrity
from tickproof.acceptance.gate import fixture_map as names
from tickproof.acceptance.gate.framework import GateBundle, GateCheck, value_of
from tickproof.evidence.rules import Missing, NotApplicable, Unmet, require
from tickproof.evidence.states import StateChain
from tickproof.formats.bundle import BEFORE, Provenance
from tickproof.formats.gate import ROLES, SOURCE

CHECK = GateCheck(names.NAME, "The fixture is the pinned one, and comes up the same every time.")

_BRANCH = re.compile(r"/(main|master|head|heads|latest|trunk)/", re.IGNORECASE)
_CARPET = "mods/carpet.jar"


@CHECK.rule
def immutable_url(gate: GateBundle) -> None:
    """The world's URL is HTTPS and names no branch."""
    if (archive := gate.spec.world.archive) is None:
        raise NotApplicable("The fixture's world is a bundled structure, which has no URL.")
    require(archive.url.startswith("https://"), f"{archive.url} is not HTTPS.")
    require(not _BRANCH.search(archive.url), f"{archive.url} names a branch, which can move.")


CHECK.rule(integrity.cold_download)


@CHECK.control("fetch")
def wrong_hash(gate: GateBundle) -> None:
    """A download with one bit changed is refused."""
    said = gate.refusal(names.WRONG_HASH)
    require("hash_mismatch" in said, "It was refused, but not for its hash.")


@CHECK.rule
def carpet_pinned(gate: GateBundle) -> None:
    """Each lab has the pinned build of Carpet."""
    if gate.manifest.engine == gate.engine() == "sim":
        raise NotApplicable("Only the real game has Carpet.")
    if (pin := gate.read(f"/{BEFORE}", Provenance).jars.get(_CARPET)) is None:
        raise Missing("No build of Carpet is pinned.")
    for role in ROLES:
        require(gate.lab(role).jars.get(_CARPET) == pin, f"The {role} lab lacks the pinned Carpet.")


@CHECK.rule
def equal_inits(gate: GateBundle) -> str:
    """Three inits give the same state and tick order, UUIDs aside, and it is not empty."""
    runs = [gate.run_in(SOURCE, name) for name in names.INITS]
    require(len({run.log.digest for run in runs}) == len(runs), "The inits are not distinct runs.")
    states = {next(iter(StateChain(run.folder.dir))).sha256 for run in runs}
    require(len(states) == 1, "The inits differ in their state or tick order.")
    ready = next(runs[0].events("keyframe")).data
    require(ready["frozen"] and ready["blocks"], "The ready state is empty or not frozen.")
    require(len(ready["entities"]) >= len(runs[0].program.carts), "Carts are missing.")
    totals = f"{len(ready['blocks'])} blocks and {len(ready['entities'])} entities"
    return f"{len(runs)} inits gave the same {totals}, in the same order."


@CHECK.rule
def no_early_output(gate: GateBundle) -> None:
    """Left alone after an init, the machine gives no output."""
    for name in names.INITS:
        run = gate.intact(name)
        idle = value_of(run, names.IDLE_CALL.format(init=name))
        require(idle["ticks"], f"No time passed in {name}.")
        for output in run.outputs():
            raise Unmet(f"In {name}, the output `{output.name}` came by itself.")


@CHECK.rule
def faces_input(gate: GateBundle) -> None:
    """After an init the operator looks at the input."""
    spec = gate.spec
    if spec.ready.faces is None:
        raise NotApplicable("The spec names no input for the operator to face.")
    for name in names.INITS:
        view = value_of(gate.intact(name), names.VIEW_CALL.format(init=name))["view"]
        facing = tuple(view.get("pos", ())) == spec.input(spec.ready.faces).pos
        require(facing, f"In {name} the operator does not face `{spec.ready.faces}`.")


@CHECK.rule
def no_command_blocks(gate: GateBundle) -> None:
    """No lab's world has a command block in a loaded chunk."""
    for role in ROLES:
        world = gate.snapshot(names.BUILT.format(role=role))
        for kind in (*(it.state for it in world.blocks), *(it.type for it in world.entities)):
            require("command_block" not in kind, f"The {role} lab has a {kind}.")


@CHECK.rule
def reproducible_build(gate: GateBundle) -> None:
    """The world is built to the same blocks in every lab."""
    worlds = {role: gate.snapshot(names.BUILT.format(role=role)) for role in ROLES}
    for role, world in worlds.items():
        require(world.meta.instance == gate.lab(role).instance, f"That is not the {role} lab's.")
        require(world.blocks, f"The {role} lab's world is empty.")
        require(world.blocks == worlds[SOURCE].blocks, f"The {role} lab has other blocks.")
