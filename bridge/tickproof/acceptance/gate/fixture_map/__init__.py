"""The fixture is the pinned one, and comes up the same every time."""
