"""Reviews: named people's decisions on sealed evidence. Adding one does not change its digest."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal

import msgspec

from tickproof.formats import jsonl, typed
from tickproof.formats.jsonl import read_lines
from tickproof.formats.locks import LockedFile
from tickproof.formats.spec import Sha256

REVIEWS = "reviews.jsonl"
SIGN_OFF = "sign-off"
"""The item that stands for the evidence as a whole."""

Decision = Literal["resolved", "rejected", "pending"]


class Review(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One line of reviews.jsonl."""

    VERSION: ClassVar = 1

    version: int
    at: str
    reviewer: Annotated[str, msgspec.Meta(pattern=r"\S")]
    digest: Sha256
    item: str
    """SIGN_OFF, or a question that a flag has left open."""
    decision: Decision
    note: str
    refs: list[str]
    """The evidence for the decision, each `FILE` or `FILE:LINE`."""


def read_reviews(folder: Path) -> list[Review]:
    """Read a folder's reviews, oldest first. Raises BadInput at a line that is not a review."""
    path = folder / REVIEWS
    lines = read_lines(path) if path.is_file() else ()
    return [typed.parse(line.raw, Review, f"{path}:{line.number}") for line in lines]


def append_review(folder: Path, review: Review) -> None:
    """Add a review. Earlier ones stay in the file, even those that it overrules."""
    with LockedFile(folder / REVIEWS, f"the reviews of {folder}") as file:
        jsonl.append(file, msgspec.json.encode(review) + b"\n")
