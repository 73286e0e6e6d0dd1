"""Writing a run's HTML report."""

from pathlib import Path
from typing import Annotated

from tickproof.operations.commands.verify import ExpectOption, RunArgument
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


def _show(result: Document) -> Lines:
    yield f"Verdict: {result['verdict'].upper()} on engine {result['engine']}."
    yield f"Report: {result['report']}"


@operation(
    "report",
    group="evidence",
    writes=True,
    examples=["report runs/first", "report runs/first --out first.html"],
    show=_show,
    exit_code=lambda _: 0,
)
def report(
    _context: Context,
    run: RunArgument,
    *,
    out: Annotated[Path | None, Arg("The page. Default: report.html in the run's folder.")] = None,
    expect: ExpectOption = None,
) -> Annotated[Document, returns(report="string", verdict="string", engine="string|null")]:
    """Write one HTML file that shows a run: checks, timeline, causes, replay and inventories.

    The page works offline. A failed or damaged run gets one too, which opens at the cause. The
    exit code is 0 once the page is written, whatever the verdict.
    """
    from tickproof.acceptance.packs import opened

    with opened(run) as folder:
        return _write(folder, out or (run.with_suffix(".html") if run.is_file() else None), expect)


def _write(folder: Path, out: Path | None, expect: str | None) -> Document:
    from tickproof.acceptance.evaluation.judge import assess
    from tickproof.acceptance.evaluation.page import write_evaluation
    from tickproof.acceptance.gate.page import write_gate_report
    from tickproof.acceptance.stages import judge
    from tickproof.acceptance.suite.page import write_suite_report
    from tickproof.formats import gate, suite
    from tickproof.formats.run import EVALUATION
    from tickproof.report import write_report
    from tickproof.report.assessment import assess_run
    from tickproof.tasks.verification import verify

    for marker, write in ((gate.MANIFEST, write_gate_report), (suite.MANIFEST, write_suite_report)):
        if (folder / marker).exists():
            judged = judge(folder, expect)
            path = write(judged, out).resolve()
            return {"report": path, "verdict": judged.verdict, "engine": judged.engine}
    if (folder / EVALUATION).exists():
        result = assess(folder, expect)
        path, judged = write_evaluation(result, out), result.judgement()
        return {"report": path.resolve(), "verdict": judged.verdict, "engine": judged.engine}
    verification = verify(folder, expect)
    assessment = assess_run(verification)
    path = write_report(verification, out, assessment=assessment).resolve()
    return {"report": path, "verdict": assessment.verdict, "engine": verification.engine}
