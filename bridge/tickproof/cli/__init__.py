"""The `tickproof` command. Its subcommands are made from `tickproof.operations`."""

from tickproof.cli.entry import main

__all__ = ["main"]
