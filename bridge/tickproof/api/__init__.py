"""The Python front end. Its public names are exported by `tickproof` itself."""
