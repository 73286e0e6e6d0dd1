"""Changes to block states. A state is a compound of its `id` and its properties."""

from nbtlib.tag import Compound, String

from tickproof.structures.upgrade.editing import id_tag, name_of

_AXES = (("north", "south"), ("east", "west"))
_WALL_HEIGHTS = {"true": "low", "false": "none"}
_UPRIGHT_JIGSAWS = {"down": "down_south", "up": "up_north"}


def wall_heights(state: Compound) -> None:
    """A wall's side was there or not, and is now low, tall or none."""
    if name_of(state).endswith("_wall"):
        for side in (*_AXES[0], *_AXES[1]):
            if height := _WALL_HEIGHTS.get(state.get(side)):
                state[side] = String(height)


def wire_sides(state: Compound) -> None:
    """A wire's state now lists every side that it powers: a line's far end, and all of a dot."""
    joined = [any(state.get(side, "none") != "none" for side in axis) for axis in _AXES]
    for axis, is_crossed in zip(_AXES, reversed(joined), strict=True):
        for side in axis:
            if not is_crossed and state.get(side, "none") == "none":
                state[side] = String("side")


def jigsaw_orientation(state: Compound) -> None:
    """A jigsaw's facing gained a rotation."""
    if facing := state.pop("facing", None):
        state["orientation"] = String(_UPRIGHT_JIGSAWS.get(facing, f"{facing!s}_up"))


def water_cauldron(state: Compound) -> None:
    """A cauldron with water in it became a block of its own."""
    if state.get("level", "0") == "0":
        state.pop("level", None)
    else:
        state["id"] = id_tag("water_cauldron")


def creaking_heart(state: Compound) -> None:
    """A creaking heart was active or not, and now has three states."""
    if active := state.pop("active", None):
        state["creaking_heart_state"] = String("awake" if active == "true" else "uprooted")
