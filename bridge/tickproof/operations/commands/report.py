"""Writing a run's HTML report."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from tickproof.errors import BadInput
from tickproof.operations.commands.verify import ExpectOption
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
    examples=[
        "report runs/first",
        "report runs/first --out first.html",
        "report SERIES SERIES --out models.html",
    ],
    show=_show,
    exit_code=lambda _: 0,
)
def report(
    _context: Context,
    run: Annotated[Sequence[Path], Arg("A folder of evidence or its pack, or several series.")],
    *,
    out: Annotated[Path | None, Arg("The page. Default: report.html in the run's folder.")] = None,
    expect: ExpectOption = None,
) -> Annotated[Document, returns(report="string", verdict="string", engine="string|null")]:
    """Write one HTML file that shows a run: checks, timeline, causes, replay and inventories.

    The page works offline. A failed or damaged run gets one too, which opens at the cause. The
    exit code is 0 once the page is written, whatever the verdict.

    A series gets a page of pass rates. Several are set side by side, by default in comparison.html.
    """
    from tickproof.acceptance.packs import opened
    from tickproof.formats.series import SERIES

    first, *others = run
    if others:
        out = out or Path("comparison.html")
    elif first.is_file():
        out = out or first.with_suffix(".html")
    with ExitStack() as stack:
        folders = {path: stack.enter_context(opened(path)) for path in run}
        if others or (folders[first] / SERIES).exists():
            return _write_series(folders, out, expect)
        return _write(folders[first], out, expect)


def _write_series(folders: dict[Path, Path], out: Path | None, expect: str | None) -> Document:
    """`folders` has the folder of each path that was given, which for a pack is a temporary one."""
    from tickproof.acceptance.series.judge import assess_series
    from tickproof.acceptance.series.page import write_series_report
    from tickproof.formats.run import REPORT
    from tickproof.formats.series import SERIES

    for path, folder in folders.items():
        if not (folder / SERIES).is_file():
            fix = "Give folders that `eval` wrote for several tasks or runs, or this one alone."
            raise BadInput(f"{path} is no series, and only those can be compared.", fix=fix)
    if expect and len(folders) > 1:
        raise BadInput("--expect is the digest of one series.", fix="Check each with `verify`.")
    series = [assess_series(folder) for folder in folders.values()]
    packed = [folder for path, folder in folders.items() if path != folder]
    return write_series_report(
        series, out or series[0].folder / REPORT, expect=expect, packed=packed
    )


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
