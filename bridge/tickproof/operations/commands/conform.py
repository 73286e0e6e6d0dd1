"""Holds an engine to recordings of the game, and makes such recordings."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from tickproof.formats.block_states import short
from tickproof.operations.common_params import AcceptEula, Engine
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns


def _describe(change: Document | None) -> str:
    if change is None:
        return "no change"
    if change["kind"] == "entity_removed":
        return "removed"
    if change["kind"] == "entity_moved":
        pos, velocity = (" ".join(map(repr, change[key])) for key in ("pos", "velocity"))
        return f"{short(change['entity_type'])} at {pos}, velocity {velocity}"
    return " -> ".join(short(change[key]) or "empty" for key in ("from", "to"))


def _show_results(result: Document) -> Lines:
    for case in result["cases"]:
        if divergence := case["divergence"]:
            yield f"{case['name']} failed in tick {divergence['tick']} at {divergence['place']}"
            yield f"  expected: {_describe(divergence['expected'])}"
            yield f"  actual:   {_describe(divergence['actual'])}"
        elif case["reason"]:
            yield f"{case['name']} is unsupported: {case['reason']}"
    counts = ", ".join(f"{result[key]} {key}" for key in ("passed", "failed", "unsupported"))
    yield f"{counts} on {result['engine']}"


_CONFORM_RESULT = returns(
    verdict="string",
    engine="string",
    **keys("integer", "passed failed unsupported"),
    cases="object[]",
)


@operation(
    "conform",
    group="acceptance",
    writes=False,
    examples=["conform cases/manifest.json", "conform cases/manifest.json --case 'door_*'"],
    show=_show_results,
)
def conform(
    context: Context,
    manifest: Annotated[Path, Arg("The JSON file that lists the cases.")],
    *,
    case: Annotated[Sequence[str], Arg("Only cases whose name or group fits this glob.")] = (),
    engine: Engine = "sim",
    accept_eula: AcceptEula = False,
) -> Annotated[Document, _CONFORM_RESULT]:
    """Replay recorded cases on a new lab, and report where each first diverges.

    A case that the engine cannot set up is unsupported. It blocks the verdict and never passes.
    """
    from tickproof.conformance.replay import load_cases, replay, temporary_world
    from tickproof.labs import LabOptions

    cases, results = load_cases(manifest, case), []
    options = LabOptions(engine, audit=False, accept_eula=accept_eula)
    with temporary_world(options, context.progress) as world:
        for number, loaded in enumerate(cases, 1):
            results.append(replay(world, loaded))
            context.progress(f"[{number}/{len(cases)}] {loaded.case.name}: {results[-1].status}")
    counts = Counter(result.status for result in results)
    return {
        "verdict": "fail" if counts["failed"] else "blocked" if counts["unsupported"] else "pass",
        "engine": world.engine,
        "passed": counts["passed"],
        "failed": counts["failed"],
        "unsupported": counts["unsupported"],
        "cases": results,
    }


def _show_recorded(result: Document) -> Lines:
    yield (
        f"Recorded {result['name']} on {result['engine']}: {result['events']} events "
        f"in {result['ticks']} ticks, listed in {result['manifest']}"
    )
    if left_out := result["blocks_left_out"]:
        yield f"{left_out} blocks near the box are not in the case. Widen it if they play a part."


_RECORD_RESULT = returns(
    **keys("string", "name engine manifest"), **keys("integer", "ticks events blocks_left_out")
)


@operation(
    "conform.record",
    group="acceptance",
    writes=True,
    needs="connection",
    examples=[
        (
            "conform record door --corner 0 64 0 --opposite 9 70 4 --ticks 40 "
            '--action "0 use 2 65 0" --out cases/manifest.json'
        )
    ],
    show=_show_recorded,
)
def record(
    context: Context,
    name: Annotated[str, Arg("The case's name: letters, digits, _ and -.")],
    *,
    corner: Annotated[tuple[int, int, int], Arg("One corner of a box around the whole machine.")],
    opposite: Annotated[tuple[int, int, int], Arg("The opposite corner, included.")],
    ticks: Annotated[int, Arg("How many ticks to record.", min=1, max=100_000)],
    out: Annotated[Path, Arg("The manifest to add the case to. It is made if missing.")],
    action: Annotated[
        Sequence[str], Arg('"TICK use X Y Z" or "TICK set X Y Z STATE", in world coordinates.')
    ] = (),
    ignore_entities: Annotated[bool, Arg("Leave entities out of the trace.")] = False,
) -> Annotated[object, _RECORD_RESULT]:
    """Capture a machine at rest, and what it then does, as a case for `conform`.

    The actions really happen in the lab, which is left frozen after the last tick.
    """
    from tickproof.conformance.record import RecordRequest, record_case
    from tickproof.nbt.box import Box

    request = RecordRequest(name, Box.between(corner, opposite), ticks, action, not ignore_entities)
    return record_case(context.client(), request, out)
