"""Downloads the world, looks at what each lab built, and initialises three times."""

from tickproof.acceptance.gate.context import GateContext
from tickproof.acceptance.mirror import download_cold, mirror_of
from tickproof.fixtures.world import fetch
from tickproof.formats.gate import SOURCE
from tickproof.labs.downloads import fetch_pinned

_INITS = 3
_IDLE_TICKS = 100


def perform(context: GateContext) -> None:
    """Come first, while the labs are as `up` left them."""
    for role, lab in context.labs.items():
        with lab.client() as client:
            context.snapshot(client, f"built-{role}")
    download_cold(context.out, context.fixture, context.labs[SOURCE].options.engine)
    world = fetch(context.fixture)
    content = world.path.read_bytes()
    with mirror_of(content[:-1] + bytes([content[-1] ^ 1])) as url:
        context.out.attempt("wrong_hash", fetch_pinned, [], world.sha256, cold=True, mirrors=[url])
    operator = context.fixture.spec.operator
    for name in (f"init-{number}" for number in range(1, _INITS + 1)):
        with context.run(SOURCE, name) as client:
            looking = {"who": operator.name, "range": operator.reach}
            client.call("player", looking, call_id=f"{name}-view")
            client.call("step", {"ticks": _IDLE_TICKS}, call_id=f"{name}-idle")
