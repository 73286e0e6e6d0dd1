"""The bundle is whole, comes from its own labs, and the inputs are untouched."""
