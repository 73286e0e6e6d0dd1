"""The parameters that several operations share."""

from pathlib import Path
from typing import Annotated, Literal

from tickproof.operations.params import Arg

FixtureName = Annotated[str, Arg("A bundled fixture's name, or a folder with a spec.json.")]
Engine = Annotated[
    Literal["sim", "fabric", "container"],
    Arg("sim is the embedded server; the others run the real game."),
]
RequireEngine = Annotated[
    Literal["sim", "fabric"] | None, Arg("Block on evidence from any other engine.")
]
AcceptEula = Annotated[bool, Arg("Agree to Minecraft's EULA, as the real game requires.")]
Seed = Annotated[int, Arg("The same seed makes the same challenge.", min=0, max=2**63 - 1)]
Level = Annotated[int, Arg("How hard a bundled build task is.", min=1, max=3)]
WorldSource = Annotated[
    Literal["structure", "archive"] | None,
    Arg("Which of the fixture's worlds. Default: its structure, if it has one."),
]
ServerDir = Annotated[Path | None, Arg("A Fabric server that you already have.")]
Java = Annotated[Path | None, Arg("The Java 25 to use. Default: one that is found or installed.")]
Jobs = Annotated[int | None, Arg("How many labs to run at once.", min=1, max=1000)]
Scheduler = Annotated[str | None, Arg("Run on the Dask cluster at this address.")]
PortRange = Annotated[str | None, Arg("Take free ports from here: 27000-27099.")]
