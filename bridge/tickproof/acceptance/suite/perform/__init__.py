"""Performs the suite, and replays a recorded run on a fresh server."""
