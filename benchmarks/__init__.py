"""Tickproof's speed, measured against baselines on the embedded server."""
