"""Running the test files that the field already has."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tickproof.operations.common_params import AcceptEula, Engine, Java, Jobs, ServerDir
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns

if TYPE_CHECKING:
    from tickproof.testing.case import CaseResult

_STATUSES = ("passed", "failed", "unsupported")
_SHOWN_FILES = 5


def _show(result: Document) -> Lines:
    for case in result["cases"]:
        if case["status"] != "passed":
            optional = "" if case["required"] else ", which is not required"
            yield f"{case['status'].upper()} {case['name']} ({case['file']}{optional})"
            yield from (f"  {line}" for line in (*case["reason"].splitlines(), *case["notes"]))
        if case["report"]:
            yield f"  Report of {case['name']}: {case['report']}"
    left_out = result["left_out"]
    yield from (f"Left out {it['file']}. {it['reason']}" for it in left_out[:_SHOWN_FILES])
    if len(left_out) > _SHOWN_FILES:
        yield f"Left out {len(left_out) - _SHOWN_FILES} more, which --json lists."
    yield f"{', '.join(f'{result[key]} {key}' for key in _STATUSES)} on {result['engine']}"


_RESULT = returns(
    **keys("string", "verdict engine"),
    **keys("integer", " ".join(_STATUSES)),
    cases="object[]: each has name, file, status, ticks, reason, and any failure, run and report",
    left_out="object[]: the files that were not run, each with the reason",
)


@operation(
    "test",
    group="acceptance",
    writes=False,
    examples=["test gametests/ door.json", "test tests/ -k hopper --jobs 2 --junit results.xml"],
    show=_show,
)
def run_tests(
    context: Context,
    paths: Annotated[Sequence[Path], Arg("Test files, or folders to search.")],
    *,
    keyword: Annotated[
        Sequence[str], Arg("Only tests whose name, file or tag fits: `water and not lava`.")
    ] = (),
    jobs: Jobs = None,
    junit: Annotated[Path | None, Arg("Also write the results here, as JUnit XML.")] = None,
    out: Annotated[Path | None, Arg("The folder for the runs that are kept.")] = None,
    keep: Annotated[bool, Arg("Keep the runs and reports of passing tests too.")] = False,
    engine: Engine = "sim",
    accept_eula: AcceptEula = False,
    server_dir: ServerDir = None,
    java: Java = None,
) -> Annotated[Document, _RESULT]:
    """Run block-based GameTests and Flint's JSON timelines on a new lab.

    A failed test keeps its run and report. A test that the engine cannot run is unsupported. It
    blocks the verdict and never passes.
    """
    from tickproof.labs import LabOptions
    from tickproof.testing.finding import find_cases
    from tickproof.testing.runner import Runner, run_cases

    found = find_cases(paths, keyword)
    for folder in filter(None, [out, junit and junit.parent]):
        folder.mkdir(parents=True, exist_ok=True)
    options = LabOptions(engine, java=java, accept_eula=accept_eula, server_dir=server_dir)
    new_runner = partial(Runner, options, keep=keep, out=out, progress=context.progress)
    results = run_cases(found.cases, new_runner, jobs or 1, context.progress)
    if junit:
        _write_junit(junit, engine, results)
    counts = Counter[str](result.status for result in results)
    has_failed = any(it.status == "failed" and it.required for it in results)
    return {
        "verdict": "fail" if has_failed else "blocked" if counts["unsupported"] else "pass",
        "engine": "sim" if engine == "sim" else "fabric",
        **{status: counts[status] for status in _STATUSES},
        "cases": results,
        "left_out": found.left_out,
    }


def _write_junit(path: Path, engine: str, results: "list[CaseResult]") -> None:
    from tickproof.files import write_atomic
    from tickproof.formats.junit import encode_junit

    def status(result: "CaseResult") -> str:
        failed = "fail" if result.required else "not_applicable"
        return {"passed": "pass", "failed": failed, "unsupported": "blocked"}[result.status]

    checks = [vars(result) | {"status": status(result)} for result in results]
    write_atomic(path, encode_junit("tickproof test", {engine: checks}))
