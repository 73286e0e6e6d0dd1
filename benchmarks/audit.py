"""A tick with the audit on, beside the same tick with the audit off."""

from collections.abc import Callable, Iterator

from benchmarks import falling_carts
from benchmarks.measure import ROM, Row, alternate, pipelined, running_lab, seconds
from tickproof.client import Client

CARTS, PRESS_INTERVAL = 5, 275
"""As in the five-cart recording of the real game."""
UNWATCHED, UNWATCHED_TICKS = 1000, 20


def rows() -> Iterator[Row]:
    """The ROM, whose carts are logged, and carts of a type that is not watched."""
    pairs = _on_and_off(_rom_tick, rom=True, warm_up=150, turns=51)
    yield Row("A tick of the ROM with the audit on", "The audit off", 2, pairs)
    pairs = _on_and_off(_unwatched_tick, rom=False, warm_up=15, turns=41)
    yield Row(f"A tick of {UNWATCHED:,} unwatched carts", "The audit off", 1.05, pairs)


def _on_and_off(
    tick: Callable[[Client], float], *, rom: bool, warm_up: int, turns: int
) -> list[tuple[float, float]]:
    with (
        running_lab(rom=rom) as audited,
        running_lab(rom=rom, audit=False) as plain,
        audited.client() as on,
        plain.client() as off,
    ):
        return alternate(lambda: tick(on), lambda: tick(off), turns=turns, warm_up=warm_up)


def _rom_tick(client: Client) -> float:
    """The mean over a whole program, with the events of its calls."""
    x, y, z = ROM.spec.carts.pos
    cart = (
        f'{{id:"{falling_carts.CART}",Pos:[{x}d,{y}d,{z}d],Items:[{{id:"stone",Slot:0b,count:1}}]}}'
    )
    pipelined(client, [("spawn", {"entities": [cart] * CARTS}), ("step", {"ticks": 2})])
    press = [("use", {"pos": ROM.spec.inputs[0].pos}), ("step", {"ticks": PRESS_INTERVAL})]
    return seconds(lambda: pipelined(client, press * CARTS)) / (CARTS * PRESS_INTERVAL)


def _unwatched_tick(client: Client) -> float:
    falling_carts.prepare(client, watched_type="minecraft:hopper_minecart")
    falling_carts.release(client, UNWATCHED)
    return seconds(lambda: client.call("step", {"ticks": UNWATCHED_TICKS})) / UNWATCHED_TICKS
