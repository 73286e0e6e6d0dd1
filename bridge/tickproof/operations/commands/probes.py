"""Probes: from a skeleton to a jar, into the server, and their observations back out."""

import base64
import json
from pathlib import Path
from typing import Annotated, Any

from tickproof.errors import BadInput
from tickproof.files import write_atomic
from tickproof.formats.block_states import short
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.typed import read_bytes
from tickproof.operations.context import Context
from tickproof.operations.declarations import Mcp, declarations
from tickproof.operations.display import Document, Lines, Table, plain
from tickproof.operations.operation import operation
from tickproof.operations.paging import Out, footer
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


def _show_new(result: Document) -> Lines:
    if result["file"]:
        yield f"Wrote {result['file']}. Edit it, then: tickproof probe load {result['file']}"
    else:
        yield from result["source"].splitlines()


@operation(
    "probe.new",
    group="probes",
    mcp=Mcp("probe"),
    writes=False,
    examples=["probe new Logger.java"],
    show=_show_new,
)
def new(
    _context: Context,
    file: Annotated[Path | None, Arg("The .java file to write. Default: only show it.")] = None,
) -> Annotated[Document, returns(file="string|null", source="string")]:
    """The Java source of an empty probe, which explains the API."""
    from tickproof.labs.probes import skeleton

    file = file and file.with_suffix(".java")
    source = skeleton(file.stem if file else "Logger")
    if file and file.exists():
        raise BadInput(f"{file} exists already.", fix="Choose another name.", code="exists")
    if file:
        write_atomic(file, source)
    return {"file": file, "source": source}


def _show_build(result: Document) -> Lines:
    yield from result["warnings"].splitlines()
    yield f"Built {result['jar']}"
    yield f"SHA-256 {result['sha256']}"


@operation(
    "probe.build",
    group="probes",
    writes=False,
    examples=["probe build Logger.java"],
    show=_show_build,
)
def build(
    _context: Context,
    source: Annotated[Path, Arg("A .java file, or a folder of them.")],
    *,
    out: Annotated[Path | None, Arg("The jar to write. Default: beside the source.")] = None,
) -> Annotated[Document, returns(jar="string", sha256="string", warnings="string")]:
    """Compile a probe. The same source gives the same bytes."""
    from tickproof.labs.probes import compile_probe, read_sources

    jar, warnings = compile_probe(read_sources(source))
    out = out or source.resolve().with_suffix(".jar")
    write_atomic(out, jar)
    return {"jar": out, "sha256": hash_bytes(jar), "warnings": warnings}


@operation(
    "probe.load",
    group="probes",
    writes=True,
    needs="connection",
    examples=["probe load Logger.java", "probe load Logger.jar --name second"],
    without=["jar"],
)
def load(
    context: Context,
    file: Annotated[Path | None, Arg("A jar, or a .java file or folder to compile.")] = None,
    *,
    code: Annotated[str | None, Arg("Java source to compile, in place of a file.")] = None,
    name: Annotated[str | None, Arg("What to call it. Default: its file or class.")] = None,
    **args: Any,
) -> Annotated[Document, returns("probe.load", receipt="Receipt")]:
    """Start a probe, in place of any of that name, with no restart."""
    from tickproof.labs import probes

    if file and not code:
        is_jar = file.suffix.lower() == ".jar"
        jar = read_bytes(file) if is_jar else probes.compile_probe(probes.read_sources(file))[0]
        default_name = file.resolve().stem
    elif code and not file:
        default_name = probes.class_name(code)
        jar, _ = probes.compile_probe({f"{default_name}.java": code})
    else:
        raise BadInput("Give either a file or code.", code="bad_argument")
    encoded = base64.b64encode(jar).decode()
    return context.call("probe.load", {"name": name or default_name, "jar": encoded, **args})


def _show_observations(result: Document) -> Lines:
    if "observations" in result:
        rows = [
            [it["index"], it["time"], it["probe"], it["kind"], _entity(it["entity"]), it["data"]]
            for it in result["observations"]
        ]
        yield Table(["index", "time", "probe", "kind", "entity", "data"], rows)
    yield from footer(result)
    if result["gap"]:
        yield "Earlier observations have been dropped to make room."
    for probe in result["probes"]:
        if probe["error"]:
            yield f"{probe['name']} threw and was unloaded: {probe['error']}"


def _entity(entity: Document | None) -> str | None:
    return f"{short(entity['type'])} {entity['uuid']} at {plain(entity['pos'])}" if entity else None


@operation(
    "probe.read",
    group="probes",
    writes=False,
    needs="connection",
    examples=["probe read", "probe read --name Logger --out observations.json"],
    show=_show_observations,
)
def read(
    context: Context, *, out: Out = None, **args: Any
) -> Annotated[Document, returns("probe.read?", "Listing")]:
    """What the probes have observed, and whether each is still running."""
    # The server ends the page, so that what it logs as read is what the reader was shown.
    if out is None:
        page = context.call("probe.read", args)
        if page["more"]:
            page["note"] = f"Go on with `after` {page['next']}, or write all to a file with `out`."
        return page
    params = declarations()["probe.read"].params
    largest = {key: params[key].max for key in ("limit", "max_chars")}
    whole = context.call("probe.read", args | largest)
    while whole["more"]:
        page = context.call("probe.read", args | largest | {"after": whole["next"]})
        page["observations"][:0] = whole["observations"]
        whole = {**page, "gap": whole["gap"] or page["gap"]}
    write_atomic(out, json.dumps(whole) + "\n")
    total = len(whole.pop("observations"))
    return {**whole, "file": out, "total": total}
