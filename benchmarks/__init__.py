"""Tickproof's speed and memory targets, measured on the embedded server."""
