"""What Tickproof stores, each format with its version."""
