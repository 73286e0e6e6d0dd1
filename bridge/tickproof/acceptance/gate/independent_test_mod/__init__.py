"""The audit is a witness of its own: it changes nothing, and credits only a real operation."""
