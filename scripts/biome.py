"""Run Biome, which lints and formats the report's JavaScript and CSS. It needs no Node.js."""

import os
import shutil
import subprocess
import sys

from tickproof.errors import TickproofError
from tickproof.labs.conda import provision

VERSION = "2.4.10"


def find_biome() -> str:
    """Return the pinned Biome, fetching it on first use, unless BIOME names another."""
    if chosen := os.environ.get("BIOME"):
        return chosen
    prefix = provision("biome", VERSION, fix=f"Install Biome {VERSION} and set BIOME to its path.")
    folders = os.pathsep.join(str(prefix / folder) for folder in ("bin", "Library/bin"))
    return shutil.which("biome", path=folders) or "biome"


if __name__ == "__main__":
    try:
        sys.exit(subprocess.run([find_biome(), *sys.argv[1:]], check=False).returncode)
    except TickproofError as error:
        sys.exit(str(error))
