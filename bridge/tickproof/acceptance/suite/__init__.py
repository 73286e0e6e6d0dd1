"""The suite, and replaying one recorded run."""
