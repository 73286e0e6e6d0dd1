"""Making a fixture from a user's own build."""

from pathlib import Path
from typing import Annotated

from tickproof.errors import BadInput
from tickproof.formats.block_states import short
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns
from tickproof.operations.structure_params import REPORT, DataVersion, WithoutMobs, report_in

_BUSES_SHOWN = 12


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{short(name)} ({count})" for name, count in counts.items())


def _show(result: Document) -> Lines:
    yield (
        f"Fixture {result['fixture']} is in {result['dir']}. Blocks: {result['blocks']}, "
        f"entities: {result['entities']}, inputs: {len(result['inputs'])}, "
        f"lamps: {len(result['output_pins'])}."
    )
    report = report_in(result)
    yield from report.history()
    if buses := result["buses"]:
        yield "These may be buses, from the lowest bit up. Correct or rename them in spec.json:"
        yield Table(("bus", "pins"), [(it["name"], it["pins"]) for it in buses[:_BUSES_SHOWN]])
        if len(buses) > _BUSES_SHOWN:
            yield f"And {len(buses) - _BUSES_SHOWN} more."
    if not result["blocks_watched"]:
        yield "It is too large to watch whole. To audit its blocks, give the spec smaller regions."
    if missing := result["missing_chunks"]:
        yield f"Chunks of the box that the save lacks, taken as empty: {missing}."
    yield f"Player data left out: {_counts(result['stripped']) or 'none'}."
    if commands := result["command_blocks"]:
        yield "It holds command blocks. Read them before you run it on the real game:"
        rows = [(short(it["id"]), it["pos"], it["command"]) for it in commands]
        yield Table(("block", "pos", "command"), rows)
    if obstacles := list(report.obstacles()):
        yield from obstacles
        yield report.ways_out()
    else:
        yield "sim models all of its blocks and entities."


_IMPORTED = returns(
    **keys("string", "fixture dir sha256"),
    **keys("integer", "blocks entities data_version missing_chunks"),
    **keys("object[]", "inputs output_pins buses command_blocks"),
    blocks_watched="boolean",
    stripped="object",
    not_modelled="object",
    **REPORT,
)


@operation(
    "fixture.import",
    group="fixtures",
    writes=True,
    examples=[
        "fixture import saves/Doors --corner 0 60 0 --opposite 12 70 8 --out door",
        "fixture import door.litematic --out door",
    ],
    show=_show,
)
def fixture_import(
    _context: Context,
    source: Annotated[
        Path, Arg("A save's folder, a world ZIP, or a structure file of any format.")
    ],
    *,
    out: Annotated[Path, Arg("The new fixture's folder.")],
    corner: Annotated[tuple[int, int, int] | None, Arg("One corner of the box in a save.")] = None,
    opposite: Annotated[tuple[int, int, int] | None, Arg("The opposite corner, included.")] = None,
    dimension: Annotated[str, Arg("The box's dimension.")] = "minecraft:overworld",
    origin: Annotated[
        tuple[int, int, int] | None,
        Arg("Where its lowest corner goes. Default: where it was, or 0 0 0 for a structure."),
    ] = None,
    name: Annotated[str | None, Arg("The fixture's name. Default: from the source's.")] = None,
    without_mobs: WithoutMobs = False,
    data_version: DataVersion = None,
) -> Annotated[Document, _IMPORTED]:
    """Make a fixture from a box of a save, or from a structure.

    It brings older data up to 26.2, names inputs and lamps from signs, strips player data, and says
    what sim cannot run. The source is never written, and the same input gives the same bytes.
    """
    from tickproof.fixtures.importing import import_fixture
    from tickproof.formats.spec import Box

    if (corner is None) != (opposite is None):
        raise BadInput("The box has only one corner.", fix="Pass both --corner and --opposite.")
    box = Box(corner, opposite) if corner and opposite else None
    made = import_fixture(
        source,
        out,
        box=box,
        dimension=dimension,
        origin=origin,
        name=name,
        without_mobs=without_mobs,
        data_version=data_version,
    )
    return {key: it for key, it in vars(made).items() if key != "report"} | vars(made.report)
