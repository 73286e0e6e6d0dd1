"""An audited run of an agent on a sealed challenge."""
