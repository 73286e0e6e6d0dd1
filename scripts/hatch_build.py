"""The wheel's build hook: builds the jars and packs them with the fixtures and data."""

import os
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):  # type: ignore[type-arg]
    """Puts everything that `tickproof.assets` offers under `tickproof/_assets/`."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # a checkout builds its jars when they are first needed
        sys.path.insert(0, str(Path(self.root) / "bridge"))
        from tickproof import assets

        # Installing a package should not leave a Gradle daemon behind for hours.
        os.environ.setdefault("GRADLE_OPTS", "-Dorg.gradle.daemon.idletimeout=20000")
        for path in (
            assets.probe_api_jar(),
            assets.sim_jar(),
            assets.fabric_jar(),
            assets.game_data_file(),
            assets.operations_file(),
            assets.events_file(),
            assets.fixtures_dir(),
        ):
            build_data["force_include"][str(path)] = f"tickproof/_assets/{path.name}"
