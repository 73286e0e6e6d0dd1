"""Reading single blocks, and the bit that each shows."""

from collections.abc import Sequence

from tickproof.client import Client
from tickproof.errors import BadInput
from tickproof.formats import game_data
from tickproof.formats.block_states import block_id, properties
from tickproof.formats.spec import Pos
from tickproof.formats.typed import namespaced, suggest

# A copper bulb is both `lit` and `powered`, so the first of these that a block has is its bit.
_BIT_PROPERTIES = ("lit", "extended", "open", "powered", "power", "triggered")
_PISTONS = ("minecraft:piston", "minecraft:sticky_piston")
_MOVING = "minecraft:moving_piston"
_STRENGTHS = range(1, 16)


class BlockState(str):
    """A block's state as the game spells it, such as `minecraft:redstone_lamp[lit=true]`."""

    __slots__ = ()

    @property
    def id(self) -> str:
        """The block's id, such as `minecraft:redstone_lamp`."""
        return block_id(self)

    @property
    def properties(self) -> dict[str, str]:
        """The value of each property, as text."""
        return {name: value for name, _, value in (it.partition("=") for it in properties(self))}

    def matches(self, state: str | None = None, /, **wanted: str | int | bool) -> bool:
        """Compare with part of a state. Properties that are left out do not matter.

        Args:
            state: Such as `lever` or `lever[powered=true]`. Default: this block's id.
            wanted: More properties, such as `powered=True`.

        Returns:
            Whether this is that block, with all of those properties.

        Raises:
            BadInput: The game has no such block, or the block no such property or value.
        """
        part = BlockState(namespaced("".join((state or self.id).split())))
        given = part.properties | {name: str(value).lower() for name, value in wanted.items()}
        if part.id.startswith("minecraft:"):
            _require_known(part.id, given)
        return part.id == self.id and given.items() <= self.properties.items()


def _require_known(block: str, given: dict[str, str]) -> None:
    """A misspelt state would match nothing, and so pass any test that it must not match."""
    known = game_data.block_properties(block)
    if known is None:
        raise BadInput(f"There is no block {block}.", fix="Use a block id of Minecraft 26.2.")
    for name, value in given.items():
        if name not in known:
            fix = suggest(name, known, f"It has: {', '.join(known) or 'none'}.")
            raise BadInput(f"{block} has no property `{name}`.", fix=fix)
        if value not in known[name]:
            fix = f"Give one of: {', '.join(known[name])}."
            raise BadInput(f"`{name}` of {block} cannot be `{value}`.", fix=fix)


def read_cells(client: Client, cells: Sequence[Pos]) -> dict[Pos, BlockState]:
    """Read some blocks at one instant."""
    looks = [("blocks", {"corner": pos, "opposite": pos}) for pos in cells]
    palettes = (it["value"]["palette"] for it in client.batch(looks).value["results"])
    return {
        pos: BlockState(palette[0] if palette else "minecraft:air")
        for pos, palette in zip(cells, palettes, strict=True)
    }


def states_showing(bit: int, block: BlockState) -> list[str]:
    """List the states in which a block shows 0, or 1. Empty if it has no such property."""
    if block.id == _MOVING:
        return [f"{piston}[extended={_word(bit)}]" for piston in _PISTONS]
    name = next((it for it in _BIT_PROPERTIES if it in block.properties), None)
    if name == "power":
        return [f"{block.id}[power={strength}]" for strength in (_STRENGTHS if bit else [0])]
    return [f"{block.id}[{name}={_word(bit)}]"] if name else []


def bit_of(block: BlockState) -> int:
    """Tell whether a block is on. A piston that is retracting is not."""
    value = next((block.properties[it] for it in _BIT_PROPERTIES if it in block.properties), "0")
    return int(value not in {"0", "false"})


def _word(bit: int) -> str:
    return "true" if bit else "false"
