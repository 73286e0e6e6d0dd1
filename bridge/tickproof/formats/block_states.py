"""Block states as the audit log spells them, such as `minecraft:lever[face=wall,powered=true]`."""

AIR = frozenset({"minecraft:air", "minecraft:cave_air", "minecraft:void_air"})


def block_id(state: str) -> str:
    """Return a state without its properties."""
    return state.partition("[")[0]


def properties(state: str) -> list[str]:
    """Return a state's properties, each as `name=value`."""
    return list(filter(None, state.rstrip("]").partition("[")[2].split(",")))


def short(state: str) -> str:
    """Return a state or an id without the game's own namespace."""
    return state.removeprefix("minecraft:")
