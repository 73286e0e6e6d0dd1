"""Flint's JSON timelines, as FlintTestMC/flint-core defines them."""
