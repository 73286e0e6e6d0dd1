"""A tiny kind of task: let as many ticks pass as the seed says."""
