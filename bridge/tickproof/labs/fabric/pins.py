"""The exact builds that a real server is made of."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec

from tickproof.formats import typed
from tickproof.labs.downloads import fetch_pinned


class Pin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A download and its SHA-256."""

    url: str
    sha256: str

    def fetch(self, label: str, progress: Callable[[str], None]) -> Path:
        """Return the file, from the cache if it is there."""
        progress(f"Fetching {label}")
        return fetch_pinned([self.url], self.sha256).path


class Pins(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The content of `pins.json`. The launcher fetches the game, so that has a hash but no URL."""

    version: Literal[1]
    minecraft: str
    game_sha256: str
    launcher: Pin
    fabric_api: Pin
    carpet: Pin
    image: str

    def game_jar(self, server: Path) -> Path:
        """Return where a server's first start puts the game's classes."""
        return server / "versions" / self.minecraft / f"server-{self.minecraft}.jar"


def load_pins() -> Pins:
    """Read the file named by `TICKPROOF_PINS`, or else the pins that ship with Tickproof."""
    path = os.environ.get("TICKPROOF_PINS") or Path(__file__).with_name("pins.json")
    return typed.read(Path(path), Pins)
