"""A fixture's outputs as the log shows them, and the `outputs` check against its program."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.evidence.index import EventIndex, Origin
from tickproof.formats.events import Event
from tickproof.formats.program import Program
from tickproof.formats.run import PROGRAM
from tickproof.formats.spec import CartsOracle

Items = list[dict[str, Any]]


@dataclass(frozen=True)
class Output:
    """One occurrence, in the experiment, of an output that the fixture declares."""

    name: str
    event: Event
    origin: Origin

    def to_json(self) -> dict[str, Any]:
        """Return the output as `--json` prints it."""
        when = {"name": self.name, "seq": self.event.seq, "time": self.event.time}
        return when | self.origin.to_json()


@dataclass(frozen=True)
class Cart:
    """A cart that came out of the machine."""

    uuid: str
    index: int | None
    """Its place in the program; None if the experiment did not begin with it."""
    out: Output
    """The output that gives its place in the order."""
    readings: tuple[Output, ...]
    """The outputs at which its items were read. There should be one."""

    @property
    def items(self) -> Items | None:
        """What it held; None if that has not been read."""
        return self.readings[0].event.data.get("items") if self.readings else None


def observed_carts(
    outputs: Iterable[Output], oracle: CartsOracle, program: Program, loaded: list[str]
) -> list[Cart]:
    """List the carts in the order in which they came out. `loaded` is in tick order."""
    first: dict[str, Output] = {}
    readings: dict[str, list[Output]] = {}
    for output in outputs:
        uuid = str(output.event.data.get("uuid"))
        if output.name == oracle.order:
            first.setdefault(uuid, output)
        if output.name == oracle.contents:
            readings.setdefault(uuid, []).append(output)
    indices = dict(zip(loaded, program.tick_order or range(len(program.carts)), strict=False))
    return [
        Cart(uuid, indices.get(uuid), out, tuple(readings.get(uuid, ())))
        for uuid, out in first.items()
    ]


def check_carts(carts: list[Cart], program: Program, index: EventIndex, *, closed: bool) -> Check:
    """Check that each of the program's carts came out once, holding what it was given."""
    builder = CheckBuilder("outputs")
    for place, cart in enumerate(carts, 1):
        ref = index.ref(cart.out.event.seq)
        if cart.index is None:
            builder.fail(f"Cart {cart.uuid} came out, but is none of the program's.", ref)
        elif not cart.readings:
            builder.block(f"The log ends before the items of cart {place} are read.", ref)
        elif len(cart.readings) > 1:
            builder.fail(f"Cart {place} ended twice.", *_refs(cart.readings, index))
        elif cart.items != program.carts[cart.index].logged():
            reason = f"Cart {place} held other items than the program gave it."
            builder.fail(reason, *_refs(cart.readings, index), Ref(PROGRAM))
    if len(carts) < len(program.carts):
        note = builder.fail if closed else builder.block
        note(
            f"Only {len(carts)} of the program's {len(program.carts)} carts came out.", Ref(PROGRAM)
        )
    return builder.check(
        f"{counted(len(carts), 'cart')} came out once, with the program's items.",
        *_refs((cart.out for cart in carts), index),
    )


def _refs(outputs: Iterable[Output], index: EventIndex) -> Iterator[Ref]:
    return (index.ref(output.event.seq) for output in outputs)
