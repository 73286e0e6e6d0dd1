"""Performs the toolchain gate on live labs. It judges nothing: `judge` does."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from threading import Event
from types import ModuleType

from tickproof.acceptance.bundle_writer import BundleWriter, new_bundle, now
from tickproof.acceptance.gate.agent_dev_capability import perform as agent_dev_capability
from tickproof.acceptance.gate.context import GateContext
from tickproof.acceptance.gate.fixture_map import perform as fixture_map
from tickproof.acceptance.gate.independent_test_mod import perform as independent_test_mod
from tickproof.acceptance.gate.player_context import perform as player_context
from tickproof.acceptance.gate.restore_fidelity import perform as restore_fidelity
from tickproof.acceptance.gate.smoke_fixture_validity import perform as smoke_fixture_validity
from tickproof.acceptance.gate.trace_persistence import perform as trace_persistence
from tickproof.errors import BadInput
from tickproof.fixtures.fixture import Fixture
from tickproof.formats.bundle import ERROR
from tickproof.formats.gate import MANIFEST, ROLES, UNAUDITED, GateManifest
from tickproof.labs import Lab, LabOptions
from tickproof.labs.engine import Progress, load_engine
from tickproof.labs.ports import DEFAULT_RANGE
from tickproof.tasks.observe.agents.reference import logger_jar, logger_of

_IN_ALL_LABS = (fixture_map, restore_fidelity, independent_test_mod)
_SIDE_BY_SIDE = (
    (agent_dev_capability,),
    (player_context, trace_persistence, smoke_fixture_validity),
)
"""The first use only the experiment lab, the others only the source."""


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
    ports = options.port_range or DEFAULT_RANGE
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
            context = GateContext(fixture, _start_labs(running, out, fixture, options), out)
            _perform([_IN_ALL_LABS], context, progress)
            _perform(_SIDE_BY_SIDE, context, progress)


def _start_labs(
    running: ExitStack, out: BundleWriter, fixture: Fixture, options: LabOptions
) -> dict[str, Lab]:
    def start(role: str) -> Lab:
        chosen = replace(options, audit=role != UNAUDITED)
        return running.enter_context(
            out.within(f"labs/{role}").lab(f"gate-{role}", fixture, chosen)
        )

    with ThreadPoolExecutor() as pool:
        pool.submit(logger_jar, fixture)  # It is kept for the checks, which report any error.
        return dict(zip(ROLES, pool.map(start, ROLES), strict=True))


def _perform(
    lanes: Sequence[Sequence[ModuleType]], context: GateContext, progress: Progress
) -> None:
    interrupted = Event()

    def work_through(lane: Sequence[ModuleType]) -> None:
        for check in lane:
            if not interrupted.is_set():
                _perform_one(check.__name__.split(".")[-2], check.perform, context, progress)

    with ThreadPoolExecutor() as pool:
        try:
            list(pool.map(work_through, lanes))
        finally:
            interrupted.set()


def _perform_one(
    name: str, perform: Callable[[GateContext], None], context: GateContext, progress: Progress
) -> None:
    progress(f"Performing {name}")
    out = context.out.within(f"checks/{name}")
    with out.keeping_errors():
        perform(replace(context, out=out))
    if (out.dir / ERROR).exists():
        progress(f"{name} could not be finished: see {out.dir / ERROR}")
