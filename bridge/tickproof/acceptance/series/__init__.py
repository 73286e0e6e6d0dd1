"""A series: many evaluations of one agent, and its pass rates."""
