"""The options and result keys that the commands on users' files share."""

from typing import TYPE_CHECKING, Annotated

from tickproof.operations.display import Document
from tickproof.operations.params import Arg

if TYPE_CHECKING:
    from tickproof.structures.report import Report

WithoutMobs = Annotated[
    bool, Arg("Leave out mobs and the other entities that sim lacks, and list them.")
]
DataVersion = Annotated[
    int | None, Arg("Read the file as this data version, whichever it names.", 1519, 4903)
]

REPORT = {
    "upgraded_from": "integer|null: the data version that saved it, if older than 26.2",
    "notes": "object[]: what was not carried over exactly, each with `what`, `count` and `pos`",
    "left_out": "object[]: the entities that `without_mobs` took out",
    "unmodelled": "object[]: what sim has no rules for",
    "invalid": "object[]: what Minecraft 26.2 does not have",
}


def report_in(result: Document) -> "Report":
    """Read the report back from a result that has the keys of `REPORT`."""
    import msgspec

    from tickproof.structures.report import Report

    return msgspec.convert(result, Report)
