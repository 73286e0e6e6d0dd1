"""Draws blocks as a PNG that a person or a model can read coordinates from."""
