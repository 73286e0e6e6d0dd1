"""Labs on the real game: installing it, its mods, and the check that our mod fits it."""
