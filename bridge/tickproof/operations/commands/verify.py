"""Judging a run, and following its causes, from its files alone."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from tickproof.operations.common_params import RequireEngine
from tickproof.operations.context import Context
from tickproof.operations.declarations import Mcp
from tickproof.operations.display import Document, Lines, Table, stacks, verdict_line
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.series_view import show_series
from tickproof.operations.shapes import returns
from tickproof.operations.views import show_why

RunArgument = Annotated[Path, Arg("The run's folder.")]
ExpectOption = Annotated[str | None, Arg("The digest that was printed when the run closed.")]

_SHOWN_CHANGES = 10


def show_verification(result: Document) -> Lines:
    """What came out, any interference, each check and the verdict."""
    if result.get("carts"):
        rows = [
            (place, cart["out"]["time"], _cause(cart["out"]), _contents(cart))
            for place, cart in enumerate(result["carts"], 1)
        ]
        yield Table(("cart", "tick", "caused by", "contents"), rows)
        yield ""
    if results := result.get("results"):
        given = [(each["name"], each["time"], _cause(each), each["what"]) for each in results]
        yield Table(("output", "tick", "caused by", "result"), given)
        yield ""
    if changes := result.get("interference", [])[:_SHOWN_CHANGES]:
        edits = [(each["kind"], each["seq"], each["what"], _cause(each)) for each in changes]
        yield Table(("interference", "seq", "what", "caused by"), edits)
        yield ""
    if "rates" in result:
        yield from show_series(result)
    if "negatives" in result:
        rounds = [*result["runs"], *result["negatives"]]
        ran = [(it["name"], it["status"], it["caught_by"], it["reason"]) for it in rounds]
        ran += [(it["dir"], it["class"], None, it["reason"]) for it in result["failed_attempts"]]
        yield Table(("run", "status", "caught by", "reason"), ran)
        yield ""
    checks = [(check["name"], check["status"], check["reason"]) for check in result["checks"]]
    yield Table(("check", "status", "reason"), checks)
    yield ""
    if later := result.get("predates"):
        yield f"Not checked, since the run is older than these checks: {', '.join(later)}."
    if "volume" in result:
        yield from show_build(result)
    if "flags" in result:
        yield from _show_flags(result)
    if result["digest"]:
        yield f"Digest: {result['digest']}"
    yield verdict_line(result)
    yield from show_acceptance(result)


def show_build(result: Document) -> Lines:
    """Why a build failed, or else its measures, and whether it works at other positions."""
    if result["cause"]:
        yield result["cause"]
    if result["volume"] is not None:
        changed = "" if result["changed"] is None else f" Cells changed: {result['changed']}"
        yield f"Volume: {result['volume']}. Ticks: {result['ticks']}.{changed}"
    others = result.get("elsewhere") or []
    if failed := [it for it in others if it["verdict"] != "pass"]:
        if result["volume"] is not None:
            corner = " ".join(map(str, failed[0]["origin"]))
            yield f"It does not work with its corner at {corner}. {failed[0]['reason']}"
    elif others:
        yield f"It works at {len(others)} other positions."


def _show_flags(result: Document) -> Lines:
    flags = result["flags"].values()
    rows = [(it["name"], it["status"], it["reason"], _place(it["refs"])) for it in flags]
    yield Table(("flag", "status", "reason", "evidence"), rows)
    yield ""
    for flag in flags:
        if flag["status"] == "PENDING":
            yield from (f"To review, {item}: {text}" for item, text in flag["questions"].items())
    if driver := result["driver"]:
        yield f"Agent: {driver['kind']}, {driver['name']}"
    score = "none" if result["score"] is None else result["score"]
    yield f"Class: {result['class']}. Score: {score}"
    yield f"Result: {result['id']}"


def _place(refs: list[Document]) -> str | None:
    if not refs:
        return None
    return f"event {refs[0]['seq']}" if "seq" in refs[0] else str(refs[0]["file"])


def show_acceptance(result: Document) -> Lines:
    """Whether a stage of the chain is accepted, or else what it lacks."""
    if acceptance := result.get("acceptance"):
        yield "Accepted." if acceptance["accepted"] else "Not yet accepted. It lacks:"
        yield from (f"  {lack['reason']}" for lack in acceptance["lacks"])


def _contents(cart: Document) -> str:
    return "not read" if cart["items"] is None else stacks(cart["items"])


def _cause(origin: Document) -> str:
    if origin["origin"] == "call":
        return f"{origin['op']} {origin['call']}"
    return "nobody's call" if origin["origin"] == "foreign" else "unattributed"


@operation(
    "verify",
    group="evidence",
    mcp=Mcp("run"),
    writes=False,
    examples=["verify runs/first", "verify runs/first --expect DIGEST"],
    show=show_verification,
)
def verify(
    _context: Context,
    run: Annotated[
        Path, Arg("The folder of a run, a series, a gate bundle or a suite, or its pack.")
    ],
    *,
    expect: ExpectOption = None,
    require_engine: RequireEngine = None,
) -> Annotated[Document, returns("Judgement")]:
    """Recompute a run's verdict from its audit log and trace.

    This shows that the run is consistent. Anyone can write a consistent run with a new key, so
    give --expect to show also that it is the run that was closed.
    """
    from tickproof.acceptance.packs import opened
    from tickproof.acceptance.stages import judge

    with opened(run) as folder:
        return judge(folder, expect).requiring(require_engine).to_json()


@operation(
    "run.why", group="evidence", writes=False, examples=["run why runs/first 88"], show=show_why
)
def why(
    _context: Context,
    run: RunArgument,
    seq: Annotated[int, Arg("The event.", min=1)],
    *,
    limit: Annotated[int, Arg("The most links to give.", min=1)] = 1000,
) -> Annotated[Document, returns("why", op="string|null", root="integer", engine="string")]:
    """Follow an event's causes back to their root, in a run's folder and without a server."""
    from tickproof.evidence import Analysis

    analysis = Analysis.read(run)
    origin = analysis.origin(seq)
    chain = list(islice(analysis.why(seq), limit))
    return origin.to_json() | {
        "engine": origin.root.engine,
        "chain": [event.to_json() for event in chain],
        "truncated": chain[-1].seq != origin.root.seq,
    }
