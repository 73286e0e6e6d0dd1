"""Small Fabric mods, as jars and as sources."""

import io
import json
import zipfile

SOURCE = """
package example;

public class Example {
    static net.minecraft.server.MinecraftServer server;

    public static void main(String[] args) {
        System.out.println("example is at VERSION é");
    }
}
"""


def metadata(mod_id, version="1.0"):
    return json.dumps({"schemaVersion": 1, "id": mod_id, "version": version})


def mod_jar(mod_id, version="1.0", entries=()):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as jar:
        for name, data in {"fabric.mod.json": metadata(mod_id, version), **dict(entries)}.items():
            jar.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


def as_mod(library):
    with zipfile.ZipFile(library) as jar:
        return mod_jar(library.stem, entries={name: jar.read(name) for name in jar.namelist()})


def mod_sources(folder, version, source=SOURCE):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "fabric.mod.json").write_text(metadata("example", version))
    (folder / "Example.java").write_text(source.replace("VERSION", version), encoding="utf-8")
    return folder
