"""Records what a build does tick by tick, and checks an engine against such recordings."""
