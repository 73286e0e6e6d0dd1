"""The control run: an agent's presses, and nothing else, repeated on a fresh lab."""
