"""Downloads the world, looks at what each lab built, and initialises three times."""

from tickproof.acceptance.gate import fixture_map as names
from tickproof.acceptance.gate.context import GateContext, performs
from tickproof.acceptance.mirror import download_cold, mirror_of
from tickproof.fixtures.world import fetch
from tickproof.formats.gate import SOURCE
from tickproof.labs.downloads import fetch_pinned

_IDLE_TICKS = 100


@performs(names.NAME)
def perform(context: GateContext) -> None:
    """This must run before the other checks, while the labs are as `up` left them."""
    for role, lab in context.labs.items():
        with lab.client() as client:
            context.snapshot(client, names.BUILT.format(role=role))
    download_cold(context.out, context.fixture, context.labs[SOURCE].options.engine)
    out, world = context.out, fetch(context.fixture)
    content = world.path.read_bytes()
    with mirror_of(content[:-1] + bytes([content[-1] ^ 1])) as url:
        out.attempt(names.WRONG_HASH, fetch_pinned, [], world.sha256, cold=True, mirrors=[url])
    operator = context.fixture.spec.operator
    for name in names.INITS:
        with context.run(SOURCE, name) as client:
            looking = {"who": operator.name, "range": operator.reach}
            client.call("player", looking, call_id=names.VIEW_CALL.format(init=name))
            client.call("step", {"ticks": _IDLE_TICKS}, call_id=names.IDLE_CALL.format(init=name))
