"""Regression: the suite, and replaying a recorded run on a fresh server."""
