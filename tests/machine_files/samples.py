"""Small test files of our own, written where a test wants them."""

import json

from tickproof import nbt

LAMP = {"id": "redstone_lamp", "properties": {"lit": True}}


def write_json(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))
    return path


def check(at, pos, block):
    return {"at": at, "do": "assert", "checks": [{"pos": pos, "is": block}]}


def place(at, pos, block):
    return {"at": at, "do": "place", "pos": pos, "block": block}


def flint(folder, name, *timeline, **rest):
    return write_json(folder / f"{name}.json", {"name": name, "timeline": timeline, **rest})


def lamp_test(folder, name, *checks):
    """A redstone block lights the lamp at 2 1 0 in tick 3, through a repeater."""
    return flint(
        folder,
        name,
        {"at": 0, "do": "fill", "region": [[0, 0, 0], [2, 0, 0]], "with": {"id": "stone"}},
        place(0, [1, 1, 0], {"id": "repeater", "facing": "west"}),
        place(0, [2, 1, 0], "redstone_lamp"),
        place(1, [0, 1, 0], {"id": "minecraft:redstone_block"}),
        *checks,
    )


def structure(path, blocks, entities=(), data_version=4556):
    """`blocks` maps a position to a state, or to a state and its SNBT."""
    listed = [
        nbt.Block(pos, f"minecraft:{state}", *map(nbt.parse_snbt, data))
        for pos, given in blocks.items()
        for state, *data in [[given] if isinstance(given, str) else given]
    ]
    size = tuple(max(axis) + 1 for axis in zip(*blocks, strict=True))
    path.parent.mkdir(parents=True, exist_ok=True)
    nbt.save_structure(nbt.Structure(size, tuple(listed), tuple(entities), data_version), path)
    return path


def marker(mode, message=""):
    return f"test_block[mode={mode}]", f'{{mode:"{mode}",message:"{message}"}}'


def delay_line(end="accept", facing="west"):
    """Power reaches the block at 2 1 0 in tick 8. The accept block at 4 1 0 never has any."""
    return {
        (0, 1, 0): marker("start"),
        (1, 0, 0): "stone",
        (1, 1, 0): f"repeater[delay=4,facing={facing}]",
        (2, 1, 0): marker(end, "too soon"),
        (4, 1, 0): marker("accept"),
    }


def gametest(folder, name, blocks=None, **settings):
    path = structure(folder / f"{name}.snbt", blocks or delay_line())
    if settings:
        instance = {"type": "minecraft:block_based", "structure": f"demo:{name}", "max_ticks": 20}
        write_json(folder / f"{name}.json", instance | settings)
    return path
