"""The tools work end to end on this fixture, in the versions that are on record."""
