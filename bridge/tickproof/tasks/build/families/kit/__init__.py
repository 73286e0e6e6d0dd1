"""What the families share to lay out their solutions."""
