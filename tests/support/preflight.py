"""Sparing a test the seconds of a whole preflight."""


def shorten_preflight(monkeypatch, *names):
    """Run only these checks, or else one that costs nothing."""
    monkeypatch.setattr(
        "tickproof.acceptance.evaluation.perform.preflight._Trial.checks",
        lambda trial: [getattr(trial, name) for name in names or ["terminal"]],
    )
