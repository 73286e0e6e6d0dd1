"""The regression suite, and replaying one recorded run."""
