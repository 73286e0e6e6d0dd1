"""The audit log's events: a page of them, or each one as it happens."""

import time
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

from tickproof.errors import BadInput
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.paging import Out, everything, footer, listing
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns
from tickproof.operations.views import event_row

_POLL_SECONDS = 0.5


def _show(result: Document) -> Lines:
    if "seq" in result:
        yield "{:>6}  {:>6}  {:<16}  {}".format(*event_row(result))
    if result.get("gap"):
        yield f"Some events are missing here: {result['gap']}"
    if "events" in result:
        rows = [[*event_row(event), event["cause"]] for event in result["events"]]
        yield Table(["seq", "time", "event", "what", "cause"], rows)
    yield from footer(result) if "seq" not in result else ()


@operation(
    "events",
    group="follow",
    writes=False,
    needs="connection",
    examples=["events --types entity_exit --types block_use", "events --follow --seconds 60"],
    show=_show,
)
def events(
    context: Context,
    *,
    follow: Annotated[
        bool, Arg("Print each new event as it happens; with --json, one document a line.")
    ] = False,
    seconds: Annotated[float | None, Arg("Stop following after this long.", min=0)] = None,
    out: Out = None,
    **args: Any,
) -> Annotated[Document | Iterator[Document], returns("events?", "Listing")]:
    """Audit events after a cursor, or as they happen."""
    if not follow and seconds is None:
        return listing(context, "events", args, out)
    if out:
        raise BadInput("--out does not go with --follow.", fix="Redirect the output instead.")
    limit = args.pop("limit", None)
    return islice(_followed(context, args, seconds), limit)


def _followed(context: Context, args: dict[str, Any], seconds: float | None) -> Iterator[Document]:
    from tickproof.client import Gap

    deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
    with context.client().subscribe(args.get("types"), args.get("uuid")) as subscription:
        # Subscribing comes first, so that nothing falls between the old events and the new.
        earlier = everything(context, "events", args)["events"] if "after" in args else []
        yield from earlier
        shown = earlier[-1]["seq"] if earlier else args.get("after", 0)
        while (left := deadline - time.monotonic()) > 0:
            event = subscription.next(min(left, _POLL_SECONDS))
            if isinstance(event, Gap):
                yield {"gap": {"first_seq": event.first_seq, "last_seq": event.last_seq}}
            elif event and event["seq"] > shown and _is_wanted(event, args):
                yield event


def _is_wanted(event: Document, args: dict[str, Any]) -> bool:
    """Apply the filters that a subscription lacks."""
    if "pos" in args and list(args["pos"]) != event["data"].get("pos"):
        return False
    return args.get("during") in (None, event["during"])
