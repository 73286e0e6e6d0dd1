"""The three acceptance stages. In each, `perform` writes evidence and `judge` reads it."""
