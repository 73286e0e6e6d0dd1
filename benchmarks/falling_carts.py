"""A steady load of audit events: carts that fall from the sky, each sampled on every tick."""

from tickproof.client import Client

CART = "minecraft:chest_minecart"
TICKS = 400
"""How long they fall. None reaches the bottom of the world in that time."""

_SKY = {"corner": (0, -64, 0), "opposite": (255, 319, 255)}
_PER_ROW = 128


def prepare(client: Client, watched_type: str = CART) -> None:
    """Load and watch the sky, frozen."""
    client.call("load", _SKY)
    regions = [{"name": "sky", **_SKY, "blocks": False}]
    client.batch([("freeze", {}), ("watch", {"regions": regions, "entity_types": [watched_type]})])


def release(client: Client, carts: int) -> None:
    """Replace the carts with so many new ones, too far apart to touch."""
    cells = (divmod(index, _PER_ROW) for index in range(carts))
    entities = [f'{{id:"{CART}",Pos:[{2 * x}.5d,310d,{2 * z}.5d]}}' for x, z in cells]
    client.batch([("discard", {"types": [CART]}), ("spawn", {"entities": entities})])
