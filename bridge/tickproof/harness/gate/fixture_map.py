"""Downloads the world, looks at what each lab built, and initialises three times."""

from tickproof.fixtures.world import fetch
from tickproof.formats.gate import SOURCE
from tickproof.harness.gate.bench import Bench
from tickproof.harness.mirror import download_cold, mirror_of
from tickproof.labs.downloads import fetch_pinned

_INITS = 3
_IDLE_TICKS = 100


def perform(bench: Bench) -> None:
    """Come first, while the labs are as `up` left them."""
    for role, lab in bench.labs.items():
        with lab.client() as client:
            bench.snapshot(client, f"built-{role}")
    download_cold(bench.out, bench.fixture, bench.labs[SOURCE].options.engine)
    world = fetch(bench.fixture)
    content = world.path.read_bytes()
    with mirror_of(content[:-1] + bytes([content[-1] ^ 1])) as url:
        bench.out.attempt("wrong_hash", fetch_pinned, [], world.sha256, cold=True, mirrors=[url])
    operator = bench.fixture.spec.operator
    for name in (f"init-{number}" for number in range(1, _INITS + 1)):
        with bench.run(SOURCE, name) as client:
            looking = {"who": operator.name, "range": operator.reach}
            client.call("player", looking, call_id=f"{name}-view")
            client.call("step", {"ticks": _IDLE_TICKS}, call_id=f"{name}-idle")
