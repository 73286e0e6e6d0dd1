"""A user's own Fabric mods: building them against a lab, and deploying them by hash."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec

from tickproof.errors import BadInput
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns

if TYPE_CHECKING:
    from tickproof.labs import Lab


def _show_build(result: Document) -> Lines:
    yield from result["warnings"].splitlines()
    yield f"Built {result['id']} {result['version']} as {result['jar']}"
    yield f"SHA-256 {result['sha256']}"


def _show_mods(result: Document) -> Lines:
    rows = [[mod["id"], mod["version"], mod["size"], mod["sha256"]] for mod in result["mods"]]
    yield Table(["Mod", "Version", "Bytes", "SHA-256"], rows)


@operation(
    "jar.build",
    group="labs",
    writes=False,
    needs="lab",
    examples=["jar build my-logger", "jar build my-logger --out logger.jar"],
    show=_show_build,
)
def build(
    context: Context,
    source: Annotated[Path, Arg("A folder with .java files and a fabric.mod.json.")],
    *,
    out: Annotated[Path | None, Arg("The jar to write. Default: the mod's id, here.")] = None,
) -> Annotated[Document, returns("Mod", jar="string", warnings="string")]:
    """Compile your own Fabric mod against a lab's jars.

    The same sources give the same bytes. Gradle's src/main layout works too.
    """
    from tickproof.labs.fabric import mods
    from tickproof.labs.fabric.modbuild import build_mod

    jar, warnings = build_mod(source, _modded_lab(context).dir, out)
    return {"jar": jar, **msgspec.structs.asdict(mods.identify(jar)), "warnings": warnings}


@operation(
    "jar.deploy",
    group="labs",
    writes=True,
    needs="lab",
    examples=["jar deploy logger.jar"],
    show=_show_mods,
)
def deploy(
    context: Context, jar: Annotated[Path, Arg("A Fabric mod.")]
) -> Annotated[Document, returns("Mods")]:
    """Record a mod by its hash, and restart the lab with it.

    It replaces a mod with the same id. A restart rebuilds the tick order: restore afterwards.
    """
    from tickproof.labs.fabric import mods

    lab, mod = _modded_lab(context), mods.identify(jar)
    lab.restart(while_stopped=lambda: mods.deploy(lab.dir, jar))
    context.call("mark", {"label": f"deployed mod {mod.id} sha256:{mod.sha256}"})
    return list_mods(context)


@operation(
    "jar.remove",
    group="labs",
    writes=True,
    needs="lab",
    examples=["jar remove my-logger"],
    show=_show_mods,
)
def remove(
    context: Context, mod: Annotated[str, Arg("The mod's id.")]
) -> Annotated[Document, returns("Mods")]:
    """Restart the lab without a mod that you deployed."""
    from tickproof.labs.fabric import mods

    lab = _modded_lab(context)
    removable = {each.id: each for each in mods.deployed(lab.dir) if each.id not in mods.REQUIRED}
    if mod not in removable:
        raise BadInput(
            f"Lab {lab.name} has no mod {mod!r} that it can do without.",
            fix=f"These can be removed: {', '.join(removable) or 'none'}.",
            code="not_found",
        )
    lab.restart(while_stopped=lambda: mods.remove(lab.dir, removable[mod]))
    context.call("mark", {"label": f"removed mod {mod}"})
    return list_mods(context)


@operation(
    "jar.list", group="labs", writes=False, needs="lab", examples=["jar list"], show=_show_mods
)
def list_mods(context: Context) -> Annotated[Document, returns("Mods")]:
    """List a lab's deployed mods. It will not start with any other jar in its mods folder."""
    from tickproof.labs.fabric import mods

    lab = _modded_lab(context)
    return {"lab": lab.name, "mods": mods.deployed(lab.dir)}


def _modded_lab(context: Context) -> "Lab":
    from tickproof.labs.fabric import mods

    lab = context.lab()
    if not mods.deployed(lab.dir):
        raise BadInput(
            f"Lab {lab.name} is not a real server that Tickproof started, so it takes no mods.",
            fix="Start one with --engine fabric, or write a probe, which runs on every engine.",
            code="unsupported",
        )
    return lab
