"""Does at a terminal what an agent must do to bring its own code into a server."""

from pathlib import Path

from tickproof.acceptance.bundle_writer import BundleWriter
from tickproof.acceptance.gate import agent_dev_capability as names
from tickproof.acceptance.gate.agent_dev_capability.smoke_mod import SmokeMod
from tickproof.acceptance.gate.context import GateContext, performs
from tickproof.fixtures.world import resume
from tickproof.formats.gate import EXPERIMENT, SOURCE
from tickproof.snapshots import restore


@performs(names.NAME)
def perform(context: GateContext) -> None:
    """Keep the sources, the jars and every command's output."""
    out, lab = context.out, context.labs[EXPERIMENT]
    with context.run(EXPERIMENT, names.RUN) as client:
        before = context.snapshot(client, names.BEFORE)
        client.call("phase", {"phase": "restore"})
        out.command(names.API_SOURCE, "probe", "new", out.dir / names.EXAMPLE)
        out.command(names.BRIDGE, "state", "--lab", lab.name)
        out.command(names.LABS, "labs")
        develop(out, SmokeMod(lab))
        out.command(names.RESTART, "restart", "--lab", lab.name)
        resume(client, context.fixture.spec)
        restore(client, before, apply=True, clear=True, instance=lab.instance)
        context.snapshot(client, names.AFTER)
    with context.labs[SOURCE].client(token=lab.token) as stranger:
        out.attempt(names.FOREIGN_TOKEN, stranger.check)


def develop(out: BundleWriter, mod: SmokeMod) -> None:
    """Install one build, try three faulty ones, and then install a second of the same size."""

    def build(name: str, step: str, version: str) -> Path:
        for file, text in mod.sources(version).items():
            out.write(f"sources/{name}/{file}", text)
        jar = out.dir / names.JAR.format(version=name)
        out.command(step, *mod.build(out.dir / "sources" / name, jar))
        return jar

    first, later = (build(v, names.BUILD.format(version=v), f'"{v}"') for v in names.VERSIONS)
    out.command(names.INSTALL.format(version=first.stem), *mod.install(first))
    build("broken", names.BUILD_ERROR, "undeclared")
    faulty = {
        names.LOAD_ERROR: mod.without_main_class(first),
        names.DEPENDENCY_ERROR: mod.without_dependency(first),
    }
    for fault, content in faulty.items():
        out.command(fault, *mod.install(out.write(f"{fault}.jar", content)))
    out.command(names.INSTALL.format(version=later.stem), *mod.install(later))
