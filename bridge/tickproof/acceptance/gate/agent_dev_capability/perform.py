"""Does at a terminal what an agent must do to bring its own code into a server."""

import json
from pathlib import Path

from tickproof.acceptance.bundle_writer import BundleWriter
from tickproof.acceptance.gate.agent_dev_capability.smoke_mod import SmokeMod
from tickproof.acceptance.gate.context import GateContext
from tickproof.fixtures.world import resume
from tickproof.formats.gate import EXPERIMENT, SMOKE_VERSIONS, SOURCE
from tickproof.snapshots import restore


def perform(context: GateContext) -> None:
    """Keep the sources, the jars and every command's output."""
    out, lab = context.out, context.labs[EXPERIMENT]
    with context.run(EXPERIMENT, "run") as client:
        before = context.snapshot(client, "before")
        client.call("phase", {"phase": "restore"})
        out.command("source", "probe", "new", out.dir / "Example.java")
        out.command("bridge", "state", "--lab", lab.name)
        out.command("labs", "labs")
        develop(out, SmokeMod(lab))
        out.command("restart", "restart", "--lab", lab.name)
        resume(client, context.fixture.spec)
        restore(client, before, apply=True, clear=True, instance=lab.instance)
        context.snapshot(client, "after")
    with context.labs[SOURCE].client(token=lab.token) as stranger:
        out.attempt("foreign_token", stranger.check)


def develop(out: BundleWriter, mod: SmokeMod) -> None:
    """Install a first version, three faulty ones, and then a second of the first one's size."""

    def build(name: str, step: str, version: str) -> Path:
        for file, text in mod.sources(version).items():
            out.write(f"sources/{name}/{file}", text)
        jar = out.dir / f"{name}.jar"
        out.command(step, *mod.build(out.dir / "sources" / name, jar))
        return jar

    first, later = (build(it, f"build-{it}", json.dumps(it)) for it in SMOKE_VERSIONS)
    out.command(f"install-{first.stem}", *mod.install(first))
    build("broken", "build_error", "undeclared")
    faulty = {
        "load_error": mod.without_main_class(first),
        "dependency_error": mod.without_dependency(first),
    }
    for fault, content in faulty.items():
        out.command(fault, *mod.install(out.write(f"{fault}.jar", content)))
    out.command(f"install-{later.stem}", *mod.install(later))
