"""Tasks in which the agent builds or repairs a machine, which is then tried on a fresh lab."""
