"""Data versions: the numbers by which files say which Minecraft saved them."""

from tickproof.errors import BadInput

OLDEST = 1519
CURRENT = 4903

_RELEASES = {
    1139: "1.12", 1241: "1.12.1", 1343: "1.12.2", 1519: "1.13", 1628: "1.13.1", 1631: "1.13.2",
    1952: "1.14", 1957: "1.14.1", 1963: "1.14.2", 1968: "1.14.3", 1976: "1.14.4", 2225: "1.15",
    2227: "1.15.1", 2230: "1.15.2", 2566: "1.16", 2567: "1.16.1", 2578: "1.16.2", 2580: "1.16.3",
    2584: "1.16.4", 2586: "1.16.5", 2724: "1.17", 2730: "1.17.1", 2860: "1.18", 2865: "1.18.1",
    2975: "1.18.2", 3105: "1.19", 3117: "1.19.1", 3120: "1.19.2", 3218: "1.19.3", 3337: "1.19.4",
    3463: "1.20", 3465: "1.20.1", 3578: "1.20.2", 3698: "1.20.3", 3700: "1.20.4", 3837: "1.20.5",
    3839: "1.20.6", 3953: "1.21", 3955: "1.21.1", 4080: "1.21.2", 4082: "1.21.3", 4189: "1.21.4",
    4325: "1.21.5", 4435: "1.21.6", 4438: "1.21.7", 4440: "1.21.8", 4554: "1.21.9",
    4556: "1.21.10", 4671: "1.21.11", 4786: "26.1", 4788: "26.1.1", 4790: "26.1.2", 4903: "26.2",
}  # fmt: skip


def describe(version: int) -> str:
    """Name a data version for a user, as in `Minecraft 1.20.4 (data version 3700)`."""
    if version in _RELEASES:
        name = f"Minecraft {_RELEASES[version]}"
    elif version > CURRENT:
        name = f"a Minecraft after {_RELEASES[CURRENT]}"
    else:
        name = f"a Minecraft before {_RELEASES[min(it for it in _RELEASES if it > version)]}"
    return f"{name} (data version {version})"


def require_known(version: int, source: object) -> None:
    """Refuse data that cannot be brought to the current version.

    Raises:
        BadInput: `source`, a file or a chunk, is from before 1.13 or after 26.2.
    """
    if OLDEST <= version <= CURRENT:
        return
    oldest, current = _RELEASES[OLDEST], _RELEASES[CURRENT]
    if version < OLDEST:
        way_out = f"Load it in Minecraft {oldest} to {current}, and save it again from there."
    else:
        way_out = f"Save it for Minecraft {current} or earlier."
    raise BadInput(
        f"{source} was saved by {describe(version)}. Tickproof reads {oldest} to {current}.",
        fix=f"{way_out} To read a file as another version, pass --data-version to "
        "`place` or `fixture import`.",
        code="unsupported_version",
    )
