"""Tasks in which the agent operates a machine, logs its outputs and reports them."""
