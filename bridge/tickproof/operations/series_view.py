"""How the results of a series read as text."""

from tickproof.operations.display import Document, Lines, Table


def show_series(result: Document) -> Lines:
    """Each run, the attempts that were cut short, and the pass rates."""
    columns = ("run", "fixture", "level", "class", "score")
    rows = [
        [*(run[key] for key in columns), None if run["verdict"] == "pass" else run["reason"]]
        for run in result["runs"]
    ]
    yield Table((*columns, "reason"), rows)
    yield ""
    if lost := result["failed_attempts"]:
        yield Table(
            ("attempt that does not count", "why"), [(it["dir"], it["reason"]) for it in lost]
        )
        yield ""
    headings = ("family", "level", "passed", "rate", "95% interval", "unscored", "not finished")
    yield Table(headings, [_row(rate) for rate in _without_repeats(result["rates"])])
    yield ""


def _without_repeats(rates: list[Document]) -> list[Document]:
    """Leave out the sums over one family or one level, which would say the same again."""
    single = [key for key in ("family", "level") if len({it[key] for it in rates} - {None}) == 1]
    return [rate for rate in rates if all(rate[key] is not None for key in single)]


def _row(rate: Document) -> list[object]:
    scored = rate["scored"] > 0
    return [
        rate["family"] or "all",
        rate["level"] or "all",
        f"{rate['passed']} of {rate['scored']}",
        f"{rate['rate']:.0%}" if scored else None,
        "{:.0%} to {:.0%}".format(*rate["interval"]) if scored else None,
        rate["unscored"],
        rate["unfinished"],
    ]
