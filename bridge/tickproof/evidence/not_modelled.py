"""Where the embedded server reached a rule that it lacks: the `modelled` check."""

from collections.abc import Iterator

from tickproof.evidence.analysis import Analysis
from tickproof.evidence.checks import Check, CheckBuilder
from tickproof.evidence.wording import describe
from tickproof.formats.events import Event


def not_modelled(analysis: Analysis) -> list[Event]:
    """Return the run's `not_modelled` events from in or beside a watched region."""
    return [event for event in analysis.events("not_modelled") if event.data.get("watched")]


def reason_for(event: Event) -> str:
    """Say what was not modelled, and what to do about it."""
    return (
        f"At tick {event.time} {describe(event)}, which the embedded server does not model. "
        "Run this machine on the real game."
    )


def check_modelled(analysis: Analysis) -> Iterator[Check]:
    """Give a blocked `modelled` check if the real game could have differed, and else none."""
    if events := not_modelled(analysis):
        builder = CheckBuilder("modelled")
        for event in events:
            builder.block(reason_for(event), analysis.log.index.ref(event.seq))
        yield builder.check("")
