"""Records what a build does tick by tick, and holds an engine to such recordings."""
