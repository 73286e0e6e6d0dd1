"""What the audit costs a tick, and how fast it writes."""

import statistics
from collections.abc import Callable, Iterator

from benchmarks import rain
from benchmarks.measure import ROM, Row, pipelined, running_lab, seconds
from tickproof.client import Client
from tickproof.formats.audit import audit_files

CARTS, PRESS_INTERVAL = 5, 275
"""As in the five-cart recording of the real game."""
UNWATCHED, UNWATCHED_TICKS, FALLING = 1000, 50, 500
TICK_TARGET_MICROS, NOISE, EVENTS_TARGET = 10, 0.05, 100_000


def rows() -> Iterator[Row]:
    """The ROM and a crowd of unwatched carts, each with the audit on and off; then a flood."""
    on, off = _on_and_off(_rom_tick, rom=True, warm_up=150, rounds=50)
    yield Row(
        f"Audit cost per tick, ROM with {CARTS} carts",
        f"{(on - off) * 1e6:.1f} µs",
        f"{TICK_TARGET_MICROS} µs",
        (on - off) * 1e6 <= TICK_TARGET_MICROS,
        f"a tick with the audit off: {off * 1e6:.1f} µs",
    )
    on, off = _on_and_off(_unwatched_tick, rom=False, warm_up=6, rounds=15)
    yield Row(
        f"A tick with {UNWATCHED:,} unwatched carts",
        f"{on * 1e6:,.0f} µs ({on / off - 1:+.0%})",
        f"the same, within {NOISE:.0%}",
        on <= off * (1 + NOISE),
        f"with the audit off: {off * 1e6:,.0f} µs",
    )
    yield _events_written()


def _on_and_off(
    tick_seconds: Callable[[Client], float], *, rom: bool, warm_up: int, rounds: int
) -> tuple[float, float]:
    """The two servers take turns, so that a drift in the machine's speed hits both."""
    with (
        running_lab(rom=rom) as audited,
        running_lab(rom=rom, audit=False) as plain,
        audited.client() as on,
        plain.client() as off,
    ):
        pairs = [(tick_seconds(on), tick_seconds(off)) for _ in range(warm_up + rounds)]
    with_audit, without = zip(*pairs[warm_up:], strict=True)
    return statistics.median(with_audit), statistics.median(without)


def _rom_tick(client: Client) -> float:
    """The mean over a whole program, with the events of its calls."""
    x, y, z = ROM.spec.carts.pos
    cart = f'{{id:"{rain.CART}",Pos:[{x}d,{y}d,{z}d],Items:[{{id:"stone",Slot:0b,count:1}}]}}'
    pipelined(client, [("spawn", {"entities": [cart] * CARTS}), ("step", {"ticks": 2})])
    press = [("use", {"pos": ROM.spec.inputs[0].pos}), ("step", {"ticks": PRESS_INTERVAL})]
    return seconds(lambda: pipelined(client, press * CARTS)) / (CARTS * PRESS_INTERVAL)


def _unwatched_tick(client: Client) -> float:
    rain.prepare(client, watched_type="minecraft:hopper_minecart")
    rain.release(client, UNWATCHED)
    return seconds(lambda: client.call("step", {"ticks": UNWATCHED_TICKS})) / UNWATCHED_TICKS


def _events_written() -> Row:
    with running_lab() as lab, lab.client() as client:
        rain.prepare(client)
        times = []
        for _ in range(4):
            rain.release(client, FALLING)
            times.append(seconds(lambda: client.call("step", {"ticks": rain.TICKS})))
        with audit_files(lab.dir / "audit")[0].open("rb") as log:
            written = sum(b'"type":"entity_sample"' in line for line in log)
    dropped = len(times) * FALLING * rain.TICKS - written
    rate = FALLING * rain.TICKS / statistics.median(times[1:])
    return Row(
        "Audit events written, game included",
        f"{rate:,.0f}/s, {dropped} dropped",
        f"{EVENTS_TARGET:,}/s, none dropped",
        rate >= EVENTS_TARGET and not dropped,
    )
