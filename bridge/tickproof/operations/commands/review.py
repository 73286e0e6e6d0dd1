"""Acceptance: signing off evidence, and packing it for someone else to check."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from tickproof.errors import BadInput
from tickproof.operations.commands.verify import ExpectOption, show_acceptance
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, verdict_line
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns

if TYPE_CHECKING:
    from tickproof.acceptance.judgement import Judgement

Folder = Annotated[Path, Arg("The folder of a run, a gate bundle or a suite.")]


def _show_review(result: Document) -> Lines:
    review = result["review"]
    yield f"{review['reviewer']}: {review['item']} is {review['decision']} for {review['digest']}"
    yield verdict_line(result)
    yield from show_acceptance(result)


@operation(
    "review",
    group="evidence",
    writes=True,
    examples=[
        "review runs/first --reviewer NAME --expect DIGEST",
        "review runs/mod --reviewer NAME --item agent_read_log.linkage --ref agent/logger.log",
    ],
    show=_show_review,
    exit_code=lambda _: 0,
)
def review(
    _context: Context,
    folder: Folder,
    *,
    reviewer: Annotated[str, Arg("Who has looked at the evidence.")],
    item: Annotated[str, Arg("A question that `verify` lists, or the whole.")] = "sign-off",
    decision: Annotated[
        Literal["resolved", "rejected", "pending"], Arg("`pending` takes a decision back.")
    ] = "resolved",
    ref: Annotated[Sequence[str], Arg("What settles it: FILE or FILE:LINE in the folder.")] = (),
    note: Annotated[str, Arg("Why.")] = "",
    expect: ExpectOption = None,
) -> Annotated[Document, returns("Judgement", review="object")]:
    """Sign off a digest, or settle a question that a pending flag has left open.

    Reviews are stored outside the sealed evidence, and the latest of each item counts. A review
    never turns a failed check into a pass. The exit code is 0 once it is recorded.
    """
    from tickproof.acceptance.reviews import check_references
    from tickproof.acceptance.stages import judge
    from tickproof.formats.review import Review, append_review

    if folder.is_file():
        raise BadInput(f"{folder} is a file.", fix="Unzip the pack, review it, and pack it again.")
    if not reviewer.strip():
        raise BadInput("A review needs a name.", fix="Give --reviewer NAME.")
    digest = _reviewable(judge(folder), item, decision, expect)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    entry = Review(Review.VERSION, now, reviewer.strip(), digest, item, decision, note, list(ref))
    check_references(folder, entry)
    append_review(folder, entry)
    return {**judge(folder).to_json(), "review": entry}


def _reviewable(judgement: "Judgement", item: str, decision: str, expect: str | None) -> str:
    from tickproof.formats.review import SIGN_OFF

    if judgement.digest is None:
        raise BadInput(f"There is no digest to review. {judgement.reason}")
    if expect is not None and expect.lower() != judgement.digest:
        raise BadInput(f"This is not the expected evidence: its digest is {judgement.digest}.")
    if item != SIGN_OFF and item not in judgement.questions:
        raise BadInput(
            f"`{item}` is no question for a reviewer here.",
            fix=f"Choose from: {', '.join([SIGN_OFF, *judgement.questions])}.",
        )
    if (item, decision) == (SIGN_OFF, "resolved") and judgement.verdict != "pass":
        raise BadInput(
            f"Only a pass can be signed off, and this is {judgement.verdict}. {judgement.reason}",
            fix="Settle any open questions first, with --item.",
        )
    return judgement.digest


def _show_pack(result: Document) -> Lines:
    yield f"Packed {result['file']} ({result['bytes']:,} bytes), SHA-256 {result['sha256']}"
    yield f"Verdict: {result['verdict'].upper()} on engine {result['engine']}."
    if result["digest"]:
        yield f"Check it with: tickproof verify FILE --expect {result['digest']}"


_PACK_RESULT = returns(
    **keys("string", "file sha256 stage verdict"),
    bytes="integer",
    engine="string|null",
    digest="string|null",
)


@operation(
    "run.pack",
    group="evidence",
    writes=True,
    examples=["run pack runs/first", "run pack gate --out gate.zip"],
    show=_show_pack,
    exit_code=lambda _: 0,
)
def pack(
    _context: Context,
    folder: Folder,
    *,
    out: Annotated[Path | None, Arg("The file. Default: the folder's name with .zip.")] = None,
) -> Annotated[Document, _PACK_RESULT]:
    """Pack evidence into one file that `verify` checks anywhere, with no Java and no network.

    The same evidence gives the same bytes. A failed run packs too, so the exit code is 0.
    """
    from tickproof.acceptance import packs
    from tickproof.acceptance.stages import judge
    from tickproof.files import sha256_file

    judgement = judge(folder)
    out = out or folder.resolve().with_name(f"{folder.resolve().name}.zip")
    packs.pack(folder, out)
    judged = {key: getattr(judgement, key) for key in ("stage", "verdict", "engine", "digest")}
    return {"file": out, "bytes": out.stat().st_size, "sha256": sha256_file(out), **judged}
