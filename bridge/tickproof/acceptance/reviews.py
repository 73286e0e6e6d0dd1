"""The reviews that count for one digest."""

from pathlib import Path

from tickproof.errors import BadInput
from tickproof.formats.review import SIGN_OFF, Review, read_reviews


def standing_reviews(folder: Path, digest: str | None) -> dict[str, Review]:
    """Return the latest review of each item. Raises BadInput if one that counts is broken."""
    latest = {review.item: review for review in read_reviews(folder) if review.digest == digest}
    for review in latest.values():
        check_references(folder, review)
    return latest


def check_references(folder: Path, review: Review) -> None:
    """Refuse a review that cites what is not there, or that settles a question on nothing."""
    if review.decision == "resolved" and review.item != SIGN_OFF and not review.refs:
        raise BadInput(
            f"The review of {review.item} cites no evidence.",
            fix="Give --ref FILE or --ref FILE:LINE for what settles it.",
        )
    for ref in review.refs:
        if not _exists(folder, ref):
            raise BadInput(
                f"The review of {review.item} cites {ref}, which is not in {folder}.",
                fix="Name a file of that folder, as FILE or FILE:LINE.",
            )


def _exists(folder: Path, ref: str) -> bool:
    name, colon, line = ref.partition(":")
    path = (folder / name).resolve()
    if not (path.is_relative_to(folder.resolve()) and path.is_file()):
        return False
    if not colon:
        return True
    with path.open("rb") as file:
        return line.isdecimal() and 1 <= int(line) <= sum(1 for _ in file)
