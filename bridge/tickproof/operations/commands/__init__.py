"""The bridge's own operations. `catalog` says which module declares each."""
