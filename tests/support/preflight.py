"""Sparing a test the seconds of a whole preflight."""

from tickproof.acceptance.evaluation.perform.preflight import _Preflight

_ALL_CHECKS = _Preflight.checks


def shorten_preflight(monkeypatch, *names):
    """Run only these checks, or else one that costs nothing."""
    monkeypatch.setattr(
        _Preflight,
        "checks",
        lambda self: {name: _ALL_CHECKS(self)[name] for name in names or ["terminal"]},
    )
