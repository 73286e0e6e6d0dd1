"""Performs the toolchain gate on live labs. It judges nothing: `judge` does."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from tickproof.acceptance.bundle_writer import BundleWriter, new_bundle, now
from tickproof.acceptance.gate.agent_dev_capability.perform import perform as agent_dev_capability
from tickproof.acceptance.gate.context import GateContext, Performer
from tickproof.acceptance.gate.fixture_map.perform import perform as fixture_map
from tickproof.acceptance.gate.independent_test_mod.perform import perform as independent_test_mod
from tickproof.acceptance.gate.player_context.perform import perform as player_context
from tickproof.acceptance.gate.restore_fidelity.perform import perform as restore_fidelity
from tickproof.acceptance.gate.smoke_fixture_validity.perform import (
    perform as smoke_fixture_validity,
)
from tickproof.acceptance.gate.trace_persistence.perform import perform as trace_persistence
from tickproof.acceptance.workers import Workers
from tickproof.errors import BadInput
from tickproof.fixtures.fixture import Fixture
from tickproof.formats.gate import LAB_FOLDER, MANIFEST, ROLES, UNAUDITED, GateManifest
from tickproof.labs import Lab, LabOptions
from tickproof.labs.engine import Progress, load_engine
from tickproof.labs.ports import default_range
from tickproof.tasks.observe.agents.reference import logger_jar, logger_of

_IN_ALL_LABS = (fixture_map, restore_fidelity, independent_test_mod)
_SIDE_BY_SIDE = (
    (agent_dev_capability,),
    (player_context, trace_persistence, smoke_fixture_validity),
)
"""Two queues that can run at once: one uses only the experiment lab, one only the source lab."""


def run_gate(
    folder: Path,
    fixture: Fixture,
    options: LabOptions,
    *,
    source_world: Path | None = None,
    progress: Progress = lambda _: None,
) -> None:
    """Write a bundle into a new folder. A check that cannot finish leaves its error there."""
    logger_of(fixture)
    if source_world and not source_world.is_dir():
        raise BadInput(f"{source_world} is not a folder.", fix="Give the folder of a save.")
    ports = options.port_range or default_range()
    options = replace(options, port_range=ports, carpet=options.engine != "sim")
    load_engine(options.engine).check(options)
    manifest = GateManifest(
        started=now(),
        engine=options.engine,
        port_range=ports,
        source_world=str(source_world.resolve()) if source_world else None,
    )
    with new_bundle(folder, fixture, options, source_world) as out, out.keeping_errors():
        out.write(MANIFEST, manifest)
        with ExitStack() as running:
            progress(f"Starting {len(ROLES)} labs on {options.engine}")
            labs = _start_labs(running, out, fixture, options)
            context = GateContext(fixture, labs, out, progress)
            _perform([_IN_ALL_LABS], context)
            _perform(_SIDE_BY_SIDE, context)


def _start_labs(
    running: ExitStack, out: BundleWriter, fixture: Fixture, options: LabOptions
) -> dict[str, Lab]:
    def start(role: str) -> Lab:
        chosen = replace(options, audit=role != UNAUDITED)
        folder = out.within(LAB_FOLDER.format(role=role))
        return running.enter_context(folder.lab(f"gate-{role}", fixture, chosen))

    with ThreadPoolExecutor() as pool:
        pool.submit(logger_jar, fixture)  # Fills the build cache; the checks report any error.
        return dict(zip(ROLES, pool.map(start, ROLES), strict=True))


def _perform(queues: Sequence[Sequence[Performer]], context: GateContext) -> None:
    workers = Workers(len(queues))

    def work_through(queue: Sequence[Performer]) -> None:
        for perform in queue:
            if not workers.stopping.is_set():
                perform(context)

    workers.map(work_through, queues)
