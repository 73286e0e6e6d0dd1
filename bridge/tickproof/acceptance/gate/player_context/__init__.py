"""The command line sees the task's player, and never someone else in its place."""
