"""Keeping a harness's own transcript with a run."""

from pathlib import Path
from typing import Annotated

from tickproof.operations.commands.verify import RunArgument
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns


def _show(result: Document) -> Lines:
    rows = [
        (
            it["id"],
            it["tool"],
            [f"{call['op']} {call['seq']}" for call in it["calls"]],
            it["unproven"],
        )
        for it in result["tool_calls"]
    ]
    yield Table(("tool call", "tool", "made these calls", "receipts not in the log"), rows)
    yield ""
    yield f"Joined by receipt: {result['joined']}, on engine {result['engine']}."
    if result["unclaimed"]:
        yield f"Calls of the agent's whose receipt it never saw: {len(result['unclaimed'])}."
    yield f"Kept as {result['file']}"


_IMPORTED = returns(
    **keys("integer", "version joined unproven"),
    **keys("string", "digest engine sha256 harness file"),
    models="string[]",
    unclaimed="string[]",
    tool_calls="object[]",
)


@operation(
    "run.import",
    group="evidence",
    writes=True,
    examples=["run import runs/first session.jsonl", "run import runs/first logs/machine.eval"],
    show=_show,
    exit_code=lambda result: 1 if result["unproven"] else 0,
)
def import_transcript(
    _context: Context,
    run: RunArgument,
    transcript: Annotated[Path, Arg("That of Codex, Claude Code, pi or Inspect.")],
) -> Annotated[Document, _IMPORTED]:
    """Keep a harness's transcript with a closed run, and join its tool calls by their receipts.

    It is not sealed with the run, and changes no verdict. The exit code is 1 if it holds a receipt
    that the run's log does not contain.
    """
    from tickproof.acceptance.evaluation.transcripts import keep_transcript

    return keep_transcript(run, transcript)
