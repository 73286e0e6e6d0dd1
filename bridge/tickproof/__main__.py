"""`python -m tickproof` is the `tickproof` command."""

from tickproof.cli import main

main()
