"""The page of one series, or of several side by side."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict
from pathlib import Path, PurePath
from typing import Any

from tickproof.acceptance.evaluation.judge import assess
from tickproof.acceptance.evaluation.page import write_evaluation
from tickproof.acceptance.series.judge import RunResult, SeriesResult, worst_of
from tickproof.evidence.checks import counted
from tickproof.formats.run import REPORT
from tickproof.report.page import href, write_page


def write_series_report(
    series: Sequence[SeriesResult],
    out: Path,
    *,
    expect: str | None = None,
    packed: Collection[Path] = (),
) -> dict[str, Any]:
    """Write the pass rates of each series on one page that links to their runs.

    Args:
        series: One for each agent.
        out: The page.
        expect: The digest that each must have.
        packed: The folders that were only unpacked for now, and so get no links.

    Returns:
        The page's path as `report`, with its `verdict` and `engine`.
    """
    out = out.absolute()
    agents = [
        _agent(it, name, expect, None if it.folder in packed else out.parent)
        for it, name in zip(series, _names(series), strict=True)
    ]
    heading = {
        "verdict": worst_of(agent["verdict"] for agent in agents),
        "engine": "+".join(sorted({name for it in series for name in it.engine.split("+")})),
    }
    one = len(agents) == 1
    data: dict[str, Any] = {
        "page": "series",
        "title": f"Pass rates of {agents[0]['name'] if one else counted(len(agents), 'agent')}",
        "reason": agents[0]["reason"] if one else " ".join(map(_in_short, agents)),
        "note": " ".join(_cautions(series)),
        "facts": {},
        "agents": agents,
    }
    return {"report": write_page(out, data | heading), **heading}


def _in_short(agent: dict[str, Any]) -> str:
    total = agent["rates"][-1]
    return f"`{agent['name']}` passed {total['passed']} of {total['scored']}."


def _names(series: Sequence[SeriesResult]) -> list[str]:
    """Name each agent, with its folder too if another has the same name."""
    names = [it.driver["name"] for it in series]
    uses = Counter(names)
    return [
        name if uses[name] == 1 else f"{name} ({it.folder.name})"
        for name, it in zip(names, series, strict=True)
    ]


def _cautions(series: Sequence[SeriesResult]) -> list[str]:
    scripted = [
        f"`{name}`"
        for name, it in zip(_names(series), series, strict=True)
        if it.driver["kind"] == "scripted"
    ]
    notes = [f"Scripted, and so no model's work: {', '.join(scripted)}."] if scripted else []
    terms: dict[str, set[object]] = {
        "tasks": {tuple(it.plan.tasks) for it in series},
        "limits": {it.plan.limits for it in series},
        "engines": {it.engine for it in series},
    }
    if differing := [name for name, values in terms.items() if len(values) > 1]:
        notes.append(f"Compare with care: the agents had different {' and '.join(differing)}.")
    if again := sum(len(it.failed_attempts) for it in series):
        notes.append(f"Cut short and made again: {counted(again, 'attempt')}, listed below.")
    return notes


def _agent(
    series: SeriesResult, name: str, expect: str | None, links_from: Path | None
) -> dict[str, Any]:
    judgement, agent, limits = series.judgement(expect), series.plan.agent, series.plan.limits
    facts = {
        "engine": series.engine,
        "harness": " ".join(filter(None, [agent.harness, agent.harness_version])),
        "version": agent.model_version,
        "settings": ", ".join(map("=".join, agent.settings.items())),
        "human help": "; ".join(agent.human_help),
        "limits": f"{limits.seconds:g} s, {limits.calls} calls",
        "digest": judgement.digest,
    }
    return {
        "name": name,
        "kind": series.driver["kind"],
        "verdict": judgement.verdict,
        "reason": judgement.reason,
        "facts": {label: value for label, value in facts.items() if value},
        "rates": [asdict(rate) for rate in series.rates],
        "runs": [_run(run, links_from) for run in series.runs],
        "failedAttempts": [_run(run, links_from) for run in series.failed_attempts],
    }


def _run(run: RunResult, links_from: Path | None) -> dict[str, Any]:
    shown = {key: value for key, value in run.to_json().items() if key != "dir"}
    if links_from is None or run.judgement is None:
        return shown
    if not (page := run.folder / REPORT).exists():
        write_evaluation(assess(run.folder))
    try:
        return shown | {"link": href(PurePath(os.path.relpath(page, links_from)))}
    except ValueError:  # On Windows, no relative path leads to another drive.
        return shown | {"link": page.as_uri()}
