"""What performs a gate, an agent run, a regression suite or a conformance run."""
