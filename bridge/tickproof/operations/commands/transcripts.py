"""Keeping a harness's own transcript with a run."""

import json
from pathlib import Path
from typing import Annotated

from tickproof.errors import BadInput
from tickproof.operations.commands.verify import RunArgument
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns

_FOLDER = "transcripts"
_VERSION = 1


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
    transcript: Annotated[Path, Arg("A session of pi, or a log of Inspect.")],
) -> Annotated[Document, _IMPORTED]:
    """Keep a harness's transcript with a closed run, and join its tool calls by their receipts.

    It is not sealed with the run, and changes no verdict. The exit code is 1 if it holds a receipt
    that the run's log does not contain.
    """
    from tickproof.acceptance.evaluation.transcripts import join_transcript
    from tickproof.evidence import Analysis
    from tickproof.files import write_atomic
    from tickproof.formats.canonical import hash_bytes
    from tickproof.formats.transcripts import read_transcript

    analysis = Analysis.read(run)
    if analysis.log.digest is None or analysis.log.opening is None:
        fix = "Close it with `tickproof run close`; `tickproof verify` names any damage."
        raise BadInput(f"The run in {run} is not closed and intact.", fix=fix, code="wrong_state")
    joins = join_transcript(analysis, read_transcript(transcript))
    if not joins["joined"]:
        fix = "Give the transcript of the agent that made this run. Nothing was kept."
        raise BadInput(f"{transcript} holds no receipt of this run.", fix=fix)
    raw = transcript.read_bytes()
    sha256 = hash_bytes(raw)
    kept = run / _FOLDER / f"{sha256[:16]}{transcript.suffix}"
    about = {"digest": analysis.log.digest, "engine": analysis.log.opening.engine}
    record = {"version": _VERSION, **about, "sha256": sha256, **joins}
    write_atomic(kept, raw)
    write_atomic(kept.with_name(f"{sha256[:16]}.joins.json"), json.dumps(record, indent=2) + "\n")
    return {**record, "file": kept}
