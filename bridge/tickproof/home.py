"""Where Tickproof keeps its files."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Return the folder for labs and runs: `TICKPROOF_HOME`, or the user's data folder."""
    return _folder_from("TICKPROOF_HOME") or platformdirs.user_data_path("tickproof", False)


def cache() -> Path:
    """Return the folder for downloads, which can be deleted at any time."""
    return home() / "cache"


def tools() -> Path:
    """Return the folder for JDKs and Gradle: `TICKPROOF_TOOLS`, or the user's cache folder.

    They are large, so one copy serves every `TICKPROOF_HOME`.
    """
    return _folder_from("TICKPROOF_TOOLS") or platformdirs.user_cache_path("tickproof", False)


def _folder_from(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None
