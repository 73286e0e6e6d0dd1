"""The fixture is the pinned one, and comes up the same every time."""

NAME = "fixture_map"

WRONG_HASH = "wrong_hash"
INITS = ("init-1", "init-2", "init-3")
VIEW_CALL, IDLE_CALL = "{init}-view", "{init}-idle"
BUILT = "built-{role}.jsonl"
