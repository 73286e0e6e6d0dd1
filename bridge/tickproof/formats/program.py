"""A program: what is loaded into a fixture's machine before a run."""

import json
from collections import Counter
from typing import Annotated, Any, ClassVar

import msgspec

from tickproof.formats.typed import Mistake, namespaced


class Typed(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Part of a file that people write by hand, in which a misspelt key is an error."""


class Item(Typed):
    """A stack in a slot."""

    slot: int
    id: str
    count: Annotated[int, msgspec.Meta(ge=1, le=99)] = 1
    components: dict[str, Any] | str | None = None
    """Data components, as a JSON object or as the SNBT of a compound."""

    def __post_init__(self) -> None:
        self.id = namespaced(self.id)
        if isinstance(self.components, dict) and _holds_null(self.components):
            raise Mistake("a component holds null, which NBT does not have", "Leave that key out.")

    def logged(self) -> dict[str, Any]:
        """This stack as the audit log gives it, with its components as canonical SNBT."""
        stack = {"slot": self.slot, "id": self.id, "count": self.count}
        components = _canonical(self.components) if self.components else "{}"
        return stack if components == "{}" else {**stack, "components": components}


class Inventory(Typed):
    """What a cart or a container holds."""

    items: list[Item] = []

    def __post_init__(self) -> None:
        for slot, uses in Counter(item.slot for item in self.items).items():
            if uses > 1:
                raise Mistake(
                    f"slot {slot} is used {uses} times", "Give each item a slot of its own."
                )

    def logged(self) -> list[dict[str, Any]]:
        """These items as the audit log gives them."""
        return [item.logged() for item in sorted(self.items, key=lambda item: item.slot)]


class Program(Typed):
    """Carts, container contents and block states. The fixture's spec says where each goes."""

    VERSION: ClassVar = 1

    version: int = VERSION
    carts: list[Inventory] = []
    tick_order: list[int] | None = None
    """The carts' indices in the order in which they tick. Default: as listed."""
    containers: dict[str, Inventory] = {}
    """Contents, by the name that the spec gives the container."""
    blocks: dict[str, str] = {}
    """Block states, by the name that the spec gives the block."""

    def __post_init__(self) -> None:
        self.blocks = {name: namespaced(state) for name, state in self.blocks.items()}
        if self.tick_order is not None and sorted(self.tick_order) != list(range(len(self.carts))):
            raise Mistake(
                "tick_order does not name each cart once",
                f"List each index from 0 to {len(self.carts) - 1} once, or leave tick_order out.",
            )

    def carts_in_tick_order(self) -> list[Inventory]:
        """The carts in the order in which they are added to the world."""
        return (
            self.carts
            if self.tick_order is None
            else [self.carts[index] for index in self.tick_order]
        )

    def encode(self) -> bytes:
        """The file's bytes, which are the same on every system."""
        document = {"version": self.version, **msgspec.to_builtins(self)}
        return (json.dumps(document, indent=2) + "\n").encode()


def _canonical(components: dict[str, Any] | str) -> str:
    from tickproof import nbt  # loads numpy, which most programs do not need

    # JSON is valid SNBT, so both spellings go through one parser.
    parsed = nbt.parse_compound(
        components if isinstance(components, str) else json.dumps(components, ensure_ascii=False)
    )
    return nbt.canonical_snbt(
        nbt.Compound({_component_id(key): value for key, value in parsed.items()})
    )


def _component_id(key: str) -> str:
    return f"!{namespaced(key[1:])}" if key.startswith("!") else namespaced(key)


def _holds_null(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_null, value.values() if isinstance(value, dict) else value))
    return value is None
