"""Which code, tools, jars and inputs a gate or a suite uses."""

import platform
import re
import shutil
from importlib import metadata
from pathlib import Path

from tickproof import assets
from tickproof.files import sha256_file, sha256_tree
from tickproof.fixtures.fixture import Fixture
from tickproof.formats.bundle import FIXTURE, SOURCE_WORLD, Provenance
from tickproof.formats.canonical import hash_json
from tickproof.labs import LabOptions
from tickproof.labs.fabric.pins import load_pins
from tickproof.labs.javac import files_under
from tickproof.labs.toolchain import find_java, run_tool

_PACKAGE = Path(assets.__file__).parent
_GIT_SECONDS = 30


def survey(fixture: Fixture, options: LabOptions, source_world: Path | None = None) -> Provenance:
    """Record the current versions and hashes of the code, tools, jars and inputs."""
    inputs = {f"{FIXTURE}/{name}": sha256_file(it) for name, it in files_under(fixture.dir).items()}
    if source_world and source_world.is_dir():
        inputs[SOURCE_WORLD] = sha256_tree(source_world)
    return Provenance(
        code=_code(),
        tools=_tools(options),
        jars=_jars(options.engine),
        minecraft=load_pins().minecraft,
        inputs=dict(sorted(inputs.items())),
    )


def _code() -> dict[str, str]:
    sources = {path.relative_to(_PACKAGE).as_posix(): path for path in _PACKAGE.rglob("*.py")}
    hashes = {name: sha256_file(path) for name, path in sources.items()}
    code = {"version": metadata.version("tickproof"), "sha256": hash_json(hashes)}
    checkout = _PACKAGE.parents[1]
    if (checkout / ".git").exists() and (git := shutil.which("git")):
        describe = ["describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        code["commit"] = run_tool([git, "-C", checkout, *describe], _GIT_SECONDS).stdout.decode()
    return {name: value.strip() for name, value in code.items()}


def _tools(options: LabOptions) -> dict[str, str]:
    tools = {"system": platform.platform(), "python": platform.python_version()}
    for name, jdk in (("java", find_java(options.java)), ("javac", find_java())):
        release = jdk.home / "release"
        text = release.read_text("utf-8", "replace") if release.is_file() else ""
        version = re.search(r'^JAVA_VERSION="(.*)"', text, re.MULTILINE)
        tools[name] = version[1] if version else str(jdk.version)
        tools[f"{name} sha256"] = sha256_file(getattr(jdk, name))
    for requirement in metadata.requires("tickproof") or ():
        if ";" not in requirement:  # Extras and other systems' packages may not be installed.
            library = re.split(r"[^\w.-]", requirement)[0]
            tools[library] = metadata.version(library)
    return tools


def _jars(engine: str) -> dict[str, str]:
    jars = {"probe API": sha256_file(assets.probe_api_jar())}
    if engine == "sim":
        return jars | {assets.sim_jar().name: sha256_file(assets.sim_jar())}
    ours = sha256_file(assets.fabric_jar())
    return jars | {"mods/tickproof.jar": ours, "mods/carpet.jar": load_pins().carpet.sha256}
