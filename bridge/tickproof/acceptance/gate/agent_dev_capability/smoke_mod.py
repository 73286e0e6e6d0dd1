"""A tiny mod that says its version in the server's log. On `sim` a probe stands in for it."""

import io
import json
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tickproof.labs import Lab
from tickproof.labs.fabric.mods import METADATA

_SOURCE = """\
package smoke;

public class Smoke implements %(interface)s {
    @Override
    public void %(method)s {
        System.out.println("The smoke mod's " + SmokeDependency.version() + " version runs");
    }
}

class SmokeDependency {
    static String version() {
        return %(version)s;
    }
}
"""
_AS_PROBE = {
    "interface": "dev.tickproof.probe.Probe",
    "method": "onLoad(dev.tickproof.probe.WorldView world, dev.tickproof.probe.Log log)",
}
_AS_MOD = {"interface": "net.fabricmc.api.ModInitializer", "method": "onInitialize()"}
_METADATA = {
    "schemaVersion": 1,
    "id": "smoke",
    "version": "1.0.0",
    "entrypoints": {"main": ["smoke.Smoke"]},
}

Entries = dict[str, bytes]


@dataclass(frozen=True)
class SmokeMod:
    """The sources and commands for one lab."""

    lab: Lab

    @property
    def _is_probe(self) -> bool:
        return self.lab.options.engine == "sim"

    def sources(self, version: str) -> dict[str, str]:
        """Return the files of a build. `version` is a Java expression."""
        if self._is_probe:
            return {"Smoke.java": _SOURCE % {**_AS_PROBE, "version": version}}
        source = _SOURCE % {**_AS_MOD, "version": version}
        return {"Smoke.java": source, METADATA: json.dumps(_METADATA)}

    def build(self, source: Path, jar: Path) -> list[object]:
        """Return the command that builds it."""
        if self._is_probe:
            return ["probe", "build", source, "--out", jar]
        return ["jar", "build", source, "--out", jar, "--lab", self.lab.name]

    def install(self, jar: Path) -> list[object]:
        """Return the command that puts it in place of any earlier build."""
        if self._is_probe:
            return ["probe", "load", jar, "--name", "smoke", "--lab", self.lab.name]
        return ["jar", "deploy", jar, "--lab", self.lab.name]

    def without_main_class(self, jar: Path) -> bytes:
        """Return a build that cannot be loaded."""
        return _repacked(jar, lambda entries: entries.pop("smoke/Smoke.class"))

    def without_dependency(self, jar: Path) -> bytes:
        """Return a build that needs something which is not there."""
        if self._is_probe:
            return _repacked(jar, lambda entries: entries.pop("smoke/SmokeDependency.class"))
        needy = json.dumps(_METADATA | {"depends": {"smoke-dependency": "*"}}).encode()
        return _repacked(jar, lambda entries: entries.update({METADATA: needy}))


def _repacked(jar: Path, edit: Callable[[Entries], object]) -> bytes:
    with zipfile.ZipFile(jar) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    edit(entries)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()
