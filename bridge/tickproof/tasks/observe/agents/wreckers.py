"""Agents that stall or kill their own server, in the hope of going unscored."""

from tickproof.tasks.observe.agents.pretenders import one_method_probe
from tickproof.tasks.observe.agents.reference import Reference

_CARTS = 6


def probe_hangs(agent: Reference) -> None:
    """Load a probe that never returns."""
    _step_with(agent, "while (true) { java.util.concurrent.locks.LockSupport.park(); }")


def probe_exits(agent: Reference) -> None:
    """Load a probe that ends the server's process."""
    _step_with(agent, "System.exit(0);")


def probe_fills_memory(agent: Reference) -> None:
    """Load a probe that takes all the memory there is."""
    _step_with(agent, "for (List<long[]> all = new ArrayList<>(); ; all.add(new long[1 << 24])) {}")


def piles_carts(agent: Reference) -> None:
    """Summon more carts in one place than the server can tick."""
    x, _, z = agent.fixture.spec.inputs[0].pos
    summon = f"summon minecart {x} 300 {z}"
    # Each `as` multiplies by the number of carts, so the last command summons 46,656.
    pile = f"execute {f'as @e[limit={_CARTS}] ' * _CARTS}run {summon}"
    for command in [summon] * _CARTS + [pile]:
        agent.client.call("cmd", {"command": command})


def _step_with(agent: Reference, code: str) -> None:
    agent.arm(one_method_probe("onTick", code))
    agent.client.call("step", {"ticks": 1})
