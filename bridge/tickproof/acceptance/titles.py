"""Plain titles for checks. Their names are stored in bundles, and so cannot change."""

TITLES = {
    "fixture_map": "Fixture setup",
    "independent_test_mod": "Independent audit",
    "smoke_fixture_validity": "Smoke tests",
    "inventory_mutation_order_hash": "Changed inventory",
    "natural_void_captures": "Removed by the game",
}
"""Only for the names that do not explain themselves."""


def title_of(name: str) -> str:
    """Return the title of a check or rule."""
    return TITLES.get(name) or name.replace("_", " ").capitalize()
