"""Users' files: reading any format, bringing it up to 26.2, and saying what an engine cannot run.

`reading.read_structure` gives a file's content, and `placed.PlacedStructure` puts it in a world.
"""
